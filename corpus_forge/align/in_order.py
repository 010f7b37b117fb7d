"""The pairs of two runs of sentences that keep one order, without those that the search made by chance."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_forge.align.anchors import Anchors, anchor_chain, candidate_anchors
from corpus_forge.align.band import has_a_corridor
from corpus_forge.align.glossary import Glossary
from corpus_forge.align.search import Path, Text, search
from corpus_forge.align.terms import terms_of
from corpus_forge.stats.arrays import Flags, Ints, offsets
from corpus_forge.text.records import Passage

SURE = 0.7

_REACH_OF_A_SIGN = 20
_NEIGHBOURS = 10
_MOST_SEARCHES_AGAIN = 3
_GAIN_WORTH_A_SEARCH = 1.1
_LEAST_SURE_NEIGHBOURS = 0.35

Book = Sequence[Passage]


class Bead(NamedTuple):
    """Sentence numbers from 0, and the chance that just these sentences make a pair. With one side empty, it is 0."""

    old: tuple[int, ...]
    modern: tuple[int, ...]
    score: float
    is_pinned: bool = False


class Run(NamedTuple):
    """Some of a book's sentences, in the order of `numbers`."""

    book: Book
    numbers: list[int]


def pairs_in_order(
    old: Run, modern: Run, pinned: Sequence[tuple[int, int]], glossary: Glossary, least_evidence: float
) -> list[Bead]:
    """A pair is kept if enough of its neighbours are sure, with log odds of `least_evidence` from their words."""
    olds, moderns, pins = _text(*old), _text(*modern), _pins(old, modern, pinned)
    candidates = candidate_anchors(olds.terms, moderns.terms)
    if candidates is None and not len(pins.old):
        return []
    anchors = anchor_chain(olds.terms, moderns.terms, candidates or pins, pins)
    path, confidence, word_evidence, _ = _searched(olds, moderns, anchors, pins, glossary)
    # Lengths alone find a path through any two texts. A few sentences hold too few words to ask much of them.
    has_evidence = word_evidence > least_evidence * min(1, (len(word_evidence) - 1) / _NEIGHBOURS)
    is_sure = path.paired() & (confidence > SURE) & has_evidence
    is_pinned = np.zeros(len(confidence), bool)
    holders = np.searchsorted(path.old_end, pins.old, side="right")
    is_pinned[holders[holders == np.searchsorted(path.modern_end, pins.modern, side="right")]] = True
    kept = is_pinned | (path.paired() & _has_sure_neighbours(is_sure) & _is_held(path.paired(), is_sure))
    columns = (column[kept].tolist() for column in (*path, confidence.round(4), is_pinned))
    return [
        Bead(tuple(old.numbers[start:end]), tuple(modern.numbers[modern_start:modern_end]), *rest)
        for start, end, modern_start, modern_end, *rest in zip(*columns, strict=True)
    ]


def _searched(old: Text, modern: Text, anchors: Anchors, pins: Anchors, glossary: Glossary) -> Path:
    """Books that share few spellings have few anchors. The dictionary that one search learns gives the next more."""
    path = search(old, modern, anchors, pins, glossary)
    for _ in range(_MOST_SEARCHES_AGAIN):
        if not has_a_corridor(anchors, len(old.sentences), len(modern.sentences)):
            break
        more = anchor_chain(
            path.translated, modern.terms, candidate_anchors(path.translated, modern.terms) or pins, pins
        )
        if len(more.old) <= _GAIN_WORTH_A_SEARCH * len(anchors.old):
            break
        anchors, path = more, search(old, modern, more, pins, glossary)
    return path


def near_anchors(old: Run, modern: Run, pinned: Sequence[tuple[int, int]]) -> tuple[Run, Run]:
    """The parts of two runs that show a sign of answering each other."""
    pins = _pins(old, modern, pinned)
    anchors = candidate_anchors(_text(*old).terms, _text(*modern).terms) or pins
    return _near(old, np.r_[anchors.old, pins.old]), _near(modern, np.r_[anchors.modern, pins.modern])


def _near(run: Run, places: Ints) -> Run:
    near = np.unique(places[:, None] + np.arange(-_REACH_OF_A_SIGN, _REACH_OF_A_SIGN + 1)).tolist()
    return Run(run.book, [run.numbers[at] for at in near if 0 <= at < len(run.numbers)])


def _text(book: Book, numbers: list[int]) -> Text:
    sentences = [book[at].text for at in numbers]
    apart = [
        book[at].source != book[following].source
        or (
            following != at + 1
            and (following < at or any(book[skipped].text.strip() for skipped in range(at + 1, following)))
        )
        for at, following in pairwise(numbers)
    ]
    return Text(sentences, terms_of(sentences), np.array([*apart, False]))


def _pins(old: Run, modern: Run, pinned: Sequence[tuple[int, int]]) -> Anchors:
    olds, moderns = ({number: at for at, number in enumerate(run.numbers)} if pinned else {} for run in (old, modern))
    cells = sorted((olds[at], moderns[to], 1) for at, to in pinned if at in olds and to in moderns)
    return Anchors(*np.array(cells, int).reshape(-1, 3).T)


def _has_sure_neighbours(is_sure: Flags) -> Flags:
    """Where both books have text of their own, the search pairs some of it by chance; such pairs stand alone."""
    running, at = offsets(is_sure), np.arange(len(is_sure))
    size = min(_NEIGHBOURS, len(at))
    starts = np.maximum(0, at + 1 - size), np.minimum(at, len(at) - size)
    has_them: Flags = (
        np.maximum(*(running[start + size] - running[start] for start in starts)) >= _LEAST_SURE_NEIGHBOURS * size
    )
    return has_them


def _is_held(is_paired: Flags, is_sure: Flags) -> Flags:
    """At the edge of shared text, a doubtful pair must touch a sure one, directly or through other pairs."""
    run, running, at = np.cumsum(~is_paired), offsets(is_sure), np.arange(len(is_sure))
    follows_one = running[at] > running[np.maximum(0, at - _NEIGHBOURS)]
    precedes_one = running[np.minimum(len(at), at + _NEIGHBOURS)] > running[at]
    is_held: Flags = (follows_one & precedes_one) | (np.bincount(run, is_sure) > 0)[run]
    return is_held
