"""How far a word's case, circumflexes and apostrophes speak against a reading of it."""

import re

from corpus_forge.morphology.chains import Morph
from corpus_forge.morphology.stem_forms import StemForm
from corpus_forge.text.casing import lower

_LONG_VOWEL_LETTERS = {"â": "اآأیعء", "î": "یئ", "û": "وؤ"}
_GLOTTAL_LETTER = re.compile("[عءأؤئ]")
_FIRM_LATIN_CONSONANT = re.compile(r"([bcçdfgğjklmnprsştz])\1?")
_FIRM_OTTOMAN_CONSONANT = re.compile("[^اآویهحخعءأؤئ \u200c]")

_LOWER_CASE_NAME_COST = 3.0
_UNEXPECTED_MARK_COST = 1.2
_IMPOSSIBLE_MARK_COST = 2.4
_MISSING_MARK_COST = 0.2
_NOT_A_NAME_COST = 1.5


def marks_cost(form: StemForm, suffixes: tuple[Morph, ...], written: str, capital: bool) -> float:
    """`written` is in lower case, and begins with `form`."""
    stem = form.stem
    cost = _LOWER_CASE_NAME_COST if stem.word_class == "name" and not capital else 0.0
    if "'" in written:
        cost += _apostrophe_cost(form, written, capital)
        written = written.replace("'", "")
    elif "'" in stem.latin:
        cost += _MISSING_MARK_COST
    if _has_circumflex(written) or _has_circumflex(stem.latin):
        cost += _circumflex_cost(form, suffixes, written)
    return cost


def _has_circumflex(text: str) -> bool:
    return "â" in text or "î" in text or "û" in text


def _apostrophe_cost(form: StemForm, written: str, capital: bool) -> float:
    """It stands for an ayn or a hamza, or parts a name from its suffixes."""
    at, stem = written.index("'"), form.stem
    if at >= len(form.letters) and capital:
        if stem.word_class == "name":
            return 0.0
        return _NOT_A_NAME_COST * (2 if stem.word_class == "verb" else 1) + (at > len(form.letters))
    return 0.0 if _has_glottal_after(written[:at], stem.ottoman) else _IMPOSSIBLE_MARK_COST


def _has_glottal_after(latin: str, ottoman: str) -> bool:
    """i'zâm is اعزام and not عظام; ref'i is رفع and not رفیع."""
    consonants = len(_FIRM_LATIN_CONSONANT.findall(latin))
    for glottal in _GLOTTAL_LETTER.finditer(ottoman, 1):
        before = ottoman[: glottal.start()]
        vowel_between = _FIRM_LATIN_CONSONANT.match(latin[-1:]) and before[-1] in "اوی"
        if len(_FIRM_OTTOMAN_CONSONANT.findall(before)) == consonants and not vowel_between:
            return True
    return False


def _circumflex_cost(form: StemForm, suffixes: tuple[Morph, ...], written: str) -> float:
    stem, cost = form.stem, 0.0
    in_stem, after_stem = written[: len(form.letters)], written[len(form.letters) :]
    for seen, expected in zip(written, lower(stem.latin).replace("'", ""), strict=False):
        if (seen in _LONG_VOWEL_LETTERS) != (expected in _LONG_VOWEL_LETTERS):
            cost += _UNEXPECTED_MARK_COST if seen in _LONG_VOWEL_LETTERS else _MISSING_MARK_COST
    if _has_circumflex(in_stem):
        letters = stem.ottoman if stem.ottoman[0] == "آ" else stem.ottoman[1:]
        unwritten = any(
            vowel in in_stem and set(long).isdisjoint(letters) for vowel, long in _LONG_VOWEL_LETTERS.items()
        )
        cost += _IMPOSSIBLE_MARK_COST * unwritten + _UNEXPECTED_MARK_COST * (stem.kind in ("turkish", "verbs"))
    if _has_circumflex(after_stem) and suffixes and "loan" not in suffixes[0].suffix.follows:
        cost += _IMPOSSIBLE_MARK_COST
    return cost
