"""Pins: two sentences that a user says belong together, given by their text or a distinctive part of it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from corpus_forge.text.characters import fold, normalize
from corpus_forge.text.records import Passage
from corpus_forge.text.tables import read_table

_NOT_COMPARED = re.compile(r"[\W_]+")


def locate(parts: Sequence[str], sentences: Sequence[Passage]) -> list[int | None]:
    """The sentence in which each part begins; None if it is nowhere, or in several places.

    Only letters and digits are compared. A sentence that is the part whole wins over those that merely hold it.
    """
    if not parts:
        return []
    bare = [_bare(sentence.text) for sentence in sentences]
    book, starts = "".join(bare), [0, *accumulate(map(len, bare))]
    found: list[int | None] = []
    for part in map(_bare, parts):
        if part and bare.count(part) == 1:
            found.append(bare.index(part))
        else:
            at = book.find(part)
            found.append(bisect_right(starts, at) - 1 if part and at >= 0 and at == book.rfind(part) else None)
    return found


def _bare(text: str) -> str:
    return _NOT_COMPARED.sub("", fold(normalize(text)))


def read_pins(path: Path) -> list[tuple[str, str]]:
    """From a table with the columns `old` and `modern`."""
    return [(row["old"], row["modern"]) for _, row in read_table(path, ["old", "modern"])]
