"""Best paths and posterior probabilities over a set of candidate beads."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_forge.align.band import Band
from corpus_forge.stats.arrays import Flags, Floats, Ints, offsets, stable_order


class Beads(NamedTuple):
    """Bead `n` pairs old sentences `old[n]:old_end[n]` with modern ones; one side may be empty."""

    old: Ints
    old_end: Ints
    modern: Ints
    modern_end: Ints

    def only(self, kept: Ints | Flags) -> "Beads":
        return Beads(*(column[kept] for column in self))

    def paired(self) -> Flags:
        return (self.old < self.old_end) & (self.modern < self.modern_end)


class Lattice:
    """Beads from one cut of the band to a later one. The pieces between are swept together, an anti-diagonal a step."""

    def __init__(self, band: Band, beads: Beads) -> None:
        start, end = band.node(beads.old, beads.modern), band.node(beads.old_end, beads.modern_end)
        first, last = start.min(), end.max()
        start, end, cuts = start - first, end - first, band.cuts[(band.cuts >= first) & (band.cuts <= last)] - first
        self._nodes = int(last - first + 1)
        diagonals = np.add(*band.places(np.arange(first, last + 1)))
        piece = np.maximum(0, np.searchsorted(cuts, np.arange(self._nodes)) - 1)
        depth = (diagonals - diagonals[cuts[piece]])[end]
        self._order = stable_order(depth)
        self._steps = [slice(*ends) for ends in pairwise(offsets(np.bincount(depth)).tolist())]
        self._start, self._end = start[self._order], end[self._order]
        self._last = cuts[piece[self._end] + 1]
        # A sweep reads a cut from a spare node that holds zero, so that no piece waits for another.
        reading = np.arange(self._nodes)
        reading[cuts] = self._nodes
        self._read_start, self._read_end = reading[self._start], reading[self._end]

    def regrets(self, scores: Floats) -> Floats:
        """For each bead, how much worse the best path through it is than the best path of all."""
        return -self._marginals(scores, np.maximum)

    def posteriors(self, scores: Floats) -> Floats:
        return np.exp(np.minimum(0, self._marginals(scores, np.logaddexp)))

    def best_path(self, scores: Floats) -> Ints:
        """The numbers of its beads, in order."""
        ordered = scores[self._order]
        best = self._sweep(ordered, np.maximum, self._read_start, self._end, self._steps)
        winners = np.flatnonzero(best[self._read_start] + ordered == best[self._end])
        arrivals = dict(
            zip(
                self._end[winners].tolist(),
                zip(winners.tolist(), self._start[winners].tolist(), strict=True),
                strict=True,
            )
        )
        path, node = [], self._nodes - 1
        while node:
            bead, node = arrivals[node]
            path.append(bead)
        return self._order[path[::-1]]

    def _marginals(self, scores: Floats, combine: np.ufunc) -> Floats:
        ordered = scores[self._order]
        before = self._sweep(ordered, combine, self._read_start, self._end, self._steps)
        after = self._sweep(ordered, combine, self._read_end, self._start, self._steps[::-1])
        marginals = np.empty(len(scores))
        marginals[self._order] = before[self._read_start] + ordered + after[self._read_end] - before[self._last]
        return marginals

    def _sweep(self, scores: Floats, combine: np.ufunc, read: Ints, write: Ints, steps: list[slice]) -> Floats:
        values: Floats = np.r_[np.full(self._nodes, -np.inf), 0]
        for step in steps:
            combine.at(values, write[step], values[read[step]] + scores[step])
        return values
