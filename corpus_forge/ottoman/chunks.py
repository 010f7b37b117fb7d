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
_NO_SIGNS = ("", "")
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

    def followed_by(self, mark: str) -> "Chunk":
        """Of a bare word. No izafet stands before a mark."""
        sign, is_open = ottoman_signs(mark), bool(self.rivals or self.as_suffix)
        return Chunk(self.text + sign, self.words, ("", sign), self.guessed, self.rivals, None, self.as_suffix, is_open)


def read_chunk(latin: str, speller: WordSpeller) -> Chunk:
    if latin.isalpha() and not (_ROMAN.fullmatch(latin) or ARABIC_SCRIPT.search(latin)):
        return _lone_word(latin, speller.readings(latin), _NO_SIGNS, speller)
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
    if len(words) == 1:
        return _lone_word(pieces[1], readings, tuple(signs), speller)
    text = signs[0] + "".join(word.ottoman + sign for word, sign in zip(words, signs[1:], strict=True))
    return Chunk(text, tuple(words), tuple(signs), sum(word.source != "lexicon" for word in words))


def _lone_word(letters: str, readings: list[Word], signs: tuple[str, ...], speller: WordSpeller) -> Chunk:
    word = readings[0]
    rivals = tuple(readings) if len({rival.ottoman for rival in readings}) > 1 else ()
    as_izafet = None if signs[1] or word.source == "unknown" else _unmarked_izafet(readings)
    as_suffix = speller.suffix(letters) if _LOOSE_SUFFIX.fullmatch(letters) else None
    text, is_open = signs[0] + word.ottoman + signs[1], bool(rivals or as_izafet or as_suffix)
    return Chunk(text, (word,), signs, int(word.source != "lexicon"), rivals, as_izafet, as_suffix, is_open)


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
