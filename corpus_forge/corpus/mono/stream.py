"""Refined batches -> shards, rejects and changes, with only a few batches in memory at a time."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow.parquet as pq

from corpus_forge.corpus.holdout import Holdout
from corpus_forge.corpus.mono.census import Census, count
from corpus_forge.corpus.mono.duplicates import Duplicates
from corpus_forge.corpus.mono.refine import Refined, rejected
from corpus_forge.corpus.mono.shards import SCRIPTS, ShardWriter
from corpus_forge.corpus.tables import CHANGES, REJECTS
from corpus_forge.store.executors import Executor

_ROWS_IN_GROUP = 100_000


class _TableWriter:
    """A Parquet table too long to hold."""

    def __init__(self, path: Path, schema: pl.Schema, first: pl.DataFrame | None) -> None:
        self._waiting = pl.DataFrame(schema=schema) if first is None else first
        self._writer = pq.ParquetWriter(path, self._waiting.to_arrow().schema, compression="zstd", store_schema=False)

    def add(self, rows: pl.DataFrame) -> None:
        self._waiting = pl.concat([self._waiting, rows])
        if len(self._waiting) >= _ROWS_IN_GROUP:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        self._writer.write_table(self._waiting.rechunk().to_arrow())
        self._waiting = self._waiting.clear()


def write_corpus(
    batches: Iterable[Refined],
    holdout: Holdout,
    folder: Path,
    executor: Executor,
    text: bool = False,
    earlier: Mapping[str, pl.DataFrame] = {},
) -> dict[str, Any]:
    """Writes mono/, and the rejects and changes after any `earlier` rows. Returns counts, statistics and problems."""
    shards, duplicates, census = ShardWriter(folder / "mono", text), Duplicates(), Census()
    counts, reasons, problems = Counter[str](), Counter[tuple[str, str]](), list[str]()
    waiting: deque[tuple[Refined, pl.DataFrame]] = deque()

    def new_sentences() -> Iterator[pl.DataFrame]:
        for batch in batches:
            sentences = pl.read_parquet(batch.sentences)
            sentences = sentences.with_columns(duplicates.reasons(sentences))
            waiting.append((batch, sentences))
            yield sentences.filter(pl.col("reason").is_null()).select(SCRIPTS)

    with (
        closing(_TableWriter(folder / "rejects.parquet", REJECTS, earlier.get("rejects"))) as rejects,
        closing(_TableWriter(folder / "changes.parquet", CHANGES, earlier.get("changes"))) as changes,
    ):
        for counted in executor.map(partial(count, holdout=holdout), new_sentences(), ""):
            batch, sentences = waiting.popleft()
            new = sentences.filter(pl.col("reason").is_null())
            held = new.filter(counted.held).with_columns(reason=pl.lit("copy of valid or test"))
            repeated = sentences.drop_nulls("reason")
            left_out = [pl.read_parquet(batch.rejects), rejected(repeated, "duplicate"), rejected(held, "holdout")]
            rejects.add(all_left_out := pl.concat(left_out))
            changes.add(changed := pl.read_parquet(batch.changes))
            shards.add(new.filter(~counted.held))
            census.add(counted)
            counts.update(read=batch.read, changes=len(changed))
            reasons.update({row[:2]: row[2] for row in all_left_out.group_by("stage", "reason").len().rows()})
            problems += batch.problems
    shards.flush()
    return {
        "counts": {
            "read": counts["read"],
            "kept": census.sentences,
            "changes": counts["changes"],
            "shards": shards.shards,
        },
        "statistics": census.statistics(),
        "rejects": [
            {"stage": stage, "reason": reason, "count": number}
            for (stage, reason), number in sorted(reasons.items(), key=lambda item: (-item[1], item[0]))
            if stage != "read"
        ],
        "problems": problems,
    }
