import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.stats.arrays import least_of_group, numbered, spread, stable_order
from corpus_forge.stats.ngram import END, START, NGramModel, count_ngrams

corpora = st.lists(st.text("abc", max_size=6), min_size=1, max_size=8)


def test_counts_are_padded_at_both_ends():
    assert count_ngrams(["ab", "a"], 2) == {f"{START}a": 2, "ab": 1, f"b{END}": 1, f"a{END}": 1}


def test_a_cost_is_the_kneser_ney_formula():
    # Bigrams ^a 2, ab 1, a$ 1, b$ 1. Of four kinds of bigram one ends in b; three symbols and the unseen one.
    unigram = (1 - 0.8 + 0.8 * 3 / 4) / 4
    expected = (1 - 0.8 + 0.8 * 2 * unigram) / 2
    assert 10 ** -NGramModel(count_ngrams(["ab", "a"], 2)).cost("ab") == pytest.approx(expected)


@given(corpora, st.integers(1, 4), st.text("abcz", min_size=3, max_size=3))
def test_what_may_follow_any_history_adds_up_to_one(corpus, order, history):
    model = NGramModel(count_ngrams(corpus, order))
    symbols = {*"".join(corpus), END, "?"}
    assert sum(10 ** -model.cost(history[: order - 1] + symbol) for symbol in symbols) == pytest.approx(1)


def test_a_symbol_met_after_many_others_is_likelier_somewhere_new_than_a_commoner_one():
    model = NGramModel(count_ngrams(["ax", "bx", "cx", *["qu"] * 20], 2))
    assert model.cost("zx") < model.cost("zu")
    assert model.cost("qu") < model.cost("qx")


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**62)))
def test_ordering_and_numbering_agree_with_numpy(values):
    keys = np.array(values, np.int64)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()
    assert [*map(list, numbered(keys))] == [*map(list, np.unique(keys, return_inverse=True))]


def test_ranges_are_spread_and_groups_give_their_least():
    assert [*map(list, spread(np.array([5, 0, 2]), np.array([7, 0, 3])))] == [[0, 0, 2], [5, 6, 2]]
    assert least_of_group(np.array([3.0, 1, 4, 9, 5]), np.array([0, 0, 2, 7, 7])).tolist() == [1, 1, 4, 5, 5]
