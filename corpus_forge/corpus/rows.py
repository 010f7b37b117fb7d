"""A pair on its way into the corpus, and its id."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpus_forge.text.records import Passage


class Row(NamedTuple):
    """`whole` is the id of the pair that this one was cut from, or its own.

    `review` is empty, `accepted`, or the sides that a correction replaced.
    """

    id: str
    old: Passage
    modern: Passage
    score: float
    whole: str
    split: str = "train"
    review: str = ""
    ottoman: str = ""


def digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


def pair_ids(texts: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The letter in front keeps a spreadsheet from reading an id as a number."""
    seen: Counter[str] = Counter()
    for old, modern in texts:
        name = f"p{digest(old, modern)[:14]}"
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}-{seen[name]}"
