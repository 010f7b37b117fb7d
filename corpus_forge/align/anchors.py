"""Anchors: pairs of sentences that share rare terms and agree with their neighbours on the order of the books."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from corpus_forge.align.terms import Terms
from corpus_forge.stats.arrays import Ints, numbered, spread, stable_order

_MOST_OCCURRENCES = 3
_NEIGHBOURS = 12
_LEAST_SUPPORT = 2
_FARTHEST_SUPPORT = 60
_GAPS_SEARCHED = range(5, 100)
_CELLS_TO_JUDGE_BY = 100
_LEAST_SUPPORTED_SHARE = 0.02


class Anchors(NamedTuple):
    """Sentence numbers, and how many terms each pair shares."""

    old: Ints
    modern: Ints
    votes: Ints

    def only(self, kept: Ints) -> "Anchors":
        return Anchors(self.old[kept], self.modern[kept], self.votes[kept])


def candidate_anchors(old: Terms, modern: Terms) -> Anchors | None:
    """Anchors in the old edition's order, which cross each other where a section has moved.

    None if the books share many rare terms, but in no common order: then they are different books.
    """
    cells = _shared(old, modern, np.zeros(len(old.letters), int), np.zeros(len(modern.letters), int))
    anchors = _supported(cells)
    is_chance = len(anchors.old) < _LEAST_SUPPORTED_SHARE * min(len(cells.old), len(old.letters), len(modern.letters))
    return None if is_chance and len(cells.old) > _CELLS_TO_JUDGE_BY else anchors


def anchor_chain(old: Terms, modern: Terms, candidates: Anchors, pins: Anchors) -> Anchors:
    """The longest chain that keeps to both orders and to the pins.

    A term that is common in the book may be rare in a gap of the chain, so the gaps are searched again.
    """
    chain = _longest_chain(candidates)
    gaps = []
    for terms, at in ((old, chain.old), (modern, chain.modern)):
        gap = np.searchsorted(at, np.arange(len(terms.letters)))
        size = np.bincount(gap)[gap]
        gaps.append(np.where((size >= _GAPS_SEARCHED.start) & (size < _GAPS_SEARCHED.stop), gap, -1))
    cells, pins = _supported(_merged(chain, _shared(old, modern, gaps[0], gaps[1]))), _longest_chain(pins)
    between_the_same_pins = (
        np.searchsorted(pins.old, cells.old) == np.searchsorted(pins.modern, cells.modern, "right")
    ) & (np.searchsorted(pins.old, cells.old, "right") == np.searchsorted(pins.modern, cells.modern))
    return _longest_chain(_merged(cells.only(np.flatnonzero(between_the_same_pins)), pins))


def _merged(first: Anchors, second: Anchors) -> Anchors:
    both = Anchors(*map(np.concatenate, zip(first, second, strict=True)))
    return both.only(stable_order(both.old))


def _shared(old: Terms, modern: Terms, old_parts: Ints, modern_parts: Ints) -> Anchors:
    """Where a term occurs equally often in a part of each book, its occurrences are paired in order."""
    cells = []
    for kind in ("stems", "grams"):
        at = [np.flatnonzero(parts[terms.sentence] >= 0) for terms, parts in ((old, old_parts), (modern, modern_parts))]
        sentence = np.concatenate((old.sentence[at[0]], modern.sentence[at[1]]))
        parts = np.concatenate((old_parts[old.sentence[at[0]]], modern_parts[modern.sentence[at[1]]]))
        keys = _hashed(np.concatenate((getattr(old, kind)[at[0]], getattr(modern, kind)[at[1]])), parts)
        order = stable_order(keys)
        first = np.flatnonzero(np.diff(keys[order], prepend=-1))
        sizes = np.diff(first, append=len(order))
        in_old = np.add.reduceat(order < len(at[0]), first) if len(first) else sizes
        balanced = 2 * in_old == sizes
        # A book that repeats itself has no rare terms, so the limit follows the rarest terms that there are.
        balanced &= in_old <= _MOST_OCCURRENCES * (np.median(in_old[balanced]) if balanced.any() else 0)
        term, place = spread(first[balanced], (first + in_old)[balanced])
        cells.append(sentence[order[place]] * len(modern_parts) + sentence[order[place + in_old[balanced][term]]])
    distinct, cell = numbered(np.concatenate(cells))
    return Anchors(distinct // len(modern_parts), distinct % len(modern_parts), np.bincount(cell))


def _hashed(terms: Ints, parts: Ints) -> Ints:
    mixed = (terms + parts * 0x2545F4914F6CDD1D).view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(26)).view(np.int64)


def _supported(cells: Anchors) -> Anchors:
    """Chance matches stand alone; true ones have others on their diagonal."""
    support = np.zeros(len(cells.old), int)
    for step in range(1, _NEIGHBOURS + 1):
        down, across = cells.old[step:] - cells.old[:-step], cells.modern[step:] - cells.modern[:-step]
        agrees = (
            (down > 0) & (across > 0) & (down < _FARTHEST_SUPPORT) & (abs(down - across) <= 1 + (down + across) // 5)
        )
        support[step:] += agrees
        support[:-step] += agrees
    return cells.only(np.flatnonzero(support >= _LEAST_SUPPORT))


def _longest_chain(cells: Anchors) -> Anchors:
    """Rises strictly on both sides."""
    cells = cells.only(np.lexsort((-cells.modern, cells.old)))
    ends: list[int] = []
    ranks = []
    for modern in cells.modern.tolist():
        ranks.append(rank := bisect_left(ends, modern))
        ends[rank : rank + 1] = [modern]
    chain: list[int] = []
    for at in reversed(range(len(ranks))):
        if ranks[at] == len(ends) - 1 - len(chain):
            chain.append(at)
    return cells.only(np.array(chain[::-1], int))
