"""The old-to-modern glossary that a bank holds, and a user's edited copy of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.rewrite.memory.bank import Bank
from corpus_forge.store.atomic import write_atomically
from corpus_forge.text.characters import fold
from corpus_forge.text.sheets import write_sheet
from corpus_forge.text.tables import read_table


class Gloss(NamedTuple):
    """`count` of the stem's `uses` with the same suffixes on both sides were this translation."""

    old: str
    modern: str
    count: int  # type: ignore[assignment]
    uses: int
    others: str


def learn_glossary(bank: Bank) -> list[Gloss]:
    """The stems whose commonest translation is another word, the commonest first."""
    senses, spellings = defaultdict[str, Counter[str]](Counter), dict[str, str]()
    for example in bank.linked:
        for at, (stem, *suffixes) in enumerate(example.source):
            if stem[0].isalpha() and (span := example.counterpart(at, at + 1)):
                *before, _ = example.target_words[span.start : span.stop]
                new_stem, *new_suffixes = example.target[span[-1]]
                if suffixes == new_suffixes and all(word[0].isalpha() for word in (*before, new_stem)):
                    senses[spellings.setdefault(fold(stem), stem)][" ".join([*before, new_stem])] += 1
    glosses = []
    for old, counts in senses.items():
        (modern, count), *others = counts.most_common(4)
        if fold(modern) != fold(old):
            glosses.append(Gloss(old, modern, count, counts.total(), ", ".join(f"{word} ({n})" for word, n in others)))
    return sorted(glosses, key=lambda gloss: (-gloss.count, gloss.old))


def glossary_lines(glosses: Sequence[Gloss]) -> list[str]:
    return ["\t".join(map(str, row)) for row in (Gloss._fields, *glosses)]


def write_glossary(glosses: Sequence[Gloss], path: Path | str) -> None:
    """A new workbook or TSV file. An existing one may hold a user's edits, so it is never replaced."""
    path = Path(path)
    if path.suffix.lower() == ".xlsx":
        write_sheet(path, dict(zip(Gloss._fields, (24, 30, 8, 8, 60), strict=True)), glosses)
    elif path.suffix.lower() != ".tsv":
        raise InputError(f"{path}: give the glossary a name that ends in .tsv or .xlsx")
    elif path.exists():
        raise InputError(f"{path}: exists, and may hold your work; choose another name")
    else:
        write_atomically(path, "\n".join([*glossary_lines(glosses), ""]).encode("utf-8-sig"))  # Excel needs the mark.


def read_glossary(path: Path | str) -> dict[str, str]:
    """Of several senses with commas between them, the first."""
    glosses = {}
    for line, row in read_table(Path(path), ["old", "modern"]):
        modern = re.split("[,;]", row["modern"])[0].strip()
        if not (row["old"] and modern):
            raise InputError(f"{path}, line {line}: a row needs an old word and a modern one")
        glosses[row["old"]] = modern
    return glosses
