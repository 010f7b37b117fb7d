"""The pairs of a built corpus, and the links between their words."""

from collections.abc import Sequence
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.stats.word_alignment import align_words
from corpus_forge.text.characters import fold

Links = list[tuple[int, int]]

_LETTERS_COMPARED = 5
_WIDEST_GAP = 3


class Example(NamedTuple):
    source: str
    target: str
    place: str = ""


def read_examples(corpus: Path | str, split: str, *, may_be_empty: bool = False) -> list[Example]:
    """The target is the modern side; the place is where the old side stands in its book."""
    from corpus_forge.corpus.tables import read_output

    rows = read_output(corpus).filter(split=split).select("old", "modern", "old_source", "old_page", "old_line")
    if rows.is_empty() and not may_be_empty:
        raise InputError(f"{corpus}: has no {split} pairs")
    return [
        Example(old, modern, f"{file}, {f'page {page}, ' if page else ''}line {line}")
        for old, modern, file, page, line in rows.iter_rows()
    ]


def link_words(sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]]) -> list[Links]:
    """Sure links between the beginnings of words or stems, and then what is left between neighbouring links."""
    keys = ([[fold(word)[:_LETTERS_COMPARED] for word in words] for words in side] for side in (sources, targets))
    return [_grown(*pair) for pair in zip(align_words(*keys), sources, targets, strict=True)]


def _grown(links: Links, source: Sequence[str], target: Sequence[str]) -> Links:
    """A word with no link takes the few free words that stand beside the translations of both its neighbours."""
    linked = dict([(-1, -1), *links, (len(source), len(target))])
    taken, grown = set(linked.values()), list(links)
    places = sorted(linked)
    for before, after in pairwise(places):
        olds = [at for at in range(before + 1, after) if source[at][0].isalnum()]
        gap = range(linked[before] + 1, linked[after])
        news = [to for to in gap if target[to][0].isalnum()]
        if min(len(olds), len(news)) == 1 and len(olds) + len(news) <= _WIDEST_GAP + 1 and taken.isdisjoint(gap):
            grown += product(olds, news)
    return sorted(grown)
