"""Keeping the valid and test sentences of a parallel corpus, and near copies of them, out of monolingual text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from corpus_forge.cleanup.letter_model import code_points
from corpus_forge.corpus.copies import NEAR, copy_key
from corpus_forge.corpus.mono.shards import SCRIPTS, SHARD, read_shards, shard_paths
from corpus_forge.corpus.splits import copy_keys
from corpus_forge.corpus.tables import read_output
from corpus_forge.errors import InputError
from corpus_forge.store.hashes import hash_value
from corpus_forge.text.records import place

_GRAM = 3
_GRAM_BITS = 15
_KEYS_IN_BLOCK = 128
_TEXTS_AT_ONCE = 20_000


class Holdout(NamedTuple):
    """The keys of valid and test, whole and by sentence: old and modern under `latin`."""

    latin: tuple[str, ...] = ()
    ottoman: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return hash_value(self)

    def copies(self, sentences: pl.DataFrame) -> NDArray[np.bool_]:
        """For each row, whether its `latin` or its `ottoman` is a copy or near copy of something held out."""
        found = np.zeros(len(sentences), np.bool_)
        for script, held in zip(SCRIPTS, self, strict=True):
            for first in range(0, len(sentences) if held else 0, _TEXTS_AT_ONCE):
                keys = [copy_key(text or "") for text in sentences[script][first : first + _TEXTS_AT_ONCE].to_list()]
                found[[first + at for at in _near(keys, held)]] = True
        return found


def holdout_of(pairs: pl.DataFrame) -> Holdout:
    held = pairs.filter(pl.col("split") != "train")
    sides = [*held["old"], *held["modern"]], [*held["ottoman"]]
    return Holdout(*(tuple(sorted(copy_keys(texts) - {""}, key=lambda key: (len(key), key))) for texts in sides))


def read_holdout(corpus: Path | str) -> Holdout:
    return holdout_of(read_output(corpus))


def find_leaks(mono: Path | str, corpus: Path | str) -> pl.DataFrame:
    """The rows of the shards in `mono` that copy valid or test of `corpus`. The two may be one folder."""
    holdout = read_holdout(corpus)
    return pl.concat([pl.DataFrame(schema=SHARD), *(rows.filter(holdout.copies(rows)) for rows in read_shards(mono))])


def check_holdout(mono: Path | str, corpus: Path | str) -> None:
    """Raises InputError unless `mono` has a monolingual corpus that is safe to learn from beside `corpus`."""
    if not shard_paths(mono):
        raise InputError(f"{mono}: has no monolingual corpus; corpus-forge mono writes one")
    leaks = find_leaks(mono, corpus)
    if len(leaks):
        raise InputError(
            f"{mono}: {len(leaks):,} of its sentences copy valid or test of {corpus}, the first from "
            f"{place(*leaks.select('source', 'page', 'line').row(0))}; run corpus-forge mono with --holdout {corpus}"
        )


def _near(keys: Sequence[str], held: tuple[str, ...]) -> Iterator[int]:
    """The keys that `copies.near_copies` would find, at a small part of its cost.

    Each character that two keys do not share breaks at most two of the trigrams of those that they do. So a near copy
    has a least number of trigrams in common, and one sparse product counts them for every pair.
    """
    from scipy.sparse import csr_array

    order = sorted(range(len(keys)), key=lambda at: len(keys[at]))
    keys = [keys[at] for at in order]
    grams, bounds = _grams(keys)
    lengths = np.diff(bounds).astype(np.int32)
    counts = csr_array((np.ones(len(grams), np.uint8), grams, bounds), (len(keys), 1 << _GRAM_BITS))
    for block, block_lengths, has_gram in _blocks(held):
        start = int(np.searchsorted(lengths, block_lengths[0] * NEAR // (200 - NEAR)))
        end = int(np.searchsorted(lengths, block_lengths[-1] * (200 - NEAR) // NEAR, "right"))
        if start == end:
            continue
        kind = np.uint8 if lengths[end - 1] < 256 else np.int32
        shared = counts[start:end] @ has_gram.astype(kind, copy=False)
        total = lengths[start:end, None] + block_lengths
        unshared = total * (100 - NEAR) // 100
        rows, columns = np.nonzero(shared >= (total - unshared) // 2 - (_GRAM - 1) * (unshared + 1))
        pairs = [keys[start + row] for row in rows.tolist()], [block[column] for column in columns.tolist()]
        scores = process.cpdist(*pairs, scorer=fuzz.ratio, score_cutoff=NEAR, dtype=np.uint8)
        yield from (order[start + row] for row in rows[scores > 0].tolist())


@lru_cache(2)
def _blocks(held: tuple[str, ...]) -> list[tuple[tuple[str, ...], NDArray[np.int32], NDArray[np.uint8]]]:
    """Keys of about one length, their lengths, and which of them has each trigram."""
    blocks = []
    for first in range(0, len(held), _KEYS_IN_BLOCK):
        block = held[first : first + _KEYS_IN_BLOCK]
        grams, bounds = _grams(block)
        has_gram = np.zeros((1 << _GRAM_BITS, len(block)), np.uint8)
        has_gram[grams, np.repeat(np.arange(len(block)), np.diff(bounds))] = 1
        blocks.append((block, np.diff(bounds).astype(np.int32), has_gram))
    return blocks


def _grams(keys: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """A number for the trigram at each character, and where each key begins. Those that span two keys do no harm."""
    points = code_points("".join(keys) + " " * (_GRAM - 1))
    grams = (points[:-2] * 1_021 + points[1:-1]) * 1_031 + points[2:]
    bounds = np.cumsum([0, *map(len, keys)], dtype=np.int32)
    return (grams & ((1 << _GRAM_BITS) - 1)).astype(np.int32), bounds
