"""The evidence on a reading from its neighbours, for a log-linear model."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from corpus_forge.ottoman.latin.readings import Reading
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped

COST_WEIGHT = 1.6


def weights_file() -> Path:
    return shipped("lexicons") / "latin_context.tsv"


@cache
def shipped_weights() -> dict[str, float]:
    return {cells["feature"]: float(cells["weight"]) for _, cells in read_shipped(weights_file())}


def features(reading: Reading, neighbours: Sequence[Reading | None]) -> list[str]:
    """`neighbours` are the likeliest readings of the word before and the two after; None stands for punctuation."""
    word, _, shape = _described(reading)
    (_, stem_before, before), (next_word, next_stem, after), (_, stem_beyond, beyond) = map(_described, neighbours)
    return [
        word,
        shape,
        f"{shape} < {before}",
        f"{shape} < {stem_before}",
        f"{shape} > {after}",
        f"{shape} > {next_stem}",
        f"{shape} > -{next_word[-3:]}",
        f"{shape} > {after} > {beyond}",
        f"{shape} > {after} > {stem_beyond}",
        f"{word} < {before}",
        f"{word} < {stem_before}",
        f"{word} > {after}",
        f"{word} > {next_stem}",
    ]


@lru_cache(100_000)
def _described(reading: Reading | None) -> tuple[str, str, str]:
    if reading is None:
        return ".", ".", "."
    stem, suffixes = reading.analysis.stem, reading.analysis.suffixes
    ending = "izafet" if reading.izafet else suffixes[-1].suffix.name if suffixes else "bare"
    kind = "LOAN" if stem.is_loan and stem.word_class == "noun" else stem.word_class.upper()
    return reading.letters + "-i" * reading.izafet, stem.latin, f"{kind}:{ending}"
