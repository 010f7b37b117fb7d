"""Beads as lines of text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from corpus_forge.align.beads import Matching, Stretch
from corpus_forge.align.in_order import Bead, Book
from corpus_forge.text.records import place
from corpus_forge.text.tmx import LANGUAGE_TAGS, Unit, tmx_lines

_BREAKS_A_ROW = re.compile("[\t\f]")


def pairs_above(beads: Iterable[Bead], min_score: float) -> list[Bead]:
    return [bead for bead in beads if bead.old and bead.modern and bead.score >= min_score]


def as_beads(beads: Iterable[Bead]) -> Iterator[str]:
    return (f"{list(bead.old)}:{list(bead.modern)}" for bead in beads)


def as_tsv(beads: Iterable[Bead], old: Book, modern: Book) -> Iterator[str]:
    for bead in beads:
        if any(texts := _texts(bead, old, modern)):
            yield "\t".join([*(_BREAKS_A_ROW.sub(" ", text) for text in texts), f"{bead.score:.3f}"])


def as_tmx(beads: Iterable[Bead], old: Book, modern: Book, languages: Sequence[str] | None = None) -> Iterator[str]:
    units = (Unit(_texts(bead, old, modern), properties={"score": f"{bead.score:.3f}"}) for bead in beads)
    return tmx_lines(languages or (LANGUAGE_TAGS["old"], LANGUAGE_TAGS["modern"]), units)


def summary(matching: Matching, min_score: float | None) -> Iterator[str]:
    """What a user should know besides the pairs."""
    yield from (f"unmatched: {_described(stretch)}" for stretch in matching.stretches)
    yield from (f"moved, and paired out of order: {_described(stretch)}" for stretch in matching.moved)
    for old, modern in matching.unused_pins:
        yield f"pin not used (its text is missing or stands twice, or another pin is in its way): {old} | {modern}"
    pairs = pairs_above(matching.beads, 0)
    old_alone = sum(not bead.modern for bead in matching.beads)
    modern_alone = sum(not bead.old for bead in matching.beads)
    yield f"{len(pairs)} pairs; {old_alone} old and {modern_alone} modern sentences have no counterpart"
    if min_score and (doubtful := len(pairs) - len(pairs_above(pairs, min_score))):
        yield f"{doubtful} of the pairs score under {min_score} and are left out"


def _texts(bead: Bead, old: Book, modern: Book) -> list[str]:
    return [" ".join(book[at].text.strip() for at in side) for book, side in ((old, bead.old), (modern, bead.modern))]


def _described(stretch: Stretch) -> str:
    first, last = stretch.first, stretch.last
    return f"{stretch.sentences} {stretch.side} sentences, {place(*first[1:])} to {place('', last.page, last.line)}"
