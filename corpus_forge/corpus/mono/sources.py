"""Files of any size and kind -> batches of about equal size, which do not depend on who will work on them."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.ocr.formats import SCAN_SUFFIXES
from corpus_forge.store.hashes import hash_file
from corpus_forge.text.files import files_under, source_name

PIECE = 2_000_000
"""Bytes in a batch. A document of up to twice this is cleaned whole; a longer one, in pieces of at most this size."""

LONGEST_RECORD = 100_000_000

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd", ".zstd": "zstd"}
_RECORDS = (".jsonl", ".ndjson")
_LEAST_WEIGHT = 1_000
_PARQUET_ROWS = 256
# From best to worst: the end of a page, paragraph, sentence and line, line, sentence, word, or character.
_CUTS = [
    re.compile(b"(?s:.*)" + cut)
    for cut in (
        rb"[.!?]\s*\f",
        rb"\f",
        rb"[.!?]\r?\n\r?\n",
        rb"[.!?]\r?\n",
        rb"\n",
        rb"\r(?=.)",
        rb"[.!?] ",
        rb" ",
        rb"(?=[^\x80-\xbf])",
    )
]


class Source(NamedTuple):
    name: str
    path: Path
    digest: str

    @property
    def is_scan(self) -> bool:
        return self.path.suffix.lower() in SCAN_SUFFIXES


class Piece(NamedTuple):
    """Undecoded `text`, or lines of `records`, from this `page` and `line` on; or the path of a `scan`.

    For a `problem`, `data` says what went wrong.
    """

    kind: Literal["text", "records", "scan", "problem"]
    source: str
    data: bytes
    page: int = 0
    line: int = 1


def list_sources(paths: Sequence[Path]) -> list[Source]:
    """Each file once. Among several paths, names begin with their folder; a repeated name is numbered."""
    sources, taken, uses = [], set(), Counter[str]()
    for given in paths:
        if not (given.is_file() or given.is_dir()):
            raise InputError(f"{given}: no such file or folder")
        root = given.resolve()
        for file in files_under(given):
            if (same := root / file.relative_to(given)) not in taken:
                taken.add(same)
                name = source_name(same, root.parent) if len(paths) > 1 and file != given else source_name(file, given)
                uses[name] += 1
                sources.append(Source(name if uses[name] == 1 else f"{name} ({uses[name]})", file, _digest(file)))
    return sources


def read_pieces(source: Source, field: str) -> Iterator[Piece]:
    """Of a file that is no scan. What can be read of a broken file is followed by its problem."""
    import pyarrow as pa

    last = None
    try:
        for last in _pieces(source, field):
            yield last
    except (OSError, UnicodeError, pa.ArrowException, InputError) as error:
        cause = getattr(error, "strerror", None) or str(error).splitlines()[0]
        yield problem(source.name, f"{source.name}: {'read only in part' if last else 'skipped'}: {cause}")


def problem(source: str, message: str) -> Piece:
    return Piece("problem", source, message.encode(errors="replace"))


def batched(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """A scan takes as long as a great deal of text, so it ends its batch."""
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece)
        size += max(len(piece.data), _LEAST_WEIGHT)
        if size >= PIECE // 2 or piece.kind == "scan":
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def text_pieces(source: str, stream: BinaryIO) -> Iterator[Piece]:
    page, line = 0, 1
    for data in _cut(stream):
        breaks = data.count(b"\f")
        page = page or min(breaks, 1)
        yield Piece("text", source, data, page, line)
        if breaks:
            page, line, data = page + breaks, 1, data.rpartition(b"\f")[2]
        line += data.count(b"\n") or data.count(b"\r")


def _digest(file: Path) -> str:
    try:
        return hash_file(file)
    except OSError:
        return "unreadable"


def _pieces(source: Source, field: str) -> Iterator[Piece]:
    import pyarrow as pa

    name = Path(source.path.name.lower())
    compression = _COMPRESSIONS.get(name.suffix)
    with source.path.open("rb") as file:
        if name.suffix == ".parquet":
            yield from _parquet_pieces(source.name, file, field)
            return
        stream = _as_utf8(io.BufferedReader(pa.CompressedInputStream(file, compression)) if compression else file)
        if not (name.stem if compression else name.name).endswith(_RECORDS):
            yield from text_pieces(source.name, stream)
            return
        line = 1
        while data := stream.read(PIECE // 2) + stream.readline(LONGEST_RECORD):
            if len(data) >= LONGEST_RECORD:
                raise InputError(f"a record is longer than {LONGEST_RECORD // 10**6} MB")
            yield Piece("records", source.name, data, 0, line)
            line += data.count(b"\n")


def _as_utf8(stream: io.BufferedReader) -> BinaryIO:
    """Only UTF-16 cannot be cut at the bytes of a line end."""
    import pyarrow as pa

    if stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.BufferedReader(pa.transcoding_input_stream(pa.PythonFile(stream, "r"), "utf_16", "utf_8"))
    return stream


def _cut(stream: BinaryIO) -> Iterator[bytes]:
    rest, longest = b"", 2 * PIECE
    while len(rest := rest + stream.read(max(longest + 1 - len(rest), 0))) > longest:
        longest = PIECE  # A long last piece would leave the other workers waiting.
        ends = (match.end() for cut in _CUTS if (match := cut.match(rest, PIECE * 3 // 4, PIECE)))
        end = next(ends, PIECE)
        yield rest[:end]
        rest = rest[end:]
    yield rest


def _parquet_pieces(source: str, file: BinaryIO, field: str) -> Iterator[Piece]:
    import pyarrow.parquet as pq

    table = pq.ParquetFile(file, buffer_size=PIECE, pre_buffer=False)
    if field not in table.schema_arrow.names:
        raise InputError(f"has no column {field!r}, only {', '.join(table.schema_arrow.names)}; name one with --field")
    batches = table.iter_batches(_PARQUET_ROWS, columns=[field], use_threads=False)
    for row, text in enumerate((text for batch in batches for text in batch[field].to_pylist()), 1):
        if isinstance(text, str | bytes):
            yield from text_pieces(f"{source}:{row}", io.BytesIO(text.encode() if isinstance(text, str) else text))
        elif text is not None:
            raise InputError(f"the column {field!r} does not hold text; name another with --field")
