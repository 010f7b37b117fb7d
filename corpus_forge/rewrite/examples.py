"""The pairs of a built corpus, and the links between their words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.stats.word_alignment import align_words
from corpus_forge.text.characters import fold

Links = list[tuple[int, int]]

_LETTERS_COMPARED = 5
_WIDEST_GAP = 3
_LEAST_SHARE = 0.5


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
    """Sure links between the beginnings of words or stems; then what lies between links, or always beside one."""
    key = cache(lambda word: fold(word)[:_LETTERS_COMPARED])
    olds, news = ([[*map(key, words)] for words in side] for side in (sources, targets))
    sentences = [
        (_grown(links, old, new), old, new) for links, old, new in zip(align_words(olds, news), olds, news, strict=True)
    ]
    linked = Counter((old[at], new[to]) for links, old, new in sentences for at, to in links)
    offers = [_free_neighbours(*sentence) for sentence in sentences]
    met = Counter(words for offered in offers for words, _ in offered)
    usual = {words for words, count in met.items() if count > 1 and count >= _LEAST_SHARE * linked[words[:2]]}
    return [
        sorted([*links, *{link[1]: link for words, link in offered if words in usual}.values()])
        for (links, _, _), offered in zip(sentences, offers, strict=True)
    ]


def _free_neighbours(
    links: Links, source: Sequence[str], target: Sequence[str]
) -> list[tuple[tuple[str, str, str], tuple[int, int]]]:
    """Two linked words and a free word beside the second, with the link that would take it in."""
    taken = {to for _, to in links}
    return [
        ((source[at], target[to], target[near]), (at, near))
        for at, to in links
        if source[at] != target[to] and source[at][:1].isalpha()
        for near in (to - 1, to + 1)
        if 0 <= near < len(target) and near not in taken and target[near][:1].isalpha()
    ]


def _grown(links: Links, source: Sequence[str], target: Sequence[str]) -> Links:
    """A word with no link takes the few free words that stand beside the translations of both its neighbours."""
    linked = dict([(-1, -1), *links, (len(source), len(target))])
    taken, grown = set(linked.values()), list(links)
    places = sorted(linked)
    for before, after in pairwise(places):
        olds = [at for at in range(before + 1, after) if source[at][:1].isalnum()]
        gap = range(linked[before] + 1, linked[after])
        news = [to for to in gap if target[to][:1].isalnum()]
        if min(len(olds), len(news)) == 1 and len(olds) + len(news) <= _WIDEST_GAP + 1 and taken.isdisjoint(gap):
            grown += product(olds, news)
    return sorted(grown)
