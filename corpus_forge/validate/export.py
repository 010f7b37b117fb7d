"""Exporting a corpus, which must have passed validation as it stands."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from corpus_forge.corpus.export import Selection, write_dataset, write_file
from corpus_forge.corpus.manifest import SIDES, SPLITS
from corpus_forge.errors import InputError
from corpus_forge.store.hashes import hash_file, hash_input
from corpus_forge.validate.verdict import require_valid, stored_verdict

FORMATS = ("tmx", "jsonl", "xlsx", "hf")

_OTHER_NAMES = {"spreadsheet": "xlsx", "excel": "xlsx", "huggingface": "hf"}


def export(
    folder: Path | str,
    out: Path | str | BinaryIO,
    format: str = "",
    *,
    splits: Sequence[str] = SPLITS,
    sides: Sequence[str] = SIDES,
    mono: bool = False,
) -> int:
    """Returns the number of rows. `out` is a new file, a new folder for `hf`, or an open binary file.

    Without `format`, the name of `out` tells it. With `mono`, the monolingual sentences go in place of the pairs.
    """
    folder, out = Path(folder), Path(out) if isinstance(out, str) else out
    format = format_named(format or (out.suffix[1:] if isinstance(out, Path) else ""))
    manifest, verdict = require_valid(folder), stored_verdict(folder)
    assert verdict
    if mono and "mono" not in manifest:
        raise InputError(f"{folder}: has no monolingual corpus")
    selection = Selection(splits, sides, mono or "statistics" not in manifest)
    if not isinstance(out, Path):
        if format == "hf":
            raise InputError("hf is a folder; give it a name")
        return write_file(folder, format, selection, out)
    if format == "xlsx" and out.suffix.lower() != ".xlsx":
        raise InputError(f"{out}: the sheet is an Excel workbook; give it a name that ends in .xlsx")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".corpus-forge-", dir=out.parent) as scratch:
        partial = Path(scratch) / "export"
        if format == "hf":
            partial.mkdir()
            rows = write_dataset(folder, manifest, verdict.summary, selection, partial)
        else:
            with partial.open("wb") as file:
                rows = write_file(folder, format, selection, file)
        _move(partial, out)
    return rows


def format_named(name: str) -> str:
    format = _OTHER_NAMES.get(name.lower(), name.lower())
    if format not in FORMATS:
        raise InputError(f"{f'unknown format {name}' if name else 'no format given'}; use --format {'|'.join(FORMATS)}")
    return format


def _move(partial: Path, out: Path) -> None:
    """The same export may be asked for twice. Anything else of that name may be the user's work."""
    if not out.exists():
        partial.rename(out)
    elif partial.is_dir() and out.is_dir() and not hash_input(out):
        for entry in list(partial.iterdir()):  # Hidden files, such as those of a fresh clone, stay.
            entry.rename(out / entry.name)
    elif _contents(partial) != _contents(out):
        raise InputError(f"{out}: exists, and may hold your work; remove it, or choose another name")


def _contents(path: Path) -> object:
    return hash_input(path) if path.is_dir() else path.is_file() and hash_file(path)
