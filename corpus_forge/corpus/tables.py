"""The Parquet tables of an output folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from corpus_forge.corpus.manifest import read_manifest
from corpus_forge.errors import InputError


def _place(prefix: str = "") -> dict[str, pl.DataType]:
    return {f"{prefix}source": pl.String(), f"{prefix}page": pl.Int32(), f"{prefix}line": pl.Int32()}


def _texts(*names: str) -> dict[str, pl.DataType]:
    return {name: pl.String() for name in names}


PAIRS = pl.Schema(
    {
        **_texts("id", "split", "old", "modern", "ottoman"),
        "score": pl.Float64(),
        "guessed": pl.Float64(),
        **_texts("whole", "review"),
        **_place("old_"),
        **_place("modern_"),
    }
)
REJECTS = pl.Schema(
    {**_texts("side", "text", "stage", "reason"), **_place(), "pair": pl.String(), "score": pl.Float64()}
)
CHANGES = pl.Schema({**_texts("side", "before", "after", "reason"), **_place()})
DOUBTFUL = pl.Schema({**_texts("side", "text"), **_place()})

_ROWS_IN_GROUP = 100_000


def table(rows: Iterable[Sequence[object]], schema: pl.Schema) -> pl.DataFrame:
    return pl.DataFrame([tuple(row) for row in rows], schema, orient="row")


def write_table(frame: pl.DataFrame, path: Path) -> None:
    """The bytes depend on the rows alone, not on how the frame was put together."""
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.rechunk().write_parquet(path, row_group_size=_ROWS_IN_GROUP)


def read_output(folder: Path | str, name: str = "pairs") -> pl.DataFrame:
    """`pairs`, `rejects`, `changes` or `doubtful` of a finished folder."""
    path = Path(folder) / f"{name}.parquet"
    if path.name not in read_manifest(Path(folder))["outputs"]:
        raise InputError(f"{folder}: has no {path.name}; corpus-forge build writes it")
    try:
        return pl.read_parquet(path.read_bytes())
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path}: damaged; run corpus-forge build again") from error
