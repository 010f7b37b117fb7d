"""Duplicates across a whole corpus, by 64-bit fingerprints: eight bytes of memory for each."""

from hashlib import blake2b

import numpy as np
import polars as pl
from numpy.typing import NDArray

from corpus_forge.cleanup.letter_model import code_points
from corpus_forge.corpus.copies import copy_key

Hashes = NDArray[np.uint64]

_SHINGLE = 5
# Two sentences share a band with probability 1 - (1 - J**_ROWS) ** _BANDS, where J is their shingles' Jaccard index.
_BANDS, _ROWS = 12, 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Seen:
    """A set of fingerprints in a few sorted arrays, each under half the size of the one before."""

    def __init__(self) -> None:
        self._runs: list[Hashes] = []

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    def add(self, hashes: Hashes) -> NDArray[np.bool_]:
        """For each, whether it was here already or stands earlier in `hashes`."""
        new, firsts = np.unique(hashes, return_index=True)
        for run in self._runs:
            is_new = run[np.minimum(np.searchsorted(run, new), len(run) - 1)] != new
            new, firsts = new[is_new], firsts[is_new]
        while self._runs and len(self._runs[-1]) <= 2 * len(new):
            new = np.concatenate([self._runs.pop(), new])
            new.sort(kind="stable")
        if len(new):
            self._runs.append(new)
        repeated = np.ones(len(hashes), np.bool_)
        repeated[firsts] = False
        return repeated


class Duplicates:
    """The first of each kind stays."""

    def __init__(self) -> None:
        self._exact = Seen()
        self._bands = [Seen() for _ in range(_BANDS)]

    def reasons(self, sentences: pl.DataFrame) -> pl.Series:
        """Null for each sentence that is new. The frame has the columns of `fingerprints`."""
        exact = self._exact.add(sentences["exact"].to_numpy())
        near = np.zeros(len(sentences), np.bool_)
        for band, seen in enumerate(self._bands if "band0" in sentences.columns else ()):
            near |= seen.add(sentences[f"band{band}"].to_numpy())
        reasons = pl.Series("reason", [None, "near duplicate", "duplicate"])
        return reasons.gather(np.maximum(2 * exact, near))


def fingerprints(sentences: pl.Series, near: bool) -> pl.DataFrame:
    texts = sentences.to_list()
    columns = {"exact": hashes_of(texts)}
    if near:
        columns |= {f"band{band}": hashes for band, hashes in enumerate(_min_hash_bands(texts))}
    return pl.DataFrame(columns)


def hashes_of(texts: list[str]) -> Hashes:
    return np.frombuffer(b"".join([blake2b(text.encode(), digest_size=8).digest() for text in texts]), "<u8")


def _min_hash_bands(texts: list[str]) -> list[Hashes]:
    keys = [copy_key(text).ljust(_SHINGLE) for text in texts]
    if not keys:
        return [np.zeros(0, np.uint64)] * _BANDS
    points = code_points("".join(keys) + " " * _SHINGLE).astype(np.uint64)
    counts = np.array([len(key) - _SHINGLE + 1 for key in keys])
    starts = np.cumsum(counts) - counts
    places = np.arange(counts.sum()) + np.repeat(np.arange(len(keys)) * (_SHINGLE - 1), counts)
    shingles = np.zeros(len(places), np.uint64)
    for offset in range(_SHINGLE):
        shingles = _mixed(shingles + points[places + offset])
    short = shingles.astype(np.uint32)
    multipliers = hashes_of([str(row) for row in range(_BANDS * _ROWS)]).astype(np.uint32) | np.uint32(1)
    bands = []
    for row in multipliers.reshape(_BANDS, _ROWS):
        band = np.zeros(len(keys), np.uint64)
        for multiplier in row:
            band = _mixed(band + np.minimum.reduceat(short * multiplier, starts))
        bands.append(band)
    return bands


def _mixed(values: Hashes) -> Hashes:
    values = values * _MIXER
    return values ^ (values >> _HALF)
