"""Which sentences of two editions answer each other, whatever one of them lacks, adds or moves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corpus_forge.align.file_order import common_order
from corpus_forge.align.glossary import Glossary, load_glossary
from corpus_forge.align.in_order import SURE, Bead, Book, Run, near_anchors, pairs_in_order
from corpus_forge.align.limits import check_sentences
from corpus_forge.align.pins import locate
from corpus_forge.align.settings import AlignSettings
from corpus_forge.errors import InputError
from corpus_forge.text.records import Passage

_LONGEST = 10_000
_LEAST_SHARED = 0.25
_SHORTEST_STRETCH = 4
_LEAST_EVIDENCE_BY_ROUND = [6, *[16] * 7]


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
    """Raises InputError if the books are too large, or not editions of each other."""
    for name, book in (("old", old), ("modern", modern)):
        check_sentences(_name(book, name), book)
        if not any(map(_is_searched, book)):
            raise InputError(f"{_name(book, name)}: there is no sentence to align (of up to {_LONGEST:,} characters)")
    olds, moderns = locate([pin[0] for pin in pins], old), locate([pin[1] for pin in pins], modern)
    pinned = sorted({(at, to) for at, to in zip(olds, moderns, strict=True) if at is not None and to is not None})
    in_order, *out_of_order = _rounds(old, modern, pinned, load_glossary(settings.glossaries))
    moved = [pair for found in out_of_order for pair in found]
    pairs = in_order + moved
    _check_shared(old, modern, pairs)
    held = {(at, to) for pair in pairs if pair.is_pinned for at in pair.old for to in pair.modern}
    unused = [pin for pin, at, to in zip(pins, olds, moderns, strict=True) if (at, to) not in held]
    alone = [sorted(set(range(len(book))) - _taken(pairs, side)) for side, book in enumerate((old, modern))]
    stretches = [*_stretches("old", old, alone[0]), *_stretches("modern", modern, alone[1])]
    moved_stretches = list(_stretches("old", old, sorted(_taken(moved, 0))))
    return Matching(_in_reading_order(pairs, *alone), stretches, moved_stretches, unused)


def _rounds(old: Book, modern: Book, pinned: Sequence[tuple[int, int]], glossary: Glossary) -> Iterator[list[Bead]]:
    """The pairs in the books' common order; then, again and again, the pairs among the stretches left over."""
    runs = [
        Run(book, [at for at in order.tolist() if _is_searched(book[at])])
        for book, order in zip((old, modern), common_order(old, modern), strict=True)
    ]
    searched = runs[0], runs[1]
    for least_evidence in _LEAST_EVIDENCE_BY_ROUND:
        yield (pairs := pairs_in_order(*searched, pinned, glossary, least_evidence))
        runs = [_left_over(run, _taken(pairs, side), {pin[side] for pin in pinned}) for side, run in enumerate(runs)]
        if not (pairs and runs[0].numbers and runs[1].numbers):
            return
        searched = near_anchors(runs[0], runs[1], pinned)
        if not searched[0].numbers:
            return


def _is_searched(sentence: Passage) -> bool:
    return 0 < len(sentence.text.strip()) <= _LONGEST


def _taken(pairs: Iterable[Bead], side: int) -> set[int]:
    return {at for pair in pairs for at in (pair.modern if side else pair.old)}


def _left_over(run: Run, taken: set[int], pinned: set[int]) -> Run:
    gaps = (list(gap) for is_taken, gap in groupby(run.numbers, taken.__contains__) if not is_taken)
    return Run(
        run.book, [at for gap in gaps if len(gap) >= _SHORTEST_STRETCH or not pinned.isdisjoint(gap) for at in gap]
    )


def _stretches(side: str, book: Book, numbers: list[int]) -> Iterator[Stretch]:
    for _, numbered in groupby(enumerate(numbers), lambda each: (each[1] - each[0], book[each[1]].source)):
        run = [book[at] for _, at in numbered if book[at].text.strip()]
        if len(run) >= _SHORTEST_STRETCH:
            yield Stretch(side, run[0], run[-1], len(run))


def _check_shared(old: Book, modern: Book, pairs: list[Bead]) -> None:
    sure = [pair for pair in pairs if pair.score > SURE]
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
