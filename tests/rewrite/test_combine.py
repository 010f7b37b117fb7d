import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.errors import InputError
from corpus_forge.rewrite.combine import consensus, load_combiner, tune_combiner
from corpus_forge.rewrite.lattice import Lattice, Option, best_paths, words_of
from corpus_forge.stats.bleu import bleu


def noisy(lines, share, seed):
    chance = random.Random(seed)
    return [
        " ".join(f"x{chance.randrange(999)}" if chance.random() < share else word for word in line.split())
        for line in lines
    ]


@pytest.fixture(scope="module")
def truth(sample):
    return (sample / "parallel" / "train.modern").read_text("utf-8").splitlines()


@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=6))
def test_the_search_finds_the_best_path(scores):
    def worth(words):
        repeats = sum(words[at] == words[at - 1] for at in range(1, len(words)))
        return sum(pair[word == "b"] for pair, word in zip(scores, words, strict=True)) - 5 * repeats

    stretches = [
        [Option(at, at + 1, ("a",), (a,)), Option(at, at + 1, ("b",), (b,))] for at, (a, b) in enumerate(scores)
    ]
    paths = best_paths(Lattice(len(scores), stretches, lambda words: (words[1] == words[2],)), [1, -5], 4)
    worths = [worth(words_of(path)) for path in paths]
    assert worths == sorted(worths, reverse=True)
    assert worths[0] == max(map(worth, product("ab", repeat=len(scores))))


def test_the_majority_gives_a_sentence_that_no_system_wrote():
    lines = [
        "Muallim bu sabah okula geri döndü.",
        "Öğretmen bu sabah mektebe geri döndü.",
        "Öğretmen bu sabah okula döndü.",
    ]
    assert consensus(3).combine([[line] for line in lines]) == ["Öğretmen bu sabah okula geri döndü."]


@given(
    st.lists(st.sampled_from(["Ev", "ev", "yol", " ", " ", ",", ".", "'", "3"]), max_size=12).map("".join),
    st.integers(2, 4),
)
def test_what_all_agree_on_is_untouched(line, systems):
    assert consensus(systems).combine([[line]] * systems) == [line]


def test_a_blank_line_of_the_first_system_is_outvoted():
    assert consensus(3).combine([[""], ["Ev yandı."], ["Ev yandı."]]) == ["Ev yandı."]


def test_the_language_model_decides_between_two_systems(truth):
    outputs = [noisy(truth, 0.2, seed) for seed in (1, 2)]
    combiner = tune_combiner([lines[:35] for lines in outputs], truth[:35], truth)
    held_out = [lines[35:] for lines in outputs]
    assert bleu(combiner.combine(held_out), truth[35:]) > max(bleu(lines, truth[35:]) for lines in held_out) + 10


def test_a_perfect_system_is_passed_on_whatever_the_others_agree_on(truth):
    bad = noisy(truth, 0.5, 1)
    assert tune_combiner([bad, bad, truth], truth, []).combine([["a b"], ["a b"], ["C  d"]]) == ["C  d"]


def test_too_much_target_text_is_refused():
    with pytest.raises(InputError, match="more than 10,000,000"):
        tune_combiner([["a"], ["b"]], ["a"], ["a" * 1000] * 10_001)


@pytest.fixture
def folder(truth, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"truth": truth, "short": truth[:3], **{name: noisy(truth, 0.2, name) for name in "abc"}}
    for name, lines in texts.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
    consensus(3).save("three")
    return texts


def test_tune_then_apply(cli, folder):
    assert "combined" in cli("combine", "tune", *"abc", "--reference", "truth", "--model", "three").err
    combined = cli("combine", "apply", *"abc", "--model", "three").out.splitlines()
    assert combined == load_combiner("three").combine([folder[name] for name in "abc"])
    assert bleu(combined, folder["truth"]) > max(bleu(folder[name], folder["truth"]) for name in "abc") + 10


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("combine apply a", "two systems"),
        ("combine apply a short", "short: has 3 lines"),
        ("combine apply a b --model three", "combines 3 systems"),
        ("combine apply a b -o b", "both input and output"),
        ("combine tune a b --reference short --model new", "short: has 3 lines"),
        ("combine tune a b --reference truth --model truth", "is not a combine model"),
        ("normalize apply --model three", "is a combine model"),
    ],
)
def test_bad_input_gets_one_line(cli, folder, arguments, cause):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
