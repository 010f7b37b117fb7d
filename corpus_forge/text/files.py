"""Reading text files as people save them, and finding the data that ships with the package."""

import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.resources import files
from pathlib import Path

from corpus_forge.errors import InputError

LARGEST_TEXT_FILE = 500_000_000

_BLOCK = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "cp1254"]
_OTHER_LINE_END = re.compile("\r\n?|[\x0b\x85\u2028\u2029]")


def shipped(folder: str) -> Path:
    """One of the data folders: `lexicons`, `suffix_tables`, `pipelines` or `validation`."""
    return Path(str(files(f"corpus_forge.{folder}")))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1254 as composed text whose lines end in `\\n`. Form feeds, which end pages, stay."""
    from charset_normalizer import from_bytes

    # The library is asked which encodings fit, not which looks tidiest: OCR text and two-script tables never do.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name}: not a text file in UTF-8, UTF-16 (with its byte order mark) or Windows-1254")
    return unicodedata.normalize("NFC", _OTHER_LINE_END.sub("\n", text).replace("\xa0", " "))


def read_text(path: Path | None) -> str:
    """A whole file, or standard input for None."""
    name = "standard input" if path is None else str(path)
    data, size = bytearray(), 0 if path is None else path.stat().st_size
    with nullcontext(sys.stdin.buffer) if path is None else path.open("rb") as stream:
        while max(size, len(data)) <= LARGEST_TEXT_FILE:  # A pipe's size shows only as it is read.
            if not (block := stream.read(_BLOCK)):
                return decode(bytes(data), name)
            data += block
    raise InputError(f"{name}: larger than {LARGEST_TEXT_FILE // 10**6} MB; split it, or use `corpus-forge mono`")


def read_lines(path: Path | None) -> list[str]:
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def as_paths(paths: Sequence[Path | str] | Path) -> tuple[Path, ...]:
    """Several paths, or one where a caller left out the list."""
    return (Path(paths),) if isinstance(paths, Path | str) else tuple(map(Path, paths))


def files_under(path: Path) -> list[Path]:
    """The path itself, or a folder's visible files in reading order: `page2` comes before `page10`."""
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.is_file() and not _is_hidden(file.relative_to(path)))
    return sorted(found, key=_reading_order)


def source_name(file: Path, given: Path) -> str:
    """A file's name in tables and manifests: its path within the folder that the user gave, wherever that lies."""
    name = file.absolute().name if file == given else file.relative_to(given).as_posix()
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _is_hidden(path: Path) -> bool:
    return path.name in ("Thumbs.db", "desktop.ini") or any(part.startswith((".", "~$")) for part in path.parts)


def _reading_order(path: Path) -> tuple[str, str]:
    name = path.as_posix()
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold()), name
