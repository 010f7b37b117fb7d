"""The band: the part of the old x modern grid that is searched."""

from typing import NamedTuple

import numpy as np

from corpus_forge.align.anchors import Anchors
from corpus_forge.stats.arrays import Ints, offsets

_MARGIN = 2
_REACH_OF_AN_ANCHOR = 30
_NODES_IN_A_CORRIDOR = 100_000
_ROWS_BETWEEN_CUTS = 64
_VOTES_FOR_A_CUT = 2


class Band(NamedTuple):
    """Node (i, j) stands before old sentence i and modern sentence j, and is in the band if low[i] <= j <= high[i].

    Nodes are numbered row by row; `first` is each row's first number. Every path passes through the `cuts`.
    """

    low: Ints
    high: Ints
    first: Ints
    cuts: Ints

    def node(self, old: Ints, modern: Ints) -> Ints:
        return self.first[old] - self.low[old] + modern

    def nearest_node(self, old: Ints, modern: Ints) -> Ints:
        """In the same row."""
        return self.node(old, np.clip(modern, self.low[old], self.high[old]))

    def places(self, nodes: Ints) -> tuple[Ints, Ints]:
        old = np.searchsorted(self.first, nodes, side="right") - 1
        return old, nodes - self.first[old] + self.low[old]


def band_around(anchors: Anchors, old_size: int, modern_size: int) -> Band:
    """The rectangles between anchors with a margin; a corridor where a rectangle is too large."""
    old, modern = np.r_[0, anchors.old, old_size], np.r_[0, anchors.modern, modern_size]
    rows = np.arange(old_size + 1)
    before = np.searchsorted(anchors.old, rows - _MARGIN - 1, side="right")
    after = np.searchsorted(anchors.old, rows + _MARGIN) + 1
    low, high = modern[before], modern[after] + 1
    down, across = np.diff(old), np.diff(modern)
    for gap in np.flatnonzero(down * across > _NODES_IN_A_CORRIDOR).tolist():
        inside, slope = np.arange(old[gap], old[gap + 1] + 1), across[gap] / down[gap]
        near_an_anchor = np.minimum(inside - inside[0], inside[-1] - inside) < _REACH_OF_AN_ANCHOR
        width = np.maximum(
            _NODES_IN_A_CORRIDOR // (2 * (down[gap] + across[gap])), 1 + near_an_anchor * _REACH_OF_AN_ANCHOR
        )
        centre, reach = modern[gap] + (inside - old[gap]) * slope, width * (1 + slope)
        low[inside] = np.maximum(low[inside], centre - reach)
        high[inside] = np.minimum(high[inside], centre + reach)
    low = np.minimum.accumulate(low[::-1])[::-1]
    high = np.maximum.accumulate(np.minimum(high, modern_size))
    cut_old, cut_modern = _cuts(anchors)
    low = np.maximum(low, np.r_[0, cut_modern][np.searchsorted(cut_old, rows)])
    high = np.minimum(high, np.r_[cut_modern, modern_size][np.searchsorted(cut_old, rows, side="right")])
    first = offsets(high - low + 1)
    return Band(low, high, first, np.r_[0, first[cut_old] + cut_modern - low[cut_old], first[-1] - 1])


def _cuts(anchors: Anchors) -> tuple[Ints, Ints]:
    """Nodes in the middle of four strong anchors in a row. They part the search into pieces that run side by side."""
    old, modern, votes = anchors
    inner = np.arange(2, len(old) - 1)
    sure = inner[(old[inner + 1] - old[inner - 2] == 3) & (modern[inner + 1] - modern[inner - 2] == 3)]
    sure = sure[np.minimum(votes[sure - 1], votes[sure]) >= _VOTES_FOR_A_CUT]
    sure = sure[np.diff(old[sure] // _ROWS_BETWEEN_CUTS, prepend=0) > 0]
    return old[sure], modern[sure]
