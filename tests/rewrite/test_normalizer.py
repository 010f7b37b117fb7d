import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.errors import InputError
from corpus_forge.rewrite.examples import Example
from corpus_forge.rewrite.normalize import normalizer as normalizer_module
from corpus_forge.rewrite.normalize.automaton import learn_automaton
from corpus_forge.rewrite.normalize.evaluation import coverage, cross_validate, evaluate, split_pairs
from corpus_forge.rewrite.normalize.letter_links import link_letters
from corpus_forge.rewrite.normalize.normalizer import load_normalizer
from corpus_forge.rewrite.normalize.pairs import aligned_pairs
from corpus_forge.rewrite.normalize.silver import by_learned_rules, by_written_rules
from corpus_forge.rewrite.normalize.training import train
from corpus_forge.rewrite.normalize.word_list import find_language, load_word_list
from corpus_forge.stats.ngram import NGramModel, count_ngrams


def learn(pairs, **options):
    return train(pairs, language="none", **options)


@given(
    st.lists(st.text("abc", max_size=7), min_size=1),
    st.lists(st.text("abz", max_size=7), min_size=1),
    st.integers(1, 5),
)
def test_the_automaton_is_the_ngram_model(corpus, words, order):
    model = NGramModel(count_ngrams(corpus, order))
    expected = [sum(map(model.cost, count_ngrams([word], order).elements())) for word in words]
    assert learn_automaton(corpus, order).whole_costs(words) == pytest.approx(expected, abs=1e-4)


def test_letter_links_spell_the_modern_word_and_leave_out_other_words(language):
    links = link_letters([*dict.fromkeys(language.pairs), ("βαβαβα", "ρικετυμιλε")])
    assert set(links) == set(language.pairs)
    assert all("".join(pieces) == new and len(pieces) == len(old) for (old, new), pieces in links.items())


def test_unseen_words_of_an_unknown_language_are_respelled(language, normalizer):
    rows = {row["words"]: row for row in evaluate(normalizer, [(language.old(new), new) for new in language.unseen])}
    assert rows["unseen"]["accuracy"] > 95
    assert rows["unseen"]["lookup"] == rows["unseen"]["copy"] < 30
    assert "seen in training" not in rows


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("  «Πσαλουρ»,  κουδανη; ΚΟΥΔΑΝΗ!", "  «Ψαλυρ»,  κυδαν; ΚΥΔΑΝ!"),
        ("κουδανη 1.250,5 12ου ⸗ κουδανη", "κυδαν 1.250,5 12ου ⸗ κυδαν"),
        ("ου.πσ. κουδανη πσου. κουδανη ΠΣΟΥ XIV", "ου.πσ. κυδαν πσου. κυδαν ΠΣΟΥ XIV"),
        ("κουδανη www.ου.gr/πσου ου@πσου.gr", "κυδαν www.ου.gr/πσου ου@πσου.gr"),
        ("δ' κουδανη.", "δε κυδαν."),
        ("word 漢字 κουδανη", "word 漢字 κυδαν"),
        (" \t", " \t"),
    ],
)
def test_running_text_keeps_capitals_punctuation_numbers_and_abbreviations(normalizer, line, expected):
    assert normalizer.apply([line], word_list=False) == [expected]


def test_a_word_list_is_told_from_text_and_its_lines_are_words_as_in_training(normalizer):
    lines = ["κα λα", "⸗", "", "κουδανη,", "1543", "δ'", " κουδανη "]
    assert normalizer.apply(lines) == ["καλα", "-", "", "κυδαν,", "1543", "δε", " κυδαν "]
    assert normalizer.apply(["κουδανη κουδανη", "⸗"]) == ["κυδαν κυδαν", "⸗"]


@given(st.lists(st.text("αουπσηΠİẞ'.- 1\u0301\u200b\x01\x03\ufffd\U00010001", max_size=50), max_size=5), st.booleans())
def test_any_line_gives_one_line_with_its_digits(normalizer, lines, known_only):
    written = normalizer.apply(lines, known_only=known_only)
    assert [(line.count("1"), not line.strip()) for line in written] == [
        (line.count("1"), not line.strip()) for line in lines
    ]


def test_batches_do_not_show(language, normalizer, monkeypatch):
    words = [language.old(word) for word in language.unseen[:30]]
    whole = normalizer.words(words)
    monkeypatch.setattr(normalizer_module, "_WORDS_AT_ONCE", 7)
    assert normalizer.words(words) == whole


def test_neighbours_choose_between_the_modern_forms_of_one_old_word():
    phrases = [[("the", "the"), ("se", "sea")], [("to", "to"), ("se", "see")]]
    pairs = [pair for phrase in random.Random(0).choices(phrases, k=60) for pair in phrase]
    assert learn(pairs).apply(["to se the se"]) == ["to see the sea"]


def test_the_strict_filter_writes_known_words_only_and_target_text_adds_them(language):
    first, second = [word for word in language.unseen if "ψ" in word][:2]
    olds = [language.old(first), language.old(second)]
    assert learn(language.pairs, target_text=[f"{first}."]).words(olds, known_only=True) == [first, olds[1]]


