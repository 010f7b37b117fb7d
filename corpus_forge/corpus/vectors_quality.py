"""How much of a translation model's vocabulary the vectors cover, and whether old words lie near modern ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from corpus_forge.corpus.manifest import SPLITS
from corpus_forge.corpus.vectors_files import Space
from corpus_forge.text.characters import fold
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped
from corpus_forge.text.tokens import tokenize

_NEAREST = 10
_FEWEST_USES = 5


def coverage(space: Space, pairs: pl.DataFrame, sides: Sequence[str]) -> list[dict[str, Any]]:
    """The percentage of each split's distinct and running tokens that have a vector. Train's are the NMT vocabulary."""
    rows = []
    for side in sides:
        for split in SPLITS:
            if tokens := tokenize("\n".join(pairs.filter(split=split)[side])):
                shares = {
                    name: round(100 * sum(token in space.rows for token in some) / len(some), 2)
                    for name, some in (("distinct_covered", set(tokens)), ("tokens_covered", tokens))
                }
                rows.append({"side": side, "split": split, "distinct": len(set(tokens)), **shares})
    return rows


def counterparts(space: Space, counts: Mapping[str, int]) -> dict[str, int]:
    """How many of the glossary's old words were `asked`, and for how many a modern counterpart was `found`.

    A word is asked if it and a counterpart both occur often enough, with or without circumflexes.
    """
    commonest = {fold(word): word for word in reversed(space.words) if counts[word] >= _FEWEST_USES}
    glossary = defaultdict(set)
    for _, row in read_shipped(shipped("lexicons") / "glossary.tsv"):
        old = fold(row["old"])
        for modern in {fold(word.strip()) for word in row["modern"].split(",")} - {old}:
            if old in commonest and modern in commonest:
                glossary[commonest[old]].add(modern)
    found = sum(
        any(fold(word) in moderns for word, _ in space.nearest(old, _NEAREST)) for old, moderns in glossary.items()
    )
    return {"asked": len(glossary), "found": found}
