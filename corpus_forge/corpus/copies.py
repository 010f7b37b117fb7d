"""Copies and near copies of sentences, which must not stand on both sides of a split."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz import fuzz, process

from corpus_forge.text.characters import fold

NEAR = 85
"""Two keys are near copies when this percentage of their characters is shared, in order."""

_WORDS = re.compile(r"[^\W_]+")
_QUERIES_AT_ONCE = 32


def copy_key(text: str) -> str:
    """A sentence without its case, circumflexes and punctuation."""
    return " ".join(_WORDS.findall(fold(text)))


def near_copies(queries: Sequence[str], keys: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The indices of each query and key that are near copies. Only keys of a fitting length are compared."""
    order = sorted(range(len(keys)), key=lambda at: len(keys[at]))
    by_length = [keys[at] for at in order]
    lengths = [len(key) for key in by_length]
    asked = sorted((at for at, query in enumerate(queries) if query), key=lambda at: len(queries[at]))
    for first in range(0, len(asked), _QUERIES_AT_ONCE):
        batch = [queries[at] for at in asked[first : first + _QUERIES_AT_ONCE]]
        start = bisect_left(lengths, len(batch[0]) * NEAR // (200 - NEAR))
        end = bisect_right(lengths, len(batch[-1]) * (200 - NEAR) // NEAR)
        scores = process.cdist(batch, by_length[start:end], scorer=fuzz.ratio, score_cutoff=NEAR, dtype=np.uint8)
        for row, column in np.argwhere(scores).tolist():
            yield asked[first + row], order[start + column]
