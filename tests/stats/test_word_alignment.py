import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.stats.arrays import numbered, stable_order
from corpus_forge.stats.word_alignment import align_words


@pytest.fixture(scope="module")
def swapped():
    """Word n translates to -n, and the first two words change places."""
    chance = random.Random(0)
    source = [chance.sample(range(1, 60), 6) for _ in range(200)]
    return source, [[-word for word in (words[1], words[0], *words[2:])] for words in source]


def test_links_follow_the_words_not_the_places(swapped):
    assert align_words(*swapped) == [[(0, 1), (1, 0), (2, 2), (3, 3), (4, 4), (5, 5)]] * 200


@given(st.lists(st.tuples(st.text("abc", max_size=8), st.text("bcd", max_size=8)), max_size=6))
def test_a_token_has_at_most_one_link_inside_its_own_pair(pairs):
    found = align_words([source for source, _ in pairs], [target for _, target in pairs])
    for (source, target), links in zip(pairs, found, strict=True):
        assert len({at for at, _ in links}) == len({to for _, to in links}) == len(links)
        assert all(0 <= at < len(source) and 0 <= to < len(target) for at, to in links)


def test_sides_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="2 source sentences but 1"):
        align_words(["a", "b"], ["a"])


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**62), max_size=300))
def test_packed_sorting_agrees_with_numpy(values):
    keys = np.array(values, np.int64)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()
    assert all(map(np.array_equal, numbered(keys), np.unique(keys, return_inverse=True)))
