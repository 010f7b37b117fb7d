"""Reading a corpus that was made elsewhere, as a table of pairs and a table of its files."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import polars as pl

from corpus_forge.corpus.manifest import SIDES, SPLITS
from corpus_forge.errors import InputError
from corpus_forge.store.hashes import hash_file
from corpus_forge.text.files import LARGEST_TEXT_FILE, files_under, read_text
from corpus_forge.text.script import ARABIC_SCRIPT
from corpus_forge.text.tables import WORKBOOKS, read_table

_TABLES = (".tsv", ".csv", *WORKBOOKS)
_SPLIT_NAMES = {**{split: split for split in SPLITS}, "dev": "valid", "val": "valid", "validation": "valid"}
_NAME_PARTS = re.compile(r"[._\- ]+")
_ROWS_TO_TELL_A_SCRIPT = 100


class Corpus(NamedTuple):
    pairs: pl.DataFrame
    files: pl.DataFrame
    hashes: dict[str, str]


class _Part(NamedTuple):
    """The rows of one table, or of one set of line-parallel files. `faults` has a count of lines for each file."""

    pairs: pl.DataFrame
    faults: dict[Path, str | None]


def read_corpus(path: Path | None, sides: Mapping[str, Path], columns: Sequence[str]) -> Corpus:
    """`path` is a table or a folder; or else `sides` has a file of lines for two or three sides."""
    if unknown := [name for name in columns if name not in (*SIDES, "split", "-")]:
        raise InputError(f"unknown column {unknown[0]}; use {', '.join(SIDES)}, split, or - for one to pass over")
    if path is None:
        parts = [_lines(sides, "train")]
    else:
        parts = _folder(path, columns) if path.is_dir() else [_table(path, columns, "train")]
    if len({frozenset(part.pairs.columns) & set(SIDES) for part in parts}) > 1:
        raise InputError(f"{path}: its splits do not all have the same sides")
    pairs = pl.concat([part.pairs for part in parts], how="diagonal")
    faults = {file: fault for part in parts for file, fault in part.faults.items()}
    if pairs.is_empty():
        raise InputError(f"{next(iter(faults))}: holds no sentences")
    names = _names(list(faults))
    pairs = pairs.with_columns(pl.selectors.ends_with("source").replace({str(file): names[file] for file in names}))
    rows = [(names[file], fault, _table_form(file)) for file, fault in faults.items()]
    files = pl.DataFrame(rows, dict.fromkeys(("source", "line_count_fault", "form_fault"), pl.String), orient="row")
    return Corpus(pairs, files, {name: hash_file(file) for file, name in names.items()})


def _names(files: Sequence[Path]) -> dict[Path, str]:
    are_distinct = len({file.name for file in files}) == len(files)
    return {file: file.name if are_distinct else f"{file.parent.name}/{file.name}" for file in files}


def _folder(folder: Path, columns: Sequence[str]) -> list[_Part]:
    """A file's name tells its split, and its side unless it is a table: `train.old`, `modern_dev.txt`, `test.tsv`."""
    found: dict[str, dict[str, Path]] = {}
    for file in files_under(folder):
        words = _NAME_PARTS.split(file.name.lower())
        split = next((_SPLIT_NAMES[word] for word in words if word in _SPLIT_NAMES), None)
        sides = [side for side in SIDES if side in words]
        kind = "table" if file.suffix.lower() in _TABLES and split else sides[0] if len(sides) == 1 else None
        if kind and (first := found.setdefault(split or "train", {}).setdefault(kind, file)) != file:
            raise InputError(f"{folder}: {first.name} and {file.name} would be the same part; keep one of them there")
    if not found:
        raise InputError(
            f"{folder}: has no manifest.json, and no files named like train.old, train.modern or train.tsv"
        )
    return [
        _table(files["table"], columns, split) if set(files) == {"table"} else _lines(files, split)
        for split in SPLITS
        if (files := found.get(split))
    ]


