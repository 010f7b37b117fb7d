"""A sentence's consonants, which are much the same in both scripts, and how far two such skeletons agree."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped

_LONGEST_COMPARED = 20_000
_SLACK = 6
"""Consonants by which any right spelling may differ: the article, a doubled letter, an abbreviation."""


def skeletons(texts: pl.Series) -> list[bytes]:
    joined = texts.fill_null("").str.replace_all("\n", " ", literal=True).str.slice(0, _LONGEST_COMPARED)
    units = np.frombuffer(joined.str.join("\n").item().encode("utf-16-le"), np.uint16)
    return _classes()[units].tobytes().translate(None, b"\0").split(b"\n")[: len(texts)]


def likeness(ones: Sequence[bytes], others: Sequence[bytes]) -> NDArray[np.float64]:
    """The share of consonants that each pair has in common, in order."""
    return np.asarray(process.cpdist(ones, others, scorer=Indel.normalized_similarity, dtype=np.float64))


def mismatch(latin: Sequence[bytes], ottoman: Sequence[bytes]) -> pl.Series:
    """The share of consonants that one script has and the other lacks. About 0.5 for unrelated sentences."""
    distances = np.asarray(process.cpdist(latin, ottoman, scorer=Indel.distance, dtype=np.int32))
    lengths = np.fromiter(map(len, latin), np.int32) + np.fromiter(map(len, ottoman), np.int32)
    return pl.Series(np.maximum(distances - _SLACK, 0) / np.maximum(lengths, 1)).round(3)


@cache
def _classes() -> NDArray[np.uint8]:
    classes = np.zeros(1 << 16, np.uint8)
    classes[ord("\n")] = ord("\n")
    for _, row in read_shipped(shipped("validation") / "consonants.tsv"):
        latin = row["latin"].split()
        for letter in (*latin, *map(str.upper, latin), *row["ottoman"].split()):
            classes[ord(letter)] = latin[0].encode("cp1254")[0]
    return classes
