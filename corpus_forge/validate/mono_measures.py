"""The `mono` table that rules are written on, a shard at a time."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import polars as pl
from numpy.typing import NDArray

from corpus_forge.corpus.holdout import Holdout
from corpus_forge.corpus.mono.shards import SCRIPTS
from corpus_forge.validate.file_measures import scan
from corpus_forge.validate.skeletons import skeletons
from corpus_forge.validate.text_faults import character_faults, not_ottoman, spelling_faults

_ROWS_IN_BUCKET = 2_000_000
_RECORD = np.dtype([("first", np.uint64), ("second", np.uint64), ("row", np.int64)])


def measure_mono(
    shards: Sequence[Path], keeps_unknown: bool, holdout: Holdout | None, scratch: Path
) -> Iterator[pl.DataFrame]:
    """`scratch` is a folder for unnamed temporary files."""
    is_repeat, first = _repeats(shards, scratch), 0
    for path in shards:
        shard = scan(path).collect().with_columns(pl.col(SCRIPTS).fill_null(""))
        measured = shard.with_columns(
            **character_faults(SCRIPTS),
            not_ottoman=not_ottoman("latin", keeps_unknown),
            incomplete=pl.any_horizontal(pl.all().is_null(), pl.col("guessed").is_nan()),
            repeat=pl.Series(is_repeat[first : first + len(shard)]),
        ).hstack(spelling_faults(shard, "latin", *(skeletons(shard[script]) for script in SCRIPTS)))
        if holdout:  # The Ottoman side is checked against the Latin, so it needs no search of its own.
            measured = measured.with_columns(held_out=pl.Series(holdout._replace(ottoman=()).copies(shard)))
        first += len(shard)
        yield measured


def _repeats(shards: Sequence[Path], scratch: Path) -> NDArray[np.bool_]:
    """Whether each sentence stood before. Their 128-bit hashes wait on disk, in buckets that each fit in memory."""
    rows = sum(scan(path).select(pl.len()).collect().item() for path in shards)
    is_repeat, first = np.zeros(rows, np.bool_), 0
    with ExitStack() as stack:
        buckets = [stack.enter_context(TemporaryFile(dir=scratch)) for _ in range(rows // _ROWS_IN_BUCKET + 1)]
        for path in shards:
            latin = scan(path).select("latin").collect()["latin"]
            records = np.empty(len(latin), _RECORD)
            records["first"], records["second"] = latin.hash(1), latin.hash(2)
            records["row"] = np.arange(first, first + len(latin))
            first += len(latin)
            numbers = records["first"] % len(buckets)
            for number, bucket in enumerate(buckets):
                bucket.write(records[numbers == number].tobytes())
        for bucket in buckets:
            bucket.seek(0)
            records = np.frombuffer(bucket.read(), _RECORD)
            records = records[np.lexsort((records["second"], records["first"]))]
            before, after = records[:-1], records[1:]
            is_repeat[after["row"][(before["first"] == after["first"]) & (before["second"] == after["second"])]] = True
    return is_repeat
