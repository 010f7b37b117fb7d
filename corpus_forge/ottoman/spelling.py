"""Spells a stem and its suffixes in the Ottoman script."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from corpus_forge.morphology.analyser import Analysis
from corpus_forge.morphology.chains import Morph
from corpus_forge.morphology.sounds import FRONT, ROUNDED, VOWELS
from corpus_forge.morphology.stem_forms import StemForm, softened_spelling
from corpus_forge.text.files import shipped
from corpus_forge.text.script import IZAFET_HAMZA, NON_JOINER
from corpus_forge.text.tables import read_shipped

ARTICLE = "ال"

BUFFERS = {"": "", "y": "ی", "n": "ن", "s": "س", "ş": "ش"}
_NEVER_JOIN = "اآدذرزژو"
_LETTERS_A_JOIN_SEES = 5


class _Join(NamedTuple):
    pieces: list[str]
    ends: re.Pattern[str]
    becomes: str
    only_front: bool


def spell(analysis: Analysis) -> str:
    word = with_suffixes(analysis.form, analysis.suffixes)
    head = analysis.head
    if head is None:
        return word
    return prefixed(head.ottoman, word) if head.stem.word_class == "prefix" else f"{head.ottoman} {word}"


def prefixed(prefix: str, word: str) -> str:
    return prefix + word if prefix.endswith(ARTICLE) or prefix[-1] in _NEVER_JOIN else prefix + NON_JOINER + word


def with_suffixes(form: StemForm, morphs: tuple[Morph, ...]) -> str:
    if not morphs:
        return form.ottoman
    start, end = form.ottoman[:-_LETTERS_A_JOIN_SEES], form.ottoman[-_LETTERS_A_JOIN_SEES:]
    piece = "its" if "possessed" in form.stem.flags else form.stem.word_class
    after_vowel = form.letters[-1] in VOWELS
    for morph in morphs:
        end = _joined(end, piece, after_vowel, morph)
        piece, after_vowel = morph.suffix.name, morph.letters[-1] in VOWELS
    return start + end


def with_izafet(word: str, latin: str) -> str:
    """Izafet is written only after a vowel: with ye after alef or vav, with a hamza over he."""
    if latin[-1] not in "aâeouûü":
        return word
    if latin[-1] in "aâ" and word.endswith("ی"):  # شوری, but شورای دولت
        return word[:-1] + "ای"
    return word + {"ا": "ی", "و": "ی", "ه": IZAFET_HAMZA}.get(word[-1:], "")


def spell_suffix(morph: Morph) -> str:
    return BUFFERS[morph.buffer] + _without_buffer(morph)


def _without_buffer(morph: Morph) -> str:
    suffix = morph.suffix
    right = (morph.harmony in ROUNDED and suffix.rounded) or (morph.harmony in FRONT and suffix.front) or suffix.ottoman
    if morph.letters[-1] == "ğ":
        right = softened_spelling(right)
    return right


@lru_cache(50_000)
def _joined(left: str, piece: str, after_vowel: bool, morph: Morph) -> str:
    ends_in_vowel_he = after_vowel and left.endswith("ه")
    # A final ayn is a consonant in the script, although it is not heard: موقعی for mevkii and mevkisi.
    buffer = "" if left.endswith("ع") else BUFFERS[morph.buffer]
    for join in _joins().get(morph.suffix.name, ()):
        fits = piece in join.pieces or (buffer and "buffered" in join.pieces)
        if fits and (morph.harmony in FRONT or not join.only_front) and (end := join.ends.search(left)):
            left = left[: end.start()].removesuffix(NON_JOINER) + join.becomes
            break
    if ends_in_vowel_he and left.endswith("ه"):
        left += NON_JOINER
    return left + buffer + _without_buffer(morph)


@cache
def _joins() -> dict[str, list[_Join]]:
    joins: dict[str, list[_Join]] = {}
    for _, cells in read_shipped(shipped("suffix_tables") / "joins.tsv"):
        join = _Join(
            cells["piece"].split(), re.compile(f"(?:{cells['ends']})$"), cells["becomes"], cells["vowels"] == "front"
        )
        for name in cells["before"].split():
            joins.setdefault(name, []).append(join)
    return joins
