"""The work on one batch that needs no other: cleanup, sentences, filters and the Ottomanizer."""

import io
import json
import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import polars as pl

from corpus_forge.cleanup.clean import Cleaned, clean
from corpus_forge.cleanup.filters import judge, scores
from corpus_forge.cleanup.filters_settings import FilterSettings
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.corpus.mono.duplicates import fingerprints
from corpus_forge.corpus.mono.settings import MonoSettings
from corpus_forge.corpus.mono.shards import SHARD
from corpus_forge.corpus.mono.sources import Piece, problem, text_pieces
from corpus_forge.corpus.tables import CHANGES, REJECTS
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.ottoman.ottomanizer import ottomanizer_for
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor
from corpus_forge.store.garbage import without_garbage_collection
from corpus_forge.text.files import decode
from corpus_forge.text.records import Change, Passage, Reject, place
from corpus_forge.text.sentences import split_passages

Record = TypeVar("Record", Passage, Reject, Change)

SIDE = "mono"

_PLACE = {name: SHARD[name] for name in ("source", "page", "line")}
# The analyser fills its tables as it goes, and a Dask worker may have several threads.
_ONE_AT_A_TIME = threading.Lock()


class Refined(NamedTuple):
    """The tables are Parquet, as they travel and as they are cached. `read` counts sentences before the filters."""

    sentences: bytes
    rejects: bytes
    changes: bytes
    problems: list[str]
    read: int


class Texts:
    """The cleaned paragraphs of a batch, and what happened on the way."""

    def __init__(self) -> None:
        self.paragraphs: list[Passage] = []
        self.rejects: list[Reject] = []
        self.changes: list[Change] = []
        self.problems: list[str] = []

    def report(self, source: str, message: str) -> None:
        self.problems.append(message)
        self.rejects.append(Reject("", "read", message, source))


