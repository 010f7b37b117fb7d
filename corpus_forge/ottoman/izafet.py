"""Tells an unmarked izafet (Harbi Umumî) from a possessive or accusative (vaziyeti arz etti) by its context."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from corpus_forge.ottoman.chunks import Chunk
from corpus_forge.ottoman.context import neighbour
from corpus_forge.ottoman.words import Word
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped


def weights_file() -> Path:
    return shipped("lexicons") / "izafet.tsv"


@cache
def shipped_weights() -> dict[str, float]:
    return {cells["feature"]: float(cells["weight"]) for _, cells in read_shipped(weights_file())}


def features(chunks: Sequence[Chunk], at: int) -> list[str]:
    """The evidence on a word that could be an izafet, for a logistic model; none if no modifier can follow it."""
    head, modifier = chunks[at].as_izafet, neighbour(chunks, at, 1)
    if head is None or modifier is None or not modifier.analyses:
        return []
    first = modifier.analyses[0]
    stem = (first.head or first.form).stem
    if not stem.is_loan and stem.kind in ("turkish", "verbs", "grammar") and stem.word_class != "prefix":
        return []
    before, beyond = neighbour(chunks, at, -1), neighbour(chunks, at + 1, 1)
    noun, shape, usual = head.analyses[0].stem, _shape(modifier), _shape(chunks[at].words[0])
    return [
        "always",
        f"head {noun.latin}",
        f"word {head.latin[-3:]}",
        f"read as {usual}",
        f"modifier {stem.latin}",
        f"pair {noun.latin} {stem.latin}",
        f"modifier is {shape}",
        f"modifier ends {stem.latin[-3:]}",
        f"modifier ends {stem.latin[-1]} after {noun.latin[-1]}",
        f"modifier is {shape} before {_shape(beyond)}",
        f"beyond {_stem(beyond)}",
        f"before is {_shape(before)}",
        f"before {_stem(before)}",
        f"capitals {head.latin.istitle()} {modifier.latin[:2].istitle()}",
    ]


def _stem(word: Word | None) -> str:
    return word.analyses[0].stem.latin if word and word.analyses else "none"


def _shape(word: Word | None) -> str:
    if word is None or not word.analyses:
        return "none"
    analysis = word.analyses[-1]
    if analysis.stem.word_class == "verb":
        return "auxiliary" if "auxiliary" in analysis.stem.flags else "verb"
    ending = "izafet" if word.izafet else analysis.suffixes[-1].suffix.name if analysis.suffixes else "bare"
    return f"{'loan' if analysis.stem.is_loan else 'other'} {analysis.stem.word_class} {ending}"
