"""Tables of OCR confusions: the shipped one, with a user's laid over it."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import Row, read_shipped, read_table

COLUMNS = ("seen", "meant", "one_in")
LONGEST_SIDE = 3

_NAMES = {"nothing": "", "space": " "}
_LETTERS = re.compile(rf"\S{{1,{LONGEST_SIDE}}}")
_RAREST = 10**9


class Confusion(NamedTuple):
    """OCR writes `seen` for one in so many of the times that `meant` is printed."""

    seen: str
    meant: str
    one_in: int

    def cells(self) -> list[str]:
        names = {letters: name for name, letters in _NAMES.items()}
        return [names.get(self.seen, self.seen), names.get(self.meant, self.meant), str(self.one_in)]


def load_confusions(tables: Sequence[Path | str] = ()) -> tuple[Confusion, ...]:
    """The shipped table with a user's laid over it. `one_in` 0 takes a confusion out."""
    own = [_parsed(row, Path(path)) for path in tables for row in read_table(Path(path), COLUMNS, header=False)]
    if not own:
        return _shipped()
    return tuple(row for row in {row[:2]: row for row in [*_shipped(), *own]}.values() if row.one_in)


@cache
def _shipped() -> tuple[Confusion, ...]:
    path = shipped("lexicons") / "confusions.tsv"
    return tuple(_parsed(row, path) for row in read_shipped(path))


def _parsed(row: Row, path: Path) -> Confusion:
    def fault(cause: str) -> InputError:
        return InputError(f"{path}, line {row.line}: {cause}")

    sides = []
    for column in COLUMNS[:2]:
        cell = row.cells[column]
        name = cell.replace("İ", "i").lower()
        if name not in _NAMES and not _LETTERS.fullmatch(cell):
            raise fault(f"{column} is {cell!r}; it must be one to three characters, `nothing` or `space`")
        sides.append(_NAMES.get(name, cell))
    seen, meant = sides
    if seen == meant or (" " in sides and "" not in sides):
        raise fault("seen and meant must differ, and `space` goes only with `nothing`")
    number = re.fullmatch(r"(\d{1,3}(?:[., \xa0]\d{3})+|\d{1,9})(?:[.,]0{1,2})?", row.cells["one_in"])
    if not number:
        raise fault(f"one_in is {row.cells['one_in']!r}; it must be a whole number such as 500")
    return Confusion(seen, meant, min(int(re.sub(r"\D", "", number[1])), _RAREST))