@dataclass(frozen=True)
class Refiner:
    """`lexicon` is the digest of the analyser where the run began, which a worker's own must equal."""

    analyser: Analyser
    lexicon: str
    ocr: OcrSettings
    cleanup: CleanupSettings
    filters: FilterSettings
    ottoman: OttomanSettings
    mono: MonoSettings
    cache: Cache

    def __call__(self, batch: Sequence[Piece]) -> Refined:
        with _ONE_AT_A_TIME:
            return self.refine(batch, Executor())

    @without_garbage_collection()
    def refine(self, batch: Sequence[Piece], executor: Executor) -> Refined:
        """`executor` reads the pages of scans."""
        if self.analyser.digest != self.lexicon:
            raise InputError("a worker has another lexicon or version of corpus-forge; install the same everywhere")
        texts = Texts()
        for piece in batch:
            for document in _records(piece, self.mono.field) if piece.kind == "records" else [piece]:
                self._clean(document, texts, executor)
        read = _frame(split_passages(texts.paragraphs), {"latin": pl.String(), **_PLACE})
        sentences, filtered = self._filtered(read)
        sentences = sentences.hstack(fingerprints(sentences["latin"], self.mono.near_duplicates))
        rejects = _frame(texts.rejects, {name: REJECTS[name] for name in Reject._fields})
        changes = _frame(texts.changes, {name: CHANGES[name] for name in Change._fields})
        rejects = pl.concat([as_table(rejects, REJECTS), filtered])
        changes = as_table(changes, CHANGES)
        return Refined(_parquet(sentences), _parquet(rejects), _parquet(changes), texts.problems, len(read))

    def _clean(self, piece: Piece, texts: Texts, executor: Executor) -> None:
        try:
            if piece.kind == "problem":
                raise InputError(piece.data.decode())
            if piece.kind == "scan":
                cleaned = self._scanned(piece, texts, executor)
            else:
                is_start = piece.page <= 1 and piece.line == 1
                text = decode(piece.data, piece.source if is_start else place(piece.source, piece.page, piece.line))
                cleaned = clean(text, self.analyser, self.cleanup, piece.source)
        except InputError as error:
            texts.report(piece.source, str(error))
            return
        texts.paragraphs += _placed(cleaned.paragraphs, piece)
        texts.rejects += _placed(cleaned.rejects, piece)
        texts.changes += _placed(cleaned.changes, piece)

    def _scanned(self, piece: Piece, texts: Texts, executor: Executor) -> Cleaned:
        from corpus_forge.ocr.read import clean_document, read_document

        path = Path(os.fsdecode(piece.data))
        try:
            document = read_document(path, self.analyser, self.ocr, self.cache, executor)
        except (InputError, OSError) as error:
            raise InputError(str(error).replace(str(path), piece.source)) from error
        for message in document.problems:
            texts.report(piece.source, piece.source + message.removeprefix(path.name))
        return clean_document(document, self.analyser, self.cleanup, piece.source)

    def _filtered(self, read: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Only what passes the other filters is spelled, which tells how much of it had to be guessed."""
        read = read.with_row_index().hstack(judge(scores(read["latin"]), self.filters))
        passed = read.filter(pl.col("reason").is_null()).drop("reason", "score")
        lines = map(ottomanizer_for(self.analyser, self.ottoman).line, passed["latin"].to_list())
        spelled = _frame(list(lines), {name: SHARD[name] for name in ("ottoman", "guessed")})
        passed = passed.hstack(spelled).hstack(judge(spelled, self.filters))
        failed = "^$" if self.ottoman.unknown == "keep" else r"^$|[\p{L}--[\u{600}-\u{6ff}]]"
        unspelled = pl.when(pl.col("ottoman").str.contains(failed)).then(pl.lit("unknown word"))
        passed = passed.with_columns(pl.col("guessed").round(4), reason=pl.coalesce("reason", unspelled))
        rejects = pl.concat([read, passed.select(read.columns)]).drop_nulls("reason").sort("index")
        return passed.filter(pl.col("reason").is_null()).select(list(SHARD)), rejected(rejects, "filter")


def rejected(sentences: pl.DataFrame, stage: str) -> pl.DataFrame:
    """Rows of the rejects table, from sentences that have a `reason`."""
    return as_table(sentences.rename({"latin": "text"}).with_columns(stage=pl.lit(stage)), REJECTS)


def as_table(rows: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    missing = {name: pl.lit(None, kind) for name, kind in schema.items() if name not in rows.columns}
    return rows.with_columns(**missing | {"side": pl.lit(SIDE)}).select(list(schema))


def _records(piece: Piece, field: str) -> Iterator[Piece]:
    """Each line of JSONL is a document. Bad lines make one problem for the piece."""
    bad = []
    for number, line in enumerate(piece.data.splitlines(), piece.line):
        try:
            text = (json.loads(decode(line, piece.source), strict=False)[field] or "") if line.strip() else ""
            yield from text_pieces(f"{piece.source}:{number}", io.BytesIO(text.encode(errors="replace")))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError):
            bad.append(number)
    if bad:
        others = f", like {len(bad) - 1:,} more up to line {bad[-1]}" * (len(bad) > 1)
        cause = f"not a JSON object with text under {field!r} (see --field); skipped{others}"
        yield problem(piece.source, f"{place(piece.source, 0, bad[0])}: {cause}")


def _placed(records: list[Record], piece: Piece) -> list[Record]:
    """From places in a piece to places in its file."""
    if piece.line == 1 and not piece.page:
        return records
    return [
        record._replace(page=record.page + piece.page - 1)
        if record.page > 1
        else record._replace(page=piece.page, line=record.line + piece.line - 1)
        for record in records
    ]


def _frame(rows: Sequence[tuple[object, ...]], schema: dict[str, pl.DataType]) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(schema, zip(*rows, strict=True), strict=False)) or None, schema)


def _parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="lz4", statistics=False)
    return buffer.getvalue()
