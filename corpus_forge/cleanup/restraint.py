"""Corrections that would modernise a word, or guess at one, and so are never made."""

import re

from corpus_forge.cleanup.word_model import WordModel
from corpus_forge.text.casing import lower
from corpus_forge.text.characters import fold

_CIRCUMFLEX = re.compile("[âîû]")
_DEVOICED = str.maketrans("bcdğ", "pçtk")
_LONGEST_FRAGMENT = 3
_COMMON_SHORT_WORD = 3.6


def may_become(word: str, text: str, words: WordModel) -> bool:
    if " " in text:
        return _may_split(text.split(" "), words)
    before, after = lower(word), lower(text)
    if before[:-1] == after[:-1] and before[-1] != after[-1] == before[-1].translate(_DEVOICED):
        return False  # muhtac, Receb
    if len(_CIRCUMFLEX.findall(after)) > len(_CIRCUMFLEX.findall(before)):
        return words.has_its_circumflexes(text)
    return fold(word) != fold(text) or word[0] != text[0] or not words.knows(word)


def _may_split(parts: list[str], words: WordModel) -> bool:
    if any(len(part) <= _LONGEST_FRAGMENT and not is_short_word(part, words) for part in parts):
        return False
    return not any(_is_old_compound(left, right, words) for left, right in zip(parts, parts[1:], strict=False))


def is_short_word(word: str, words: WordModel) -> bool:
    """Nearly any two or three letters can be read as something; few of them are likely to be."""
    return words.cost(word) < _COMMON_SHORT_WORD + (len(word) == _LONGEST_FRAGMENT) and (len(word) > 1 or word in "oO")


def _is_old_compound(left: str, right: str, words: WordModel) -> bool:
    """`arzederim`, `mevcudolmıyan`."""
    is_bare_loan = any(reading.stem.is_loan and not reading.suffixes for reading in words.analyser.analyses(left))
    return is_bare_loan and right.islower() and words.is_auxiliary(right)
