"""Tokens, distinct tokens, sentences and mean length, by side and split: the thesis's Table 3.2."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from corpus_forge.corpus.manifest import SIDES, SPLITS
from corpus_forge.text.tokens import tokenize

if TYPE_CHECKING:
    import polars as pl


def corpus_statistics(pairs: "pl.DataFrame") -> list[dict[str, Any]]:
    rows = []
    for split in SPLITS:
        part = pairs.filter(split=split)
        for side in SIDES:
            tokens = tokenize("\n".join(part[side]))
            counts = {"tokens": len(tokens), "distinct": len(set(tokens)), "sentences": len(part)}
            rows.append(
                {"split": split, "side": side, **counts, "mean_length": round(len(tokens) / max(len(part), 1), 2)}
            )
    return rows


def as_lines(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Any rows of figures as a table for the terminal: text to the left, numbers to the right."""
    columns = []
    for name, first in rows[0].items():
        cells = [name.replace("_", " "), *(_cell(row[name]) for row in rows)]
        pad = str.ljust if isinstance(first, str) else str.rjust
        columns.append([pad(cell, max(map(len, cells))) for cell in cells])
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def _cell(value: object) -> str:
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)
