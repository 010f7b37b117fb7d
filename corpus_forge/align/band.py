"""The band: the part of the old x modern grid that is searched."""

from typing import NamedTuple

import numpy as np

from corpus_forge.align.anchors import Anchors
from corpus_forge.stats.arrays import Floats, Ints, offsets, spread, stable_order

_MARGIN = 2
_REACH_OF_AN_ANCHOR = 30
_NODES_IN_A_CORRIDOR = 100_000
_ROWS_BETWEEN_CUTS = 64
_VOTES_FOR_A_CUT = 2
_NODES_WITHOUT_A_CUT = 30_000


class Band(NamedTuple):
    """Node (i, j) stands before old sentence i and modern sentence j, and is in the band if low[i] <= j <= high[i].

    Nodes are numbered row by row; `first` is each row's first number, and `origin` the number that its column 0
    would have. Every path passes through the `cuts`.
    """

    low: Ints
    high: Ints
    first: Ints
    origin: Ints
    cuts: Ints

    def node(self, old: Ints, modern: Ints) -> Ints:
        return self.origin[old] + modern

    def nearest_node(self, old: Ints, modern: Ints) -> Ints:
        """In the same row."""
        return self.node(old, np.clip(modern, self.low[old], self.high[old]))

    def places(self, nodes: Ints) -> tuple[Ints, Ints]:
        old = np.searchsorted(self.first, nodes, side="right") - 1
        return old, nodes - self.origin[old]


class RectangleSums:
    """Sums of a value over rectangles of cells in constant time: a summed-area table that is kept for the band alone.

    A cell has the number of the node before it.
    """

    def __init__(self, band: Band, cells: Floats) -> None:
        self._band = band
        rows, columns = spread(band.low, band.high + 1)
        running = offsets(cells)
        by_column = stable_order(columns)
        column_starts = offsets(np.bincount(columns))
        down_columns = offsets((running[:-1] - running[band.first[rows]])[by_column])
        # Rows that end before a column count whole.
        base = running[band.first[rows[by_column[column_starts[:-1]]]]] - down_columns[column_starts[:-1]]
        self._before_node = np.empty(len(cells))
        self._before_node[by_column] = down_columns[:-1] + base[columns[by_column]]
        self._before_column = down_columns[column_starts[1:]] + base

    def __call__(self, old: Ints, old_end: Ints, modern: Ints, modern_end: Ints) -> Floats:
        """The first and last corner of each rectangle must be in the band."""
        band, before = self._band, self._before_node
        top, bottom = band.origin[old], band.origin[old_end]
        bottom_left = np.where(modern < band.low[old_end], self._before_column[modern], before[bottom + modern])
        top_right = before[top + np.minimum(modern_end, band.high[old])]
        total: Floats = before[bottom + modern_end] - top_right - bottom_left + before[top + modern]
        return total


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
        # The margins of the rows just outside reach across the whole gap, and would widen every row of it again.
        above, below = slice(max(0, old[gap] - _MARGIN), old[gap]), slice(inside[-1] + 1, inside[-1] + 1 + _MARGIN)
        high[above], low[below] = np.minimum(high[above], high[inside[0]]), np.maximum(low[below], low[inside[-1]])
    low = np.minimum.accumulate(low[::-1])[::-1]
    high = np.maximum.accumulate(np.minimum(high, modern_size))
    cut_old, cut_modern = _cuts(anchors, offsets(high - low + 1))
    low = np.maximum(low, np.r_[0, cut_modern][np.searchsorted(cut_old, rows)])
    high = np.minimum(high, np.r_[cut_modern, modern_size][np.searchsorted(cut_old, rows, side="right")])
    first = offsets(high - low + 1)
    origin = first[:-1] - low
    return Band(low, high, first, origin, np.r_[0, origin[cut_old] + cut_modern, first[-1] - 1])


def has_a_corridor(anchors: Anchors, old_size: int, modern_size: int) -> bool:
    """Whether some gap between the anchors is too large to be searched whole."""
    down, across = np.diff(np.r_[0, anchors.old, old_size]), np.diff(np.r_[0, anchors.modern, modern_size])
    return bool(np.any(down * across > _NODES_IN_A_CORRIDOR))


def _cuts(anchors: Anchors, nodes_above: Ints) -> tuple[Ints, Ints]:
    """Nodes in the middle of four strong anchors in a row. They part the search into pieces that run side by side.

    A piece is held in memory whole. So where strong anchors are far apart, as between two scripts, any anchor serves.
    """
    old, modern, votes = anchors
    inner = np.arange(2, len(old) - 1)
    sure = inner[(old[inner + 1] - old[inner - 2] == 3) & (modern[inner + 1] - modern[inner - 2] == 3)]
    sure = sure[np.minimum(votes[sure - 1], votes[sure]) >= _VOTES_FOR_A_CUT]
    sure = sure[np.diff(old[sure] // _ROWS_BETWEEN_CUTS, prepend=0) > 0]
    bounds, places = nodes_above[np.r_[0, old[sure], -1]], nodes_above[old]
    piece = np.searchsorted(bounds, places, side="right")
    far = np.flatnonzero(np.minimum(places - bounds[piece - 1], bounds[piece] - places) > _NODES_WITHOUT_A_CUT)
    cuts = np.union1d(sure, far[np.diff(places[far] // _NODES_WITHOUT_A_CUT, prepend=0) > 0])
    return old[cuts], modern[cuts]
