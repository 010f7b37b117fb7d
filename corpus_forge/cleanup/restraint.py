"""Corrections that would modernise a word, or guess at one, and so are never made."""

import re
from itertools import pairwise
from math import inf

from corpus_forge.cleanup.word_model import WordModel
from corpus_forge.morphology.sounds import FRONT, FRONTED, VOWELS, ending_of
from corpus_forge.text.casing import lower
from corpus_forge.text.characters import fold

_CIRCUMFLEX = re.compile("[âîû]")
_DEVOICED = str.maketrans("bcdğ", "pçtk")
_WRITTEN_APART = frozenset(["de", "da", "ki", "mi", "mı", "mu", "mü", "ile", "ise", "idi"])
_FRONTED = str.maketrans(FRONTED)
_LONGEST_FRAGMENT = 3
_COMMON_SHORT_WORD = 3.6


def may_become(word: str, text: str, words: WordModel) -> bool:
    if " " in text:
        return _may_split(text.split(" "), words)
    before, after = lower(word), lower(text)
    if _is_old_voicing(before, text, words):
        return False
    if word[:-1] == text and word[-1].islower() and before[-1] != before[-2]:
        return False  # More likely a suffix that the analyser does not expect.
    if _is_other_harmony(fold(word), text, words):
        return False
    if len(_CIRCUMFLEX.findall(after)) > len(_CIRCUMFLEX.findall(before)):
        return words.may_have_circumflexes(text)
    return fold(word) != fold(text) or word[0] != text[0] or not words.knows(word)


def may_join(left: str, right: str, words: WordModel) -> bool:
    if len(left + right) <= _LONGEST_FRAGMENT or (len(left) > 1 and right[0].isupper() != left[-1].isupper()):
        return False
    if left in ("I", "l", "ı", "j"):
        return False  # More often the rule between two columns.
    if words.cost_of_guess(left + right) == inf or (right in _WRITTEN_APART and words.knows(left)):
        return False
    return len(left) <= 2 or not words.is_auxiliary(right)


def _is_old_voicing(before: str, text: str, words: WordModel) -> bool:
    """`muhtac`, `mündericti`, `ihtiyaçı`: old print voices the end of a loan, or not, as it pleases."""
    after = lower(text)
    for at, (old, new) in enumerate(zip(before, after, strict=False)):
        if old != new:
            if new.translate(_DEVOICED) != old.translate(_DEVOICED) or before[at + 1 :] != after[at + 1 :]:
                return False
            readings = words.analyser.analyses(text)
            is_stem_end = any(reading.stem.is_loan and len(reading.form.letters) == at + 1 for reading in readings)
            return is_stem_end or (not readings and at + 1 == len(before))
    return False


def _is_other_harmony(folded: str, text: str, words: WordModel) -> bool:
    """Writers differ on whether a loan with a back vowel takes front suffixes: `itaate`, `itaata`."""
    if folded.translate(_FRONTED) != fold(text).translate(_FRONTED):
        return False
    for reading in words.analyser.analyses(text)[:1]:
        stem = reading.form.letters
        if reading.stem.is_loan and folded.startswith(stem) and ending_of(stem).harmony not in FRONT:
            return len({letter in FRONT for letter in folded[len(stem) :] if letter in VOWELS}) == 1
    return False


def _may_split(parts: list[str], words: WordModel) -> bool:
    if any(len(part) <= _LONGEST_FRAGMENT and not is_short_word(part, words) for part in parts):
        return False
    return not any(_is_old_compound(left, right, words) for left, right in pairwise(parts))


def is_short_word(word: str, words: WordModel) -> bool:
    """Nearly any two or three letters can be read as something; few of them are likely to be."""
    return words.cost(word) < _COMMON_SHORT_WORD + (len(word) == _LONGEST_FRAGMENT) and (len(word) > 1 or word in "oO")


def _is_old_compound(left: str, right: str, words: WordModel) -> bool:
    """`arzederim`, `mevcudolmıyan`; or a noun whose suffix is out of harmony, such as `jurnalda`."""
    if right in ("de", "da"):
        return any(
            not reading.suffixes and reading.stem.word_class in ("noun", "name")
            for reading in words.analyser.analyses(left)
        )
    is_bare_loan = any(reading.stem.is_loan and not reading.suffixes for reading in words.analyser.analyses(left))
    return is_bare_loan and right.islower() and words.is_auxiliary(right)
