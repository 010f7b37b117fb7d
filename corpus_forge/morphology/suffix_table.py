"""Suffix-table files: the suffixes, and the order in which they may follow each other."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.text.files import shipped
from corpus_forge.text.script import ottoman_problem, standard_letters
from corpus_forge.text.tables import Row, read_shipped, read_table

REQUIRED = ("name", "latin", "follows", "gives", "ottoman")
OPTIONAL = ("front", "rounded", "after", "cost")

_TEMPLATE = re.compile(r"(\([ynsşI]\))?[a-zçğıöşüAEIDC]*[a-zçğıöşüAEIDCK]")
_DEFAULT_COST = 2.5


class Suffix(NamedTuple):
    name: str
    latin: str
    follows: tuple[str, ...]
    gives: str
    ottoman: str
    front: str
    rounded: str
    after: tuple[str, ...]
    cost: float


class State(NamedTuple):
    also: tuple[str, ...]
    final: bool


@cache
def states() -> dict[str, State]:
    rows = read_shipped(shipped("suffix_tables") / "order.tsv")
    return {cells["state"]: State(tuple(cells["also"].split()), cells["final"] == "yes") for _, cells in rows}


def shipped_file() -> Path:
    return shipped("suffix_tables") / "suffixes.tsv"


def read_rows(path: Path) -> list[Row]:
    return read_table(path, REQUIRED, OPTIONAL)


def parse_suffix(cells: dict[str, str]) -> Suffix:
    """Raises ValueError with the cause."""
    latin, follows, gives = cells["latin"].lstrip("-"), tuple(cells["follows"].lower().split()), cells["gives"].lower()
    if not _TEMPLATE.fullmatch(latin):
        raise ValueError(f"{latin!r} is not a suffix such as lAr, (y)AcAK or hane")
    for state in (*(follows or [""]), gives):
        if state not in states():
            raise ValueError(f"unknown state {state!r}; use one of {', '.join(states())}")
    ottoman, front, rounded = (standard_letters(cells[column]) for column in ("ottoman", "front", "rounded"))
    for spelling in (ottoman, *filter(None, (front, rounded))):
        if problem := ottoman_problem(spelling):
            raise ValueError(f"the Ottoman spelling of -{latin} {problem}")
    if not re.fullmatch(r"(\d([.,]\d+)?)?", cells["cost"]):
        raise ValueError(f"the cost {cells['cost']!r} is not a number from 0 to 9.9")
    cost = float(cells["cost"].replace(",", ".") or _DEFAULT_COST)
    return Suffix(cells["name"], latin, follows, gives, ottoman, front, rounded, tuple(cells["after"].split()), cost)


def load_suffixes(tables: Sequence[Path] = ()) -> list[Suffix]:
    """The shipped suffixes; a later table's row replaces those with the same name and Latin form."""
    suffixes = _parsed(shipped_file(), read_shipped(shipped_file()))
    for path in tables:
        new = _parsed(path, read_rows(path))
        replaced = {(suffix.name, suffix.latin) for suffix in new}
        suffixes = [*new, *(suffix for suffix in suffixes if (suffix.name, suffix.latin) not in replaced)]
    return suffixes


def _parsed(path: Path, rows: list[Row]) -> list[Suffix]:
    suffixes = []
    for row in rows:
        try:
            suffixes.append(parse_suffix(row.cells))
        except ValueError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from error
    return suffixes
