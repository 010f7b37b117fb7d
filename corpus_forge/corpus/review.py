"""The weakest pairs of a corpus as a sheet to correct."""

from pathlib import Path

import polars as pl

from corpus_forge.corpus.corrections import DECISIONS, fingerprint
from corpus_forge.corpus.manifest import SIDES
from corpus_forge.corpus.tables import read_output
from corpus_forge.text.records import place
from corpus_forge.text.sheets import write_sheet

_COLUMNS = {
    **{"id": 8, "decision": 10, "score": 6, "old": 55, "modern": 55, "ottoman": 45},
    **{"old before": 35, "modern before": 35, "old after": 35, "modern after": 35},
    **{"old place": 20, "modern place": 20, "check": 8},
}


def weakest_pairs(folder: Path | str, count: int = 200, left_out: bool = False) -> pl.DataFrame:
    """Pairs that nobody has decided on, the lowest score first, with the pairs before and after each.

    With `left_out`, the pairs under the recipe's threshold instead, the highest score first.
    """
    pairs = read_output(folder)
    if left_out:
        return _left_out(read_output(folder, "rejects")).sort("score", descending=True, maintain_order=True).head(count)
    neighbours = {
        f"{side}_{name}": pl.col(side).shift(step, fill_value="")
        for side in ("old", "modern")
        for name, step in (("before", 1), ("after", -1))
    }
    return pairs.with_columns(**neighbours).filter(review="").sort("score", maintain_order=True).head(count)


def write_review(folder: Path | str, sheet: Path | str, count: int = 200, left_out: bool = False) -> int:
    """Returns the number of pairs in the sheet."""
    pairs = weakest_pairs(folder, count, left_out).to_dicts()
    for pair in pairs:
        pair["check"] = " ".join(fingerprint(pair[side]) for side in SIDES if side in pair)
        pair["score"] = round(pair["score"], 2)
        for side in ("old", "modern"):
            pair[f"{side}_place"] = place(*(pair[f"{side}_{part}"] for part in ("source", "page", "line")))
    rows = [[pair.get(name.replace(" ", "_"), "") for name in _COLUMNS] for pair in pairs]
    write_sheet(Path(sheet), _COLUMNS, rows, {"decision": DECISIONS})
    return len(rows)


def _left_out(rejects: pl.DataFrame) -> pl.DataFrame:
    old, modern = (
        rejects.filter(side=side, stage="threshold").select(
            pl.col("source", "page", "line").name.prefix(f"{side}_"), "score", id="pair", **{side: "text"}
        )
        for side in ("old", "modern")
    )
    return old.join(modern.drop("score"), on="id", maintain_order="left")
