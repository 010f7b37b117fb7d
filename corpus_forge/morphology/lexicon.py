"""Lexicon files: stems and phrases, the shipped ones with a user's laid over them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.text.characters import fold, normalize
from corpus_forge.text.files import shipped
from corpus_forge.text.script import NON_JOINER, ottoman_problem, standard_letters
from corpus_forge.text.tables import Row, read_table

COLUMNS = ("latin", "ottoman", "class", "flags", "frequency")
CLASSES = (
    *("noun", "adjective", "adverb", "verb", "name", "numeral", "pronoun", "particle", "interjection"),
    *("prefix", "phrase", "pronoun-n", "copula", "before-vowel"),
)
FLAGS = (
    "soft",
    "hard",
    "drop",
    "double",
    "front",
    "ir",
    "possessed",
    "rare",
    "bare",
    "before-y",
    "auxiliary",
    "title",
    "loan",
    "irregular",
)
USER = "user"

_LATIN = re.compile(r"[^\W\d_\u0600-\u06ff]+(?:['\- ][^\W\d_\u0600-\u06ff]+)*'?")
_UNSEEN_FREQUENCY = 2.5
USER_FREQUENCY = 4.5
_LEAD = 1.0


class Stem(NamedTuple):
    """One row. `kind` is the name of its shipped file, or `user`; `frequency` is log10 of its uses in 10^9 words."""

    latin: str
    ottoman: str
    word_class: str = "noun"
    flags: tuple[str, ...] = ()
    frequency: float = _UNSEEN_FREQUENCY
    kind: str = USER

    @property
    def is_loan(self) -> bool:
        """Arabic or Persian."""
        return self.kind in ("arabic", "persian") or "loan" in self.flags


def shipped_files() -> list[Path]:
    return sorted((shipped("lexicons") / "stems").glob("*.tsv"))


def read_rows(path: Path) -> list[Row]:
    """In a sheet from `lexicon missing`, `ok` takes the guess, and a row that was not filled in is passed over."""
    rows = read_table(path, COLUMNS[:2], [*COLUMNS[2:], "guess"], header=False)
    for _, cells in rows:
        if cells["guess"] and cells["ottoman"].lower() == "ok":
            cells["ottoman"] = cells["guess"].split(" / ")[0]
    return [row for row in rows if row.cells["ottoman"] or not row.cells["guess"]]


def parse_stem(cells: dict[str, str]) -> Stem:
    """A user's row, checked. Raises ValueError with the cause."""
    latin = " ".join(normalize(cells["latin"]).split())
    ottoman = " ".join(standard_letters(unicodedata.normalize("NFKC", cells["ottoman"])).split()).strip(NON_JOINER)
    if not _LATIN.fullmatch(latin):
        raise ValueError(f"the Latin form {latin!r} is not a word in Latin letters")
    if problem := ottoman_problem(ottoman):
        raise ValueError(f"the Ottoman spelling of {latin} {problem}")
    word_class = _keyword(cells["class"]) or ("phrase" if " " in latin else "name" if latin.istitle() else "noun")
    if word_class not in CLASSES:
        raise ValueError(f"unknown class {word_class!r}; use one of {', '.join(CLASSES[:11])}")
    if (word_class == "phrase") != (" " in latin) or (" " in latin and not latin.count(" ") == ottoman.count(" ") == 1):
        raise ValueError(f"{latin}: a stem is one word, and a phrase is two words in each script")
    if word_class == "verb" and latin.endswith(("mak", "mek")) and ottoman.endswith(("مق", "مك")):
        latin, ottoman = latin[:-3], ottoman[:-2].rstrip(NON_JOINER)
        ottoman += "ه" if latin.endswith("e") and ottoman[-1] not in "هی" else ""
    flags = tuple(re.findall(r"[^\s,;]+", _keyword(cells["flags"])))
    if unknown := [flag for flag in flags if flag not in FLAGS]:
        raise ValueError(f"unknown flag {unknown[0]!r}; use {', '.join(FLAGS)}")
    if not re.fullmatch(r"([0-8]([.,]\d+)?)?", cells["frequency"]):
        raise ValueError(f"the frequency {cells['frequency']!r} is not a number from 0 to 8.9")
    return Stem(latin, ottoman, word_class, flags, float(cells["frequency"].replace(",", ".") or USER_FREQUENCY))


def read_stems(path: Path) -> list[Stem]:
    """A user's lexicon; the first bad row is refused."""
    stems = []
    for row in read_rows(path):
        try:
            stems.append(parse_stem(row.cells))
        except ValueError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from error
    return stems


def load_stems(lexicons: Sequence[Path] = ()) -> list[Stem]:
    stems = [stem for path in shipped_files() for stem in _shipped_stems(path)]
    for path in lexicons:
        stems = layered(stems, read_stems(path))
    return stems


def same_word(stem: Stem) -> tuple[str, bool, bool]:
    """What two rows share when one is another spelling of the other."""
    return fold(stem.latin).replace("-", ""), stem.word_class == "verb", stem.word_class == "name"


def replaced_by(new: Stem, readings: Iterable[Stem]) -> Stem | None:
    """Of the readings of the same word, the one that a new row replaces. A `rare` row adds a reading instead."""
    candidates = [old for old in readings if "rare" not in new.flags or old.ottoman == new.ottoman]

    def likeness(old: Stem) -> tuple[bool, bool, float]:
        return old.ottoman == new.ottoman, old.latin == new.latin, old.frequency - ("rare" in old.flags)

    return max(candidates, key=likeness, default=None)


def layered(stems: list[Stem], new_stems: list[Stem]) -> list[Stem]:
    """A row that respells a stem keeps what it does not state, so that the stem inflects as before.

    Among the readings of its word it becomes the usual one, unless it is `rare` or has a frequency.
    """
    readings: dict[tuple[str, bool, bool], list[Stem]] = {}
    for stem in stems:
        readings.setdefault(same_word(stem), []).append(stem)
    added = []
    for new in new_stems:
        others = readings.get(same_word(new), [])
        if old := replaced_by(new, others):
            others.remove(old)
            word_class = old.word_class if new.word_class == "noun" else new.word_class
            usual = max([old.frequency, *(other.frequency + _LEAD for other in others if "rare" not in new.flags)])
            frequency = usual if new.frequency == USER_FREQUENCY else new.frequency
            flags = new.flags or tuple(flag for flag in old.flags if flag != "rare")
            new = Stem(new.latin, new.ottoman, word_class, flags, frequency, old.kind)
        added.append(new)
    return [*added, *(stem for others in readings.values() for stem in others)]


def _keyword(cell: str) -> str:
    return cell.replace("İ", "i").lower()


def _shipped_stems(path: Path) -> list[Stem]:
    """Every command waits for this, so it trusts the files' form: a comment, the header, then five cells a row."""
    kind = path.stem
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines()[2:])
    return [
        Stem._make((latin, ottoman, word_class, tuple(flags.split()), float(frequency or _UNSEEN_FREQUENCY), kind))
        for latin, ottoman, word_class, flags, frequency in (
            cells if len(cells) == 5 else [*cells, "", "", "", ""][:5] for cells in rows if cells[1:]
        )
    ]
