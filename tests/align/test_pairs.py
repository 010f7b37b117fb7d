import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.align.agreement import agreement
from corpus_forge.align.clauses import cut_pairs
from corpus_forge.align.editions import Pair, align_editions
from corpus_forge.align.settings import AlignSettings
from corpus_forge.text.records import Passage

OLD = "Kumandan dün akşam köprüye gitti ve vaziyeti tetkik etti."
MODERN = "Komutan dün akşam köprüye gitti ve durumu inceledi."


@pytest.fixture(scope="module")
def amid_a_book(editions, book):
    made = editions(60)

    def align(old, modern, **settings):
        sides = [
            book([*side[:30], text, *side[30:]], name)
            for side, text, name in ((made.old, old, "old"), (made.modern, modern, "modern"))
        ]
        alignment = align_editions(*sides, AlignSettings(**settings))
        kept = [side.text for pair in alignment.pairs for side in pair[:2]] + [
            reject.text for reject in alignment.rejects
        ]
        assert Counter(re.findall(r"\w", "".join(kept))) == Counter(
            re.findall(r"\w", "".join(each.text for side in sides for each in side))
        )
        found = [(pair.old.text, pair.modern.text) for pair in alignment.pairs if pair.old.line == 31]
        return found, [(reject.text, reject.reason, reject.source, reject.line) for reject in alignment.rejects]

    return align


@pytest.mark.parametrize(
    ("modern", "aside"),
    [
        (f"{MODERN} (Alkışlar)", "(Alkışlar)"),
        (f"{MODERN} (Bravo sesleri).", "(Bravo sesleri)"),
        (MODERN.replace("köprüye", "köprüye (kentin kuzeyindeki taş yapı)"), "(kentin kuzeyindeki taş yapı)"),
        (MODERN.replace("gitti", "gitti[12]"), "[12]"),
        (MODERN.replace("gitti", "gitti³"), "³"),
        (MODERN.replace("gitti", "gitti*"), "*"),
        (f"{MODERN}14", "14"),
        (MODERN.replace("inceledi", "inceledi (Belge: 7)"), "(Belge: 7)"),
        (f"4 - {MODERN}", "4 -"),
        (f"l. {MODERN}", "l."),
        (MODERN.replace("akşam", "akşam (akşâm)"), "(akşâm)"),
    ],
)
def test_what_one_edition_alone_has_is_taken_out_and_recorded(amid_a_book, modern, aside):
    pairs, rejects = amid_a_book(OLD, modern)
    assert pairs == [(OLD, MODERN)]
    assert [(text, source, line) for text, _, source, line in rejects] == [(aside, "modern", 31)]


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        (f"{OLD} (Vesika: 7)", f"{MODERN} (Belge: 7)"),
        (f"3– {OLD}", f"3 - {MODERN}"),
        (OLD, MODERN.replace("dün akşam", "(dün akşam)")),
        (f"Üçüncü gün {OLD}", f"3. gün {MODERN}"),
        (f"5 Teşrinisani 335 günü {OLD}", f"5.11.1919 günü {MODERN}"),
    ],
)
def test_what_both_editions_have_stays(amid_a_book, old, modern):
    assert amid_a_book(old, modern) == ([(old, modern)], [])


def test_asides_can_be_left_in(amid_a_book):
    assert amid_a_book(OLD, f"{MODERN} (Alkışlar)", remove_asides=False, min_score=0)[0] == [
        (OLD, f"{MODERN} (Alkışlar)")
    ]


@pytest.mark.parametrize(
    ("old", "modern"),
    [(f"12 Mart 336 günü {OLD}", f"17 Mart 1920 günü {MODERN}"), (OLD, f"{MODERN} Yanında iki yaveri de vardı.")],
)
def test_sides_that_say_different_things_fall_under_the_threshold(amid_a_book, old, modern):
    assert amid_a_book(old, modern) == (
        [],
        [(old, "low alignment score", "old", 31), (modern, "low alignment score", "modern", 31)],
    )
    assert amid_a_book(old, modern, min_score=0) == ([(old, modern)], [])


