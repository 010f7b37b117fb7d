"""Two editions of a book -> pairs that are fit to train on, and a record of all that was left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_forge.align.agreement import agreement
from corpus_forge.align.asides import without_asides
from corpus_forge.align.beads import Matching, Stretch, match_sentences
from corpus_forge.align.glossary import Glossary, load_glossary
from corpus_forge.align.in_order import Book
from corpus_forge.align.settings import AlignSettings
from corpus_forge.text.records import Passage, Reject

TABLES = ("glossary.tsv", "months.tsv", "numerals.tsv", "clause_endings.tsv", "abbreviations.tsv", "numbered.tsv")

_STAGE = "align"


class Pair(NamedTuple):
    """Each side has the place of its first sentence. `score` is the chance that the two say the same."""

    old: Passage
    modern: Passage
    score: float


class Alignment(NamedTuple):
    """`stretches` have no counterpart; `moved` ones, of the old edition, were paired out of order."""

    pairs: list[Pair]
    rejects: list[Reject]
    stretches: list[Stretch]
    unused_pins: list[tuple[str, str]]
    moved: list[Stretch]


def align_editions(old: Book, modern: Book, settings: AlignSettings, pins: Sequence[tuple[str, str]] = ()) -> Alignment:
    """Every sentence ends in a pair or a reject. Raises InputError if the books are not editions of each other."""
    rejects = [each.rejected(_STAGE, "no words") for each in (*old, *modern) if not _has_words(each)]
    old, modern = [*filter(_has_words, old)], [*filter(_has_words, modern)]
    matching = match_sentences(old, modern, settings, pins)
    glossary = load_glossary(settings.glossaries)
    beads = [bead for bead in matching.beads if bead.old and bead.modern]
    pairs = [Pair(_joined(old, bead.old), _joined(modern, bead.modern), bead.score) for bead in beads]
    rejects += _unmatched(old, modern, matching)
    if settings.remove_asides:
        pairs, asides = _trimmed(pairs, glossary)
        rejects += asides
    kept = []
    for bead, pair, agrees in zip(beads, pairs, agreement(*_texts(pairs), glossary).tolist(), strict=True):
        score = 1.0 if bead.is_pinned else round(pair.score * agrees, 4)
        sides = pair.old, pair.modern
        if not all(map(_has_words, sides)):
            rejects += [side.rejected(_STAGE, "only asides on one side") for side in sides if side.text]
        elif score < settings.min_score:
            rejects += [side.rejected(_STAGE, "low alignment score") for side in sides]
        else:
            kept.append(pair._replace(score=score))
    return Alignment(kept, rejects, matching.stretches, matching.unused_pins, matching.moved)


def _has_words(passage: Passage) -> bool:
    return any(map(str.isalnum, passage.text))


def _joined(book: Book, numbers: Sequence[int]) -> Passage:
    return book[numbers[0]]._replace(text=" ".join(book[at].text for at in numbers))


def _texts(pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
    return [pair.old.text for pair in pairs], [pair.modern.text for pair in pairs]


def _unmatched(old: Book, modern: Book, matching: Matching) -> Iterator[Reject]:
    for bead in matching.beads:
        if not bead.modern:
            yield old[bead.old[0]].rejected(_STAGE, "no counterpart in the modern edition")
        elif not bead.old:
            yield modern[bead.modern[0]].rejected(_STAGE, "no counterpart in the old edition")


def _trimmed(pairs: Sequence[Pair], glossary: Glossary) -> tuple[list[Pair], list[Reject]]:
    trimmed, rejects = [], []
    for pair, (old, modern) in zip(pairs, without_asides(*_texts(pairs), glossary), strict=True):
        trimmed.append(Pair(pair.old._replace(text=old.text), pair.modern._replace(text=modern.text), pair.score))
        for side, removed in ((pair.old, old.removed), (pair.modern, modern.removed)):
            rejects += [side._replace(text=text).rejected(_STAGE, reason) for text, reason in removed]
    return trimmed, rejects
