"""What stands between two spaces: words, numbers and punctuation. Each distinct chunk is spelled once."""

import re
from typing import NamedTuple

from corpus_forge.morphology.analyser import Analysis
from corpus_forge.ottoman.spelling import spell, with_izafet
from corpus_forge.ottoman.words import Word, WordSpeller
from corpus_forge.text.casing import lower
from corpus_forge.text.script import ARABIC_SCRIPT, ottoman_signs
from corpus_forge.text.tokens import LETTER

_WORD = re.compile(rf"({LETTER}+(?:(?:'?-|'){LETTER}+)*)")
_BEFORE_SUFFIX = re.compile(r"""(?:\d['.]?|[)\]”»"]'?|\.')$""")
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_LOOSE_SUFFIX = re.compile(r"[ıiuü]?nc[ıiuü]\w*|t[ae]n?")
_IZAFET_LIKE = ("its", "accusative", "izafet", "nisba")


class Chunk(NamedTuple):
    """`signs` stand around the words. A lone word may have `rivals`, or other spellings, that its neighbours choose."""

    text: str
    words: tuple[Word, ...]
    signs: tuple[str, ...]
    guessed: int = 0
    rivals: tuple[Word, ...] = ()
    as_izafet: Word | None = None
    as_suffix: Word | None = None
    is_open: bool = False

    def spelled(self, word: Word) -> "Chunk":
        return Chunk(self.signs[0] + word.ottoman + self.signs[1], (word,), self.signs, self.guessed)


def read_chunk(latin: str, speller: WordSpeller) -> Chunk:
    pieces = _WORD.split(latin)
    signs, words = [ottoman_signs(sign) for sign in pieces[::2]], []
    readings: list[Word] = []
    for at, letters in enumerate(pieces[1::2]):
        before = pieces[2 * at]
        if ARABIC_SCRIPT.search(letters):
            readings = [Word(letters, letters, "unknown")]
        elif (
            (at or before[:1].isdigit() or before[1:])
            and _BEFORE_SUFFIX.search(before)
            and letters.islower()
            and (suffix := speller.suffix(letters))
        ):
            readings, signs[at] = [suffix], signs[at].removesuffix("'")
        elif (roman := _ROMAN.fullmatch(letters)) and (len(letters) > 1 or letters == "I"):
            readings = [Word(letters, ottoman_signs(str(10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2]))), "lexicon")]
        else:
            readings = speller.readings(letters)
        words.append(readings[0])
    text = signs[0] + "".join(word.ottoman + sign for word, sign in zip(words, signs[1:], strict=True))
    guessed = sum(word.source != "lexicon" for word in words)
    if len(words) != 1:
        return Chunk(text, tuple(words), tuple(signs), guessed)
    rivals = tuple(readings) if any(word.ottoman != readings[0].ottoman for word in readings) else ()
    as_izafet = None if signs[1] or words[0].source == "unknown" else _unmarked_izafet(readings)
    as_suffix = speller.suffix(pieces[1]) if _LOOSE_SUFFIX.fullmatch(pieces[1]) else None
    return Chunk(
        text, tuple(words), tuple(signs), guessed, rivals, as_izafet, as_suffix, bool(rivals or as_izafet or as_suffix)
    )


def _unmarked_izafet(readings: list[Word]) -> Word | None:
    """The reading of `harbi` as `harb-i`, if the word has one."""
    latin = lower(readings[0].latin)
    if latin[-1] not in "ıiuü" or "-" in latin or "'" in latin[-3:]:
        return None
    for word in readings:
        for analysis in word.analyses:
            if _ends_like_izafet(analysis):
                base = analysis._replace(suffixes=analysis.suffixes[:-1])
                letters = latin.removesuffix(analysis.suffixes[-1].letters)
                return word._replace(ottoman=with_izafet(spell(base), letters), analyses=(base,), izafet=True)
    return None


def _ends_like_izafet(analysis: Analysis) -> bool:
    if not analysis.suffixes or analysis.stem.word_class in ("verb", "particle", "pronoun-n"):
        return False
    *derivations, last = analysis.suffixes
    foreign = analysis.stem.is_loan or analysis.stem.kind in ("guessed", "user", "western")
    return (
        foreign
        and last.suffix.name in _IZAFET_LIKE
        and last.buffer != "s"
        and all("loan" in morph.suffix.follows for morph in derivations)
    )