def pieces(old, modern, **settings):
    (cut,) = cut_pairs([Pair(Passage(old), Passage(modern), 1.0)], AlignSettings(**settings))
    return [(piece.old.text, piece.modern.text) for piece in cut]


FIRST = (
    "Kumandan sabah erkenden köprüye gidip vaziyeti tetkik ederek,",
    "Komutan sabah erkenden köprüye gidip durumu inceleyerek,",
)
SECOND = "akşam treniyle şehre döndü ve raporunu yazdı;", "akşam treniyle şehre döndü ve raporunu yazdı;"


def test_a_long_pair_is_cut_where_both_sides_end_a_clause():
    whole = f"{FIRST[0]} {SECOND[0]}", f"{FIRST[1]} {SECOND[1]}"
    assert pieces(*whole) == [FIRST, SECOND]
    assert pieces(*whole, cut_above=30) == pieces(*whole, shortest_clause=8) == [whole]


def test_clauses_in_another_order_are_not_cut():
    whole = f"{FIRST[0]} {SECOND[0]}", f"{SECOND[1]} {FIRST[1]}"
    assert pieces(*whole) == [whole]


def test_a_comma_one_word_late_is_not_a_cut():
    whole = f"{FIRST[0][:-1]} muhtelit, {SECOND[0]}", f"{FIRST[1]} {SECOND[1]}"
    assert pieces(*whole) == [whole]


def test_a_list_is_not_cut():
    text = "Ambarda kalan eski un, şeker, tuz, yağ, pirinç, sabun, çay, mum, arpa, saman ve odun tek tek sayıldı."
    assert pieces(text, text) == [(text, text)]


def test_no_pairs_have_no_pieces():
    assert cut_pairs([], AlignSettings()) == []


@pytest.mark.parametrize("wrong", [{"min_score": 1.2}, {"cut_above": 0}, {"shortest_clause": -1}])
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        AlignSettings(**wrong)


def scores_with(editions, change):
    """The agreement of a book's pairs, when the modern side of the first is changed. Every fifth names a town."""
    made = editions(600)
    old, modern = (
        [f"{text[:-1]} Zonguldak." if at % 5 == 4 else text for at, text in enumerate(side)]
        for side in (made.old, made.modern)
    )
    at = max(range(0, 600, 5), key=lambda at: len(old[at]))
    modern[at] = change(modern[at], modern)
    scores = agreement(old, modern, []).tolist()
    return scores.pop(at), scores


def test_a_name_that_one_side_adds_lowers_the_score(editions):
    score, others = scores_with(editions, lambda text, _: f"{text[:-1]} Zonguldak.")
    assert score <= 0.5 and min(others) > 0.8


def test_another_sentence_of_the_same_length_gets_a_low_score(editions):
    assert scores_with(editions, lambda text, _: text.lower().translate(str.maketrans("aeiou", "eioua")))[0] < 0.1


def test_an_added_phrase_lowers_the_score_and_a_rewording_does_not(editions):
    def added(text, book):
        counts = Counter(word for each in book for word in each.split()[1:-1] if word not in text.lower())
        return " ".join([text[:-1], *(word for word, _ in counts.most_common(30)[-3:])]) + "."

    assert scores_with(editions, added)[0] < 0.8
    assert scores_with(editions, lambda text, _: " ".join(["Şöyle", "böyle", "öyle", *text.split()[3:]]))[0] > 0.9


@given(st.lists(st.tuples(*[st.text("Aab 1.,(", max_size=14)] * 2), min_size=1, max_size=4))
def test_any_pairs_get_a_chance_and_keep_their_words_when_cut(texts):
    assert all(0 <= chance <= 1 for chance in agreement(*zip(*texts, strict=True), []))
    cut = pieces(*texts[0], cut_above=1, shortest_clause=1)
    for whole, side in zip(texts[0], zip(*cut, strict=True), strict=True):
        assert "".join(side).replace(" ", "") == whole.replace(" ", "")
