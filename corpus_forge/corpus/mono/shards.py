"""The shards of a monolingual corpus, Latin and Ottoman side by side."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from corpus_forge.corpus.manifest import read_manifest
from corpus_forge.corpus.tables import write_table
from corpus_forge.errors import InputError

SCRIPTS = ("latin", "ottoman")
SHARD = pl.Schema(
    {
        "latin": pl.String(),
        "ottoman": pl.String(),
        "guessed": pl.Float64(),
        "source": pl.String(),
        "page": pl.Int32(),
        "line": pl.Int32(),
    }
)

_ROWS_IN_SHARD = 100_000


def shard_paths(folder: Path | str) -> list[Path]:
    """In order; none if the folder has no monolingual part."""
    outputs = read_manifest(Path(folder))["outputs"]
    return [Path(folder) / name for name in outputs if name.startswith("mono/part-")]


def read_shards(folder: Path | str, columns: Sequence[str] = tuple(SHARD)) -> Iterator[pl.DataFrame]:
    """One shard in memory at a time."""
    for path in shard_paths(folder):
        try:
            yield pl.read_parquet(path.read_bytes(), columns=list(columns))
        except pl.exceptions.PolarsError as error:
            raise InputError(f"{path}: damaged; build the corpus again") from error


class ShardWriter:
    """Fills `folder` with shards of equal size and, with `text`, a file of lines for each script."""

    def __init__(self, folder: Path, text: bool) -> None:
        folder.mkdir()
        self.shards = 0
        self._folder, self._text = folder, text
        self._waiting = pl.DataFrame(schema=SHARD)

    def add(self, sentences: pl.DataFrame) -> None:
        self._waiting = pl.concat([self._waiting, sentences.select(list(SHARD))])
        while len(self._waiting) > _ROWS_IN_SHARD:
            self.flush()

    def flush(self) -> None:
        shard, self._waiting = self._waiting[:_ROWS_IN_SHARD], self._waiting[_ROWS_IN_SHARD:]
        write_table(shard, self._folder / f"part-{self.shards:05}.parquet")
        self.shards += 1
        for script in SCRIPTS if self._text else ():
            with (self._folder / f"{script}.txt").open("ab") as file:
                shard.select(script).write_csv(file, include_header=False, quote_style="never")
