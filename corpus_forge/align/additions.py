"""Words that one side of a pair adds, as opposed to words that it puts another way."""

import numpy as np

from corpus_forge.align.word_links import Words
from corpus_forge.stats.arrays import Flags, Floats, Ints, numbered, sums

_LINKED = 0.4
_FIRST_GUESS_OF_LINKING, _FIRST_GUESS_OF_ECHOING = 0.6, 0.25
_WORDS_THAT_A_GUESS_IS_WORTH = 2
_OFFSET_IN_PLACE, _OFFSET_ELSEWHERE = 1.2, 0.25
_AT_THE_OPENING = 0.8
_NEARLY_ALWAYS = 0.8
_FOUR_LETTERS = 0xFFFFFFFF


def added_words(own: Words, other: Words) -> Floats:
    """For each pair, its heaviest run of unlinked words, less the unlinked words that could answer it.

    A word weighs as much as its stem is linked elsewhere in the book. An opening that one side alone has weighs
    more, since it has often come from the sentence before.
    """
    weights = _usually(own, np.minimum(1, own.linked), _FIRST_GUESS_OF_LINKING) * ~_is_echoed(own, other)
    run, other_run = _unlinked_runs(own), _unlinked_runs(other)
    at = np.flatnonzero(run)
    first, last = at[np.diff(run[at], prepend=0) > 0], at[np.diff(run[at], append=len(run) + 1) > 0]
    pair = own.pair[first]
    start, end = other.starts[pair], other.starts[pair + 1]
    after_left = np.where(first > own.starts[pair], own.partner[first - 1] + 1, start)
    before_right = np.where(last + 1 < own.starts[pair + 1], np.r_[own.partner, 0][last + 1], end) - 1
    left, right = (
        np.r_[other_run, 0][np.where((start <= to) & (to < end), to, -1)] for to in (after_left, before_right)
    )
    sizes = sums(other_run, (other_run > 0).astype(float), 1)
    in_place = sizes[left] + sizes[right] * (left != right)
    elsewhere = np.bincount(other.pair[other_run > 0], minlength=len(own.starts))[pair] - in_place
    added = sums(run, weights)[1:] - _OFFSET_IN_PLACE * in_place - _OFFSET_ELSEWHERE * elsewhere
    added += _AT_THE_OPENING * ((first == own.starts[pair]) & (in_place == 0) & (added > 0.5))
    heaviest = np.zeros(len(own.starts) - 1)
    np.maximum.at(heaviest, pair, added)
    return heaviest


def has_a_stray_name(own: Words, other: Words) -> Flags:
    """A name is a stem that nearly always has a capital, and nearly always stands in both editions."""
    is_echoed = _is_echoed(own, other)
    is_name = _usually(own, own.is_capital, 0.5) > _NEARLY_ALWAYS
    is_name &= _usually(own, is_echoed, _FIRST_GUESS_OF_ECHOING) > _NEARLY_ALWAYS
    is_stray = is_name & own.is_capital & ~is_echoed & (own.linked < _LINKED)
    return np.bincount(own.pair[is_stray], minlength=len(own.starts) - 1) > 0


def _usually(words: Words, values: Floats | Flags, guess: float) -> Floats:
    """For each word, the mean over the other words with its stem."""
    stem = numbered(words.stems)[1]
    total = np.bincount(stem, values)[stem] - values + guess * _WORDS_THAT_A_GUESS_IS_WORTH
    mean: Floats = total / (np.bincount(stem)[stem] - 1 + _WORDS_THAT_A_GUESS_IS_WORTH)
    return mean


def _is_echoed(own: Words, other: Words) -> Flags:
    """Whether the other side has a word that begins alike."""
    keys, others = (words.pair << 32 | words.stems & _FOUR_LETTERS for words in (own, other))
    others = np.r_[np.sort(others), -1]
    is_echoed: Flags = others[np.searchsorted(others[:-1], keys)] == keys
    return is_echoed


def _unlinked_runs(words: Words) -> Ints:
    """Each word's run, numbered from 1; a linked word has 0."""
    is_unlinked = words.linked < _LINKED
    continues = np.r_[False, is_unlinked][:-1] & (np.diff(words.pair, prepend=-1) == 0)
    runs: Ints = np.cumsum(is_unlinked & ~continues) * is_unlinked
    return runs
