"""Old words and their modern counterparts: the shipped table, the month names and the user's own tables."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.text.characters import fold
from corpus_forge.text.files import shipped
from corpus_forge.text.numbers import month_numbers
from corpus_forge.text.tables import read_shipped, read_table

_INFINITIVE = re.compile("(?<=..)m[ae]k$")

Glossary = Sequence[tuple[str, str]]


def load_glossary(own: Sequence[str] = ()) -> Glossary:
    """(old, modern) for each sense. A later table replaces the senses that an earlier one gave a word."""
    months = month_numbers()
    senses = {old: [str(month), *(name for name in months if months[name] == month)] for old, month in months.items()}
    tables = [("glossary.tsv", read_shipped(shipped("lexicons") / "glossary.tsv"))]
    tables += [(path, read_table(Path(path), ["old", "modern"])) for path in own]
    for path, rows in tables:
        layer: dict[str, list[str]] = defaultdict(list)
        for line, row in rows:
            if not (row["old"] and row["modern"]):
                raise InputError(f"{path}, line {line}: a row needs an old word and a modern one")
            layer[fold(row["old"])] += [fold(sense.strip()) for sense in re.split("[,;]", row["modern"])]
        senses |= layer
    return [(_INFINITIVE.sub("", old), _INFINITIVE.sub("", new)) for old in senses for new in senses[old] if new]
