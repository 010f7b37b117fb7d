import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_forge.align.beads import match_sentences
from corpus_forge.align.settings import AlignSettings
from corpus_forge.errors import InputError

DEFAULTS = AlignSettings()
CYRILLIC = str.maketrans("bfgklmnrsştyzaeiou", "бфгклмнрсштйзаеиоу")


@pytest.fixture(scope="module")
def made(editions):
    return editions(400)


@pytest.fixture(scope="module")
def pairs_of(book):
    def pairs(old, modern):
        beads = match_sentences(book(old), book(modern), DEFAULTS).beads
        return {
            (" ".join(old[at] for at in bead.old), " ".join(modern[at] for at in bead.modern))
            for bead in beads
            if bead.old and bead.modern
        }

    return pairs


@pytest.mark.parametrize("size", [1, 3, 20, 400])
def test_editions_of_any_size(editions, pairs_of, size):
    made = editions(size)
    assert pairs_of(made.old, made.modern) == set(zip(made.old, made.modern, strict=True))


@pytest.mark.parametrize("count", [2, 3, 6])
def test_joined_sentences_on_either_side(made, pairs_of, count):
    old = [*made.old[:50], " ".join(made.old[50 : 50 + count]), *made.old[50 + count :]]
    modern = [*made.modern[:200], " ".join(made.modern[200 : 200 + count]), *made.modern[200 + count :]]
    found = pairs_of(old, modern)
    for at in (50, 200):
        assert (" ".join(made.old[at : at + count]), " ".join(made.modern[at : at + count])) in found


@pytest.mark.parametrize("at", [0, 170, 400])
def test_added_text_costs_only_itself_and_is_listed(made, editions, book, at):
    modern = [*made.modern[:at], *editions(90, seed=1).modern, *made.modern[at:]]
    matching = match_sentences(book(made.old), book(modern, "modern.txt"), DEFAULTS)
    assert [(bead.old, bead.modern) for bead in matching.beads if bead.old] == [
        ((n,), (n + 90 * (n >= at),)) for n in range(400)
    ]
    (stretch,) = matching.stretches
    assert (stretch.side, stretch.first.source, stretch.first.line, stretch.last.line) == (
        "modern",
        "modern.txt",
        at + 1,
        at + 90,
    )


def test_two_different_prefaces_are_not_paired(made, editions, pairs_of):
    found = pairs_of(editions(60, seed=1).old + made.old, editions(50, seed=2).modern + made.modern)
    assert found == set(zip(made.old, made.modern, strict=True))


def test_a_moved_section_is_paired_and_listed(made, book):
    order = [*range(50), *range(300, 360), *range(50, 300), *range(360, 400)]
    matching = match_sentences(book(made.old), book([made.modern[at] for at in order]), DEFAULTS)
    assert [(bead.old, tuple(order[at] for at in bead.modern)) for bead in matching.beads] == [
        ((n,), (n,)) for n in range(400)
    ]
    assert [(stretch.first.line, stretch.sentences) for stretch in matching.moved] == [(301, 60)]


def test_a_sentence_past_the_size_limit_costs_only_itself(made, pairs_of):
    old, modern = ([*side[:50], " ".join(side[100:]), *side[50:100]] for side in (made.old, made.modern))
    assert pairs_of(old, modern) == set(zip(made.old[:100], made.modern[:100], strict=True))


def test_a_book_that_repeats_itself(made, book):
    beads = match_sentences(book(made.old * 5), book(made.modern * 5), DEFAULTS).beads
    assert [(bead.old, bead.modern) for bead in beads] == [((n,), (n,)) for n in range(2000)]


def test_languages_that_share_no_letter(made, pairs_of):
    modern = [text.lower().translate(CYRILLIC) for text in made.modern]
    right = pairs_of(made.old, modern[:100] + modern[103:]) & set(zip(made.old, modern, strict=True))
    assert len(right) >= 390


