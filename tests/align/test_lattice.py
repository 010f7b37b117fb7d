import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.align.anchors import Anchors
from corpus_forge.align.band import RectangleSums, band_around
from corpus_forge.align.lattice import Beads, Lattice


def paths(beads, at, end):
    if at == end:
        yield []
    for number, (old, old_end, modern, modern_end) in enumerate(beads):
        if (old, modern) == at:
            yield from ([number, *rest] for rest in paths(beads, (old_end, modern_end), end))


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 1000))
def test_sweeps_agree_with_listing_every_path(rows, columns, seed):
    shapes = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]
    beads = [(i, i + a, j, j + b) for a, b in shapes for i in range(rows + 1 - a) for j in range(columns + 1 - b)]
    scores = np.random.default_rng(seed).normal(size=len(beads))
    lattice = Lattice(band_around(Anchors(*np.zeros((3, 0), int)), rows, columns), Beads(*np.array(beads).T))
    every = list(paths(beads, (0, 0), (rows, columns)))
    totals = np.array([scores[path].sum() for path in every])
    holds = np.array([[number in path for path in every] for number in range(len(beads))])
    assert lattice.best_path(scores).tolist() == every[totals.argmax()]
    assert np.allclose(lattice.posteriors(scores), holds @ np.exp(totals) / np.exp(totals).sum())
    assert np.allclose(lattice.regrets(scores), [totals.max() - totals[row].max() for row in holds])


@given(st.integers(0, 1000))
def test_rectangle_sums_agree_with_a_full_grid(seed):
    chance = np.random.default_rng(seed)
    old, modern = (np.sort(chance.choice(size, 25, replace=False)) for size in (40, 50))
    band = band_around(Anchors(old, modern, np.ones(25, int)), 40, 50)
    rows, columns = band.places(np.arange(band.first[-1]))
    cells = chance.random(len(rows)) * (columns < band.high[rows])
    grid = np.zeros((41, 51))
    grid[rows, columns] = cells
    first, last = np.sort(chance.integers(len(rows), size=(2, 300)), axis=0)
    corners = np.array([rows[first], rows[last], columns[first], columns[last]])[:, columns[first] <= columns[last]]
    assert np.allclose(RectangleSums(band, cells)(*corners), [grid[a:b, c:d].sum() for a, b, c, d in corners.T])


def test_sparse_anchors_still_part_the_band_into_small_pieces():
    places = np.arange(50, 20_000, 100)
    band = band_around(Anchors(places, places, np.ones(len(places), int)), 20_000, 20_000)
    assert band.first[-1] > 1_000_000 and np.diff(band.cuts).min() > 0 and np.diff(band.cuts).max() < 100_000


def test_a_long_gap_between_close_anchors_is_searched_in_a_corridor():
    places = np.r_[10:20, 5000:5010]
    band = band_around(Anchors(places, places, np.ones(20, int)), 5020, 5020)
    assert band.first[-1] < 1_000_000 and all(band.low[places] <= places) and all(places < band.high[places])
