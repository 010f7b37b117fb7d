"""Which sentences of two editions answer each other, whatever one of them lacks, adds or moves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from corpus_forge.align.anchors import Anchors, anchor_chain, candidate_anchors
from corpus_forge.align.file_order import common_order
from corpus_forge.align.glossary import Glossary, load_glossary
from corpus_forge.align.pins import locate
from corpus_forge.align.search import Text, search
from corpus_forge.align.settings import AlignSettings
from corpus_forge.align.terms import terms_of
from corpus_forge.errors import InputError
from corpus_forge.stats.arrays import Flags, offsets
from corpus_forge.text.records import Passage

_SURE = 0.7
_LEAST_SHARED = 0.25
_NEIGHBOURS = 10
_LEAST_SURE_NEIGHBOURS = 0.35
_SHORTEST_STRETCH = 4
_MOST_ROUNDS = 8

Book = Sequence[Passage]


class Bead(NamedTuple):
    """Sentence numbers from 0, and the chance that just these sentences make a pair. With one side empty, it is 0."""

    old: tuple[int, ...]
    modern: tuple[int, ...]
    score: float
    is_pinned: bool = False


class Stretch(NamedTuple):
    """A run of sentences that have no counterpart. `side` is `old` or `modern`."""

    side: str
    first: Passage
    last: Passage
    sentences: int


class Matching(NamedTuple):
    """Every sentence is in one bead. `moved` lists old stretches whose counterpart was found in another place."""

    beads: list[Bead]
    stretches: list[Stretch]
    moved: list[Stretch]
    unused_pins: list[tuple[str, str]]


def match_sentences(old: Book, modern: Book, settings: AlignSettings, pins: Sequence[tuple[str, str]] = ()) -> Matching:
    """Raises InputError if the books are not editions of each other."""
    for name, book in (("old", old), ("modern", modern)):
        if not any(sentence.text.strip() for sentence in book):
            raise InputError(f"{_name(book, name)}: there is no text to align")
    glossary = load_glossary(settings.glossaries)
    places = [
        locate([pin[side] for pin in pins], [each.text for each in book]) for side, book in enumerate((old, modern))
    ]
    pinned = sorted({(at, to) for at, to in zip(*places, strict=True) if at is not None and to is not None})
    orders = [
        [at for at in order.tolist() if book[at].text.strip()]
        for book, order in zip((old, modern), common_order(old, modern), strict=True)
    ]
    pairs = _pairs_in_order(old, modern, orders, pinned, glossary, needs_anchors=False)
    in_order = len(pairs)
    for _ in range(_MOST_ROUNDS):
        left = [
            _left_over(order, _taken(pairs, side), {pin[side] for pin in pinned}) for side, order in enumerate(orders)
        ]
        if not all(left) or not (found := _pairs_in_order(old, modern, left, pinned, glossary, needs_anchors=True)):
            break
        pairs += found
    _check_shared(old, modern, pairs)
    partners = {at: pair.modern for pair in pairs for at in pair.old} if pins else {}
    unused = [pin for pin, at, to in zip(pins, *places, strict=True) if at is None or to not in partners.get(at, ())]
    alone = [sorted(set(range(len(book))) - _taken(pairs, side)) for side, book in enumerate((old, modern))]
    stretches = [*_stretches("old", old, alone[0]), *_stretches("modern", modern, alone[1])]
    moved = list(_stretches("old", old, sorted(_taken(pairs[in_order:], 0))))
    return Matching(_in_reading_order(pairs, *alone), stretches, moved, unused)


def _pairs_in_order(
    old: Book,
    modern: Book,
    numbers: Sequence[list[int]],
    pinned: Sequence[tuple[int, int]],
    glossary: Glossary,
    *,
    needs_anchors: bool,
) -> list[Bead]:
    """The pairs among the numbered sentences of each book, taken in the order given."""
    olds, moderns = _text(old, numbers[0]), _text(modern, numbers[1])
    places = [{number: at for at, number in enumerate(side)} for side in numbers] if pinned else []
    cells = sorted((places[0][at], places[1][to], 1) for at, to in pinned if at in places[0] and to in places[1])
    pins = Anchors(*np.array(cells, int).reshape(-1, 3).T)
    candidates = candidate_anchors(olds.terms, moderns.terms)
    if not cells and (candidates is None or (needs_anchors and not len(candidates.old))):
        return []
    anchors = anchor_chain(olds.terms, moderns.terms, candidates or pins, pins)
    path, confidence = search(olds, moderns, anchors, pins, glossary)
    is_pinned = np.searchsorted(pins.old, path.old_end) > np.searchsorted(pins.old, path.old)
    kept = path.paired() & (is_pinned | _has_sure_neighbours(path.paired() & (confidence > _SURE)))
    return [
        Bead(tuple(numbers[0][start:end]), tuple(numbers[1][modern_start:modern_end]), *rest)
        for start, end, modern_start, modern_end, *rest in zip(
            *(column[kept].tolist() for column in (*path, confidence.round(4), is_pinned)), strict=True
        )
    ]


def _text(book: Book, numbers: list[int]) -> Text:
    sentences = [book[at].text for at in numbers]
    apart = [
        book[at].source != book[following].source
        or following < at
        or any(each.text.strip() for each in book[at + 1 : following])
        for at, following in zip(numbers, numbers[1:], strict=False)
    ]
    return Text(sentences, terms_of(sentences), np.array([*apart, False]))


def _has_sure_neighbours(is_sure: Flags) -> Flags:
    """Where both books have text of their own, the search pairs some of it by chance; such pairs stand alone."""
    running, at = offsets(is_sure), np.arange(len(is_sure))
    size = min(_NEIGHBOURS, len(at))
    starts = np.maximum(0, at + 1 - size), np.minimum(at, len(at) - size)
    return np.maximum(*(running[start + size] - running[start] for start in starts)) >= _LEAST_SURE_NEIGHBOURS * size


def _taken(pairs: Iterable[Bead], side: int) -> set[int]:
    return {at for pair in pairs for at in (pair.modern if side else pair.old)}


def _left_over(order: list[int], taken: set[int], pinned: set[int]) -> list[int]:
    runs = (list(run) for is_taken, run in groupby(order, taken.__contains__) if not is_taken)
    return [at for run in runs if len(run) >= _SHORTEST_STRETCH or not pinned.isdisjoint(run) for at in run]


def _stretches(side: str, book: Book, numbers: list[int]) -> Iterator[Stretch]:
    for _, numbered in groupby(enumerate(numbers), lambda each: (each[1] - each[0], book[each[1]].source)):
        run = [book[at] for _, at in numbered if book[at].text.strip()]
        if len(run) >= _SHORTEST_STRETCH:
            yield Stretch(side, run[0], run[-1], len(run))


def _check_shared(old: Book, modern: Book, pairs: list[Bead]) -> None:
    sure = [pair for pair in pairs if pair.score > _SURE]
    shared = max(
        sum(len(book[at].text) for at in _taken(sure, side)) / sum(len(each.text) for each in book)
        for side, book in enumerate((old, modern))
    )
    if shared < _LEAST_SHARED:
        raise InputError(
            f"{_name(old, 'old')} and {_name(modern, 'modern')} are not editions of each other: "
            f"only {shared:.0%} of the shorter has a counterpart in the other"
        )


def _name(book: Book, side: str) -> str:
    sources = {sentence.source for sentence in book}
    return (len(sources) == 1 and sources.pop()) or f"the {side} edition"


def _in_reading_order(pairs: list[Bead], old_alone: list[int], modern_alone: list[int]) -> list[Bead]:
    """In the old edition's order; a modern sentence that is alone follows the modern sentence before it."""
    keyed = [((bead.old[0], -1), bead) for bead in (*pairs, *(Bead((at,), (), 0.0) for at in old_alone))]
    follows = {at: pair.old[0] for pair in pairs for at in pair.modern}
    for at in modern_alone:
        follows[at] = follows.get(at - 1, -1)
        keyed.append(((follows[at], at), Bead((), (at,), 0.0)))
    return [bead for _, bead in sorted(keyed)]