def _lines(files: Mapping[str, Path], split: str) -> _Part:
    if len(files) < 2 or "table" in files:
        raise InputError(f"{next(iter(files.values()))}: needs a file of lines for two or three of {', '.join(SIDES)}")
    if len(set(files.values())) < len(files):
        raise InputError(f"{next(iter(files.values()))}: one file is given for two sides")
    texts = {side: _as_it_is(files[side]) for side in SIDES if side in files}
    lines = {side: re.split("\r?\n", text.rstrip("\r\n")) if text.strip() else [] for side, text in texts.items()}
    most = max(lines, key=lambda side: len(lines[side]))
    size = len(lines[most])
    pairs = pl.DataFrame(
        {side: own + [""] * (size - len(own)) for side, own in lines.items()}, dict.fromkeys(lines, pl.String)
    )
    for side in lines:
        places = {f"{side}_source": pl.lit(str(files[side])), f"{side}_line": pl.int_range(1, size + 1)}
        pairs = pairs.with_columns(**places, split=pl.lit(split))
    counts = {side: f"has {len(own):,} lines, and {files[most].name} has {size:,}" for side, own in lines.items()}
    return _Part(pairs, {files[side]: counts[side] if len(own) < size else None for side, own in lines.items()})


def _as_it_is(path: Path) -> str:
    """UTF-8 is not tidied here, as it would be for other commands: a trainer will read it as it stands."""
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.stat().st_size <= LARGEST_TEXT_FILE else ""
    except UnicodeDecodeError:
        text = ""
    return text if "\n" in text and text.count("\0") < 2 else read_text(path)


def _table_form(path: Path) -> str | None:
    """The table reader composes letters, which hides this fault from the rules on rows."""
    if path.suffix.lower() not in (".tsv", ".csv") or unicodedata.is_normalized("NFC", text := _as_it_is(path)):
        return None
    first = next(at for at, line in enumerate(text.split("\n"), 1) if not unicodedata.is_normalized("NFC", line))
    return f"is not in NFC from line {first:,}"


def _table(path: Path, columns: Sequence[str], split: str) -> _Part:
    rows = _rows(path, columns)
    if not rows:
        raise InputError(f"{path}: holds no sentences")
    sides = [side for side in SIDES if side in rows[0][1]]
    if len(sides) < 2:
        raise InputError(f"{path}: needs a column of sentences for two or three of {', '.join(SIDES)}; see --columns")
    splits = []
    for line, cells in rows:
        if (name := (cells.get("split") or split).lower().replace("\u0307", "")) not in _SPLIT_NAMES:
            raise InputError(f"{path}, line {line}: unknown split {cells['split']}; use {', '.join(SPLITS)}")
        splits.append(_SPLIT_NAMES[name])
    texts = {side: [cells[side] for _, cells in rows] for side in sides}
    pairs = pl.DataFrame({**texts, "split": splits, "line": [line for line, _ in rows]})
    return _Part(pairs.with_columns(source=pl.lit(str(path))), {path: None})


def _rows(path: Path, columns: Sequence[str]) -> Sequence[tuple[int, dict[str, str]]]:
    if columns:
        names = [f"column{at}" if name == "-" else name for at, name in enumerate(columns)]
        return read_table(path, names, header=False)
    for sides in (SIDES, *combinations(SIDES, 2)):
        try:
            return read_table(path, sides, ["split"])
        except InputError as error:
            if "no header row" not in str(error):
                raise
    return _by_script(path)


def _by_script(path: Path) -> Sequence[tuple[int, dict[str, str]]]:
    """With no header, a column in Arabic script is the Ottoman; of two in Latin letters, the old comes first."""
    try:
        rows = read_table(path, ["0", "1"], ["2", "3"], header=False)
    except InputError as error:
        raise InputError(
            f"{path}: not a table of pairs; for files of lines use --old, --modern or --ottoman"
        ) from error
    top = rows[:_ROWS_TO_TELL_A_SCRIPT]
    texts = [name for name in "0123" if 2 * sum(any(map(str.isalpha, cells[name])) for _, cells in top) > len(top)]
    arabic = [name for name in texts if 2 * sum(bool(ARABIC_SCRIPT.search(cells[name])) for _, cells in top) > len(top)]
    latin = [name for name in texts if name not in arabic]
    if len(latin) != 2 or len(arabic) > 1:
        raise InputError(f"{path}: has no header that names its sides; give them in order, as --columns ottoman,modern")
    sides = {"old": latin[0], "modern": latin[1]} | dict(zip(["ottoman"], arabic, strict=False))
    return [(line, {side: cells[name] for side, name in sides.items()}) for line, cells in rows]