def test_the_nearest_known_word_mends_what_no_rule_explains(language):
    chance = random.Random(1)
    slips = [(word[:at] + word[at + 1 :], word) for word in language.seen for at in [chance.randrange(7)]]
    model = learn([*slips, *((word, word) for word in language.seen)], target_text=["ξωζωφων"])
    assert model.words(["ξωζφων"]) == ["ξωζωφων"]


def test_rules_run_backwards():
    rules = [("v", "^u"), ("ff", "f$"), ("sch", "sh"), ("z", "s"), ("e", "$")]
    assert by_written_rules(["usuf", "fish"], rules) == [("vzuff", "usuf"), ("fische", "fish")]


def test_learned_rules_spell_new_words_the_old_way(language):
    silver = by_learned_rules(language.unseen, language.pairs)
    assert sum(old == language.old(new) for old, new in silver) > 0.95 * len(language.unseen)


def test_silver_data_teaches_a_rule_that_the_pairs_lack(language):
    pairs = [pair for pair in language.pairs if "ψ" not in pair[1]]
    gold = [(language.old(word), word) for word in language.unseen if "ψ" in word]
    taught = learn(pairs, silver_text=language.seen, rules=[("πσ", "ψ"), ("ου", "υ"), ("νη", "ν$")])
    assert evaluate(learn(pairs), gold)[0]["accuracy"] == 0
    assert evaluate(taught, gold)[0]["accuracy"] > 90


def test_a_saved_model_is_the_same_model_and_the_same_bytes(language, tmp_path):
    for name in "ab":
        (model := learn(language.pairs[:100])).save(tmp_path / name)
    words = [language.old(word).title() for word in language.unseen]
    assert load_normalizer(tmp_path / "a").words(words) == model.words(words)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_one_pair_is_enough_and_none_is_not():
    assert learn([("olde", "old")]).apply(["Olde, dolde art"]) == ["Old, dold art"]
    for pairs in ([], [("olde", " ")]):
        with pytest.raises(InputError, match="needs pairs"):
            learn(pairs)


def test_capitals_are_turkish_only_in_turkish():
    assert learn([("ılık", "ılıman"), ("ilim", "bilim")]).apply(["ILIK İLİM"]) == ["ILIMAN BİLİM"]
    assert learn([("ilde", "isle")] * 60 + [("ı", "ı")]).apply(["ILDE"]) == ["ISLE"]


def test_the_word_list_is_found_by_the_words(language):
    assert find_language(dict.fromkeys(["yksi", "kaksi", "talossa", "kanssa"], 1)) == "fi"
    assert find_language(dict.fromkeys(language.seen, 1)) == ""
    common, rare, both, absent = load_word_list("tr").frequencies(["ve", "köprü", "ve köprü", "ve köprüqx"])
    assert common > rare == both > absent == 0


@given(st.integers(20, 3000), st.integers(0, 9))
def test_a_split_loses_nothing_and_leaves_no_part_empty(size, seed):
    parts = split_pairs(range(size), seed)
    assert all(parts)
    assert sorted(pair for part in parts for pair in part) == list(range(size))


def test_cross_validation_trains_each_group_on_three_quarters_of_its_own_pairs(language):
    north = [(language.old(word), word) for word in language.seen[:200]]
    south = [(word, word) for word in language.unseen[:100]]
    taught = []

    def spy(pairs):
        taught.append(set(pairs))
        return learn(pairs)

    rows = cross_validate(north + south, ["north"] * 200 + ["south"] * 100, 2, spy)
    assert [(row["group"], row["count"]) for row in rows] == [("north", 200), ("south", 100), ("mean of groups", 300)]
    assert [len(pairs) for pairs in taught] == [150, 150, 75, 75]
    assert taught[0] != taught[1]
    assert taught[0] < set(north)
    assert rows[0]["lookup"] < 30 < 90 < rows[0]["accuracy"]
    assert rows[2]["copy"] == (rows[0]["copy"] + 100) / 2


def test_coverage_is_by_the_analyser_in_turkish_and_by_known_words_elsewhere(language, normalizer):
    turkish = learn([("qapu", "kapı"), ("açuq", "açık"), ("geçdük", "geçtik"), ("gün", "gün")])
    assert [row["coverage"] for row in coverage(turkish, ["Qapu açuq, 12 gün geçdük."])] == [25, 100]
    changed = [old for old, new in language.pairs if old != new]
    assert [row["coverage"] for row in coverage(normalizer, changed)] == [0, 100]


def test_word_alignment_gives_pairs_of_one_word_to_many():
    nouns = ["köprü", "nehir", "kasaba", "asker", "dağlar", "orman", "bahçe", "sokak"]
    examples = [Example(f"{one} {other} 1336.", f"{one} {other} 1920.") for one in nouns for other in nouns]
    examples += [Example(f"{a} bilahare {b}.", f"{a} daha sonra {b}.") for a, b in pairwise(nouns)]
    pairs = aligned_pairs(examples)
    assert {new for old, new in pairs if old == "bilahare"} == {"daha sonra"}
    assert learn(pairs).apply(["Bilahare köprü 1336."]) == ["Daha sonra köprü 1336."]
