"""Whole-array steps that numpy lacks, for text held as flat arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def offsets(sizes: NDArray[Any]) -> NDArray[Any]:
    """Where each item starts when all are laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes)))


def sums(places: Ints, values: Floats, size: int = 0) -> Floats:
    """The values added up by place."""
    return np.bincount(places, values, size).astype(float, copy=False)


def least_of_group(values: Floats, groups: Ints) -> Floats:
    """For each value, the least of its group. The values of a group stand together, and no group is negative."""
    is_first = np.diff(groups, prepend=-1) != 0
    least: Floats = np.minimum.reduceat(values, np.flatnonzero(is_first))[np.cumsum(is_first) - 1]
    return least


def spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, as two arrays: which range, and the number."""
    sizes = ends - starts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + np.repeat(ends - np.cumsum(sizes), sizes)


def stable_order(keys: Ints) -> Ints:
    """A stable argsort of keys that are not negative: several times faster where key and place fit in one word."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    packed = np.left_shift(keys, bits, dtype=np.int64)
    packed |= np.arange(len(keys), dtype=np.min_scalar_type(-len(keys)))
    packed.sort()
    packed &= (1 << bits) - 1
    order: Ints = packed
    return order


def numbered(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and each key's place among them."""
    order = stable_order(keys)
    ordered = keys[order]
    is_new = np.ones(len(keys), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    places = np.empty(len(keys), np.int64)
    places[order] = np.cumsum(is_new) - 1
    return ordered[is_new], places