def test_files_are_paired_by_content_not_by_name(made, book):
    names = [f"{number}.txt" for number in range(20)]
    old = [sentence for at, name in enumerate(names) for sentence in book(made.old[20 * at :][:20], name)]
    chapters = random.Random(0).sample(range(20), 20)
    modern = [
        sentence
        for at, name in zip(chapters, names, strict=True)
        for sentence in book(made.modern[20 * at :][:20], name)
    ]
    matching = match_sentences(old, modern, DEFAULTS)
    assert [[modern[at].text for at in bead.modern] for bead in matching.beads] == [[text] for text in made.modern]
    assert not matching.moved


def test_three_volumes_out_of_order_against_one(made, book):
    old = book(made.old[300:], "a") + book(made.old[:150], "b") + book(made.old[150:300], "c")
    matching = match_sentences(old, book(made.modern), DEFAULTS)
    assert [bead.modern for bead in matching.beads] == [(at,) for at in (*range(300, 400), *range(300))]
    assert not matching.moved


def test_no_pair_spans_two_files(made, book):
    old = book(made.old[:100], "a") + book(made.old[100:], "b")
    modern = [*made.modern[:99], " ".join(made.modern[99:101]), *made.modern[101:]]
    assert all(
        len({old[at].source for at in bead.old}) < 2 for bead in match_sentences(old, book(modern), DEFAULTS).beads
    )


@pytest.mark.parametrize("size", [20, 300, 3000])
def test_different_books_are_refused(editions, book, size):
    made = editions(2 * size)
    with pytest.raises(InputError, match=r"one\.txt and other\.txt are not editions of each other"):
        match_sentences(book(made.old[:size], "one.txt"), book(made.modern[size:], "other.txt"), DEFAULTS)


@pytest.mark.parametrize(("at", "to"), [(100, 101), (30, 350)])
def test_a_pin_is_obeyed_and_costs_little_else(made, book, at, to):
    pin = (made.old[at].upper().replace("I", "İ")[3:], made.modern[to])
    matching = match_sentences(book(made.old), book(made.modern), DEFAULTS, [pin])
    (pinned,) = [bead for bead in matching.beads if bead.is_pinned]
    assert at in pinned.old and to in pinned.modern and not matching.unused_pins
    assert sum(bead.old == bead.modern for bead in matching.beads) >= 390


def test_pins_that_cannot_be_placed_are_reported(made, book):
    pins = [("no such sentence", made.modern[3]), (made.old[5], "a"), ("", "")]
    assert match_sentences(book(made.old), book(made.modern), DEFAULTS, pins).unused_pins == pins


@settings(max_examples=150)
@given(st.data())
def test_every_sentence_is_in_one_bead(made, book, data):
    size = data.draw(st.integers(1, 30))
    sides = [made.old[:size], made.modern[:size]]
    for side in sides:
        for noise in data.draw(st.lists(st.text(max_size=12), max_size=5)):
            side.insert(data.draw(st.integers(0, len(side))), noise)
        del side[data.draw(st.integers(1, 40)) :]
    try:
        beads = match_sentences(book(sides[0]), book(sides[1]), DEFAULTS).beads
    except InputError:
        assert min(map(len, sides)) < 15
        return
    assert sorted(at for bead in beads for at in bead.old) == list(range(len(sides[0])))
    assert sorted(at for bead in beads for at in bead.modern) == list(range(len(sides[1])))
    assert all(0 <= bead.score <= 1 for bead in beads)


@pytest.mark.parametrize(("length", "count", "cause"), [(1, 500_001, "500,000 sentences"), (9000, 5000, "characters")])
def test_text_past_the_size_limit_is_refused(made, book, length, count, cause):
    with pytest.raises(InputError, match=rf"large\.txt: more than .*{cause}"):
        match_sentences(book(made.old), book(["a" * length], "large.txt") * count, DEFAULTS)


def test_a_missing_chapter_between_two_scripts(editions, pairs_of):
    made = editions(1200)
    modern = [text.lower().translate(CYRILLIC) for text in made.modern]
    right = pairs_of(made.old, modern[:500] + modern[650:]) & set(zip(made.old, modern, strict=True))
    assert len(right) >= 1030
