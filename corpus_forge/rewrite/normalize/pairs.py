"""Word pairs to learn from: out of a table, or out of a built corpus by word alignment."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.rewrite.examples import Example, link_words, read_examples
from corpus_forge.rewrite.normalize.running_text import TOKEN
from corpus_forge.text.tables import read_table

WordPair = tuple[str, str]

_MOST_GAPS = 0.01


class Pairs(NamedTuple):
    """`groups` has one name a pair, or none at all. `gaps` are the lines left out for lacking a word."""

    words: list[WordPair]
    groups: Sequence[str] = ()
    gaps: Sequence[int] = ()


def read_pairs(path: Path | str, split: str = "train") -> Pairs:
    """A table with the columns old, modern and perhaps group; or one split of a built corpus."""
    if Path(path).is_dir():
        return Pairs(aligned_pairs(read_examples(path, split)))
    rows = read_table(Path(path), ["old", "modern"], ["group"], header=False)
    if rows and rows[0].cells["old"].lower() == "modern" != rows[0].cells["modern"].lower():
        raise InputError(f"{path}, line {rows[0].line}: the header has the column modern, but no column old")
    gaps = [line for line, row in rows if not (row["old"] and row["modern"])]
    if len(gaps) > _MOST_GAPS * len(rows):
        raise InputError(f"{path}, line {gaps[0]}: a row needs an old word and a modern one")
    whole = [{name: " ".join(cell.split()) for name, cell in row.items()} for _, row in rows]
    whole = [row for row in whole if row["old"] and row["modern"]]
    if not whole:
        raise InputError(f"{path}: holds no word pairs")
    groups = [row["group"] for row in whole]
    return Pairs([(row["old"], row["modern"]) for row in whole], groups if any(groups) else (), gaps)


def aligned_pairs(examples: Sequence[Example]) -> list[WordPair]:
    """Each old word with the run of modern words that belongs to it alone, in running order."""
    olds = [TOKEN.findall(example.source) for example in examples]
    news = [TOKEN.findall(example.target) for example in examples]
    return [pair for each in zip(olds, news, link_words(olds, news), strict=True) for pair in _linked(*each)]


def _linked(olds: Sequence[str], news: Sequence[str], links: Iterable[tuple[int, int]]) -> Iterator[WordPair]:
    places: dict[int, list[int]] = {}
    for at, to in links:
        places.setdefault(at, []).append(to)
    owners = Counter(to for linked in places.values() for to in linked)
    for at, old in enumerate(olds):
        linked = places.get(at, [])
        if not any(map(str.isalpha, old)):
            yield old, old  # Numbers and punctuation are only context.
        elif linked and all(owners[to] == 1 and news[to][0].isalpha() for to in linked):
            yield old, " ".join(news[to] for to in linked)
