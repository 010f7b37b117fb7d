"""Which letters of a new spelling each old letter became, learned by expectation maximisation."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from corpus_forge.rewrite.normalize.automaton import code_points
from corpus_forge.stats.arrays import Floats, Ints, numbered

LONGEST_WORD = 40

_SIZES = range(4)
_PRIOR_OF_SIZE = np.array([0.1, 1, 0.03, 0.003])
_SAME_LETTER_PRIOR = 20
_ROUNDS = 5
_MOST_COST_A_LETTER = 1.3


def link_letters(pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], list[str]]:
    """A piece of the new word for each old letter. Pairs that are other words, not other spellings, are left out."""
    shapes = defaultdict(list)
    for old, new in pairs:
        if len(old) <= LONGEST_WORD and len(new) <= min(LONGEST_WORD, _SIZES[-1] * len(old)):
            shapes[len(old), len(new)].append((old, new))
    if not shapes:
        return {}
    pieces = {"": 0}
    grids = [_grid(group, pieces) for group in shapes.values()]
    keys, numbers = numbered(np.concatenate([grid.ravel() for grid in grids]))
    parts = np.split(numbers, np.cumsum([grid.size for grid in grids])[:-1])
    grids = [part.reshape(grid.shape) for part, grid in zip(parts, grids, strict=True)]
    letters, piece = keys >> 32, keys & 0xFFFFFFFF
    is_same = np.array([ord(text) if len(text) == 1 else -1 for text in pieces])[piece] == letters
    prior = _PRIOR_OF_SIZE[np.array([len(text) for text in pieces])[piece]]
    chances = prior * np.where(is_same, _SAME_LETTER_PRIOR, 1)
    for _ in range(_ROUNDS):
        counts = np.bincount(numbers, np.concatenate([_expected(chances[grid]).ravel() for grid in grids])) + 1e-9
        chances = counts / np.bincount(letters, counts)[letters] * prior**0.25
    links = {}
    for group, grid in zip(shapes.values(), grids, strict=True):
        for (old, new), cuts, cost in zip(group, *_best_cuts(-np.log10(chances[grid])), strict=True):
            if cost <= _MOST_COST_A_LETTER * (len(old) + 1):
                links[old, new] = [new[cuts[at] : cuts[at + 1]] for at in range(len(old))]
    return links


def _grid(pairs: list[tuple[str, str]], pieces: dict[str, int]) -> Ints:
    """By old place, size of piece, new place and pair: the old letter and the piece, packed in one number."""
    olds = code_points("".join(old for old, _ in pairs)).reshape(len(pairs), -1).T
    places = range(len(pairs[0][1]) + 1)
    news = [
        [[pieces.setdefault(new[at : at + size], len(pieces)) for _, new in pairs] for at in places] for size in _SIZES
    ]
    grid: Ints = olds[:, None, None] << 32 | np.array(news)
    return grid


def _expected(chances: Floats) -> Floats:
    """Forward and backward: how likely each cell of the grid is to be used."""
    length, _, places, pairs = chances.shape
    forward, backward = np.zeros((2, length + 1, places + _SIZES[-1], pairs))
    forward[0, 0] = backward[length, places - 1] = 1
    used = np.empty_like(chances)
    for at in range(length):
        for size in _SIZES:
            forward[at + 1, size : size + places] += forward[at, :places] * chances[at, size]
    for at in reversed(range(length)):
        for size in _SIZES:
            used[at, size] = chances[at, size] * backward[at + 1, size : size + places]
        backward[at, :places] = used[at].sum(axis=0)
    used *= forward[:length, None, :places] / (backward[0, 0] + 1e-300)
    return used


def _best_cuts(costs: Floats) -> tuple[list[list[int]], list[float]]:
    length, _, places, pairs = costs.shape
    rest = np.full((places + _SIZES[-1], pairs), np.inf)
    rest[places - 1] = 0
    sizes = np.zeros((length, places, pairs), np.int64)
    for at in reversed(range(length)):
        ways = np.stack([costs[at, size] + rest[size : size + places] for size in _SIZES])
        sizes[at], rest[:places] = ways.argmin(axis=0), ways.min(axis=0)
    cuts = np.zeros((length + 1, pairs), np.int64)
    for at in range(length):
        cuts[at + 1] = cuts[at] + sizes[at, cuts[at], np.arange(pairs)]
    return cuts.T.tolist(), rest[0].tolist()
