"""The possible spellings of one word, with its hyphens, izafet and Arabic article."""

import re
import unicodedata
from functools import cached_property
from typing import Literal, NamedTuple

from corpus_forge.morphology.analyser import LONGEST_WORD, Analyser, Analysis
from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.sounds import Ending
from corpus_forge.morphology.stem_forms import StemForm, lookup_key
from corpus_forge.ottoman.guess import Guesser, detached_suffixes
from corpus_forge.ottoman.letters import spell_by_rules
from corpus_forge.ottoman.spelling import ARTICLE, prefixed, spell, with_izafet, with_suffixes
from corpus_forge.text.casing import lower

Source = Literal["lexicon", "guess", "unknown"]

_TURKISH_WORD = re.compile(r"[a-zçğıöşüâîû]+(?:'[a-zçğıöşüâîû]+)*'?")
_IZAFET = re.compile("y?[ıiuüî]")
_WITH_ARTICLE = re.compile(r"(.+)'[ldnrsşzt]")
_LONE_ARTICLE = re.compile("[aeiuü]l")
_SCHOLARLY = str.maketrans(
    {"ā": "â", "ī": "î", "ū": "û", "ñ": "n", "ß": "s", "ø": "o", "æ": "e", "œ": "ö", "ł": "l", "đ": "d"}
)
_RIVAL_COST = 3.5
_NOT_A_LOAN_COST = 2.0
_NOTHING = StemForm("a", Stem("", ""), "", (), Ending("i", "a"), "anything", 0.0)


class Word(NamedTuple):
    """`analyses` has one for each part of a hyphenated word."""

    latin: str
    ottoman: str
    source: Source
    analyses: tuple[Analysis, ...] = ()
    izafet: bool = False

    @property
    def explanation(self) -> str:
        return " - ".join(map(str, self.analyses)) + " + izafet" * self.izafet


class WordSpeller:
    def __init__(self, analyser: Analyser, guesses: bool = True) -> None:
        self._analyser = analyser
        self._guesses = guesses

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self._analyser)

    def readings(self, latin: str) -> list[Word]:
        """The likeliest reading, then its near rivals."""
        if "-" in latin:
            return self._hyphenated(latin)
        return self._simple(latin)

    def suffix(self, latin: str) -> Word | None:
        """The ending of 1336'da or (Tanin)in."""
        chain = detached_suffixes(self._analyser, lower(latin))
        return chain and Word(latin, with_suffixes(_NOTHING, chain.morphs), "lexicon")

    def _simple(self, latin: str, expect_loan: bool = False) -> list[Word]:
        analyses = self._analyser.analyses(latin)
        if analyses and expect_loan:
            analyses = tuple(sorted(map(_as_loan, analyses), key=lambda analysis: analysis.cost))
        if not analyses:
            return [self._guessed(latin)]
        limit = analyses[0].cost + _RIVAL_COST
        return [Word(latin, spell(analysis), "lexicon", (analysis,)) for analysis in analyses if analysis.cost < limit]

    def _guessed(self, latin: str) -> Word:
        plain = _without_foreign_marks(latin)
        if not _TURKISH_WORD.fullmatch(lower(plain)):
            return Word(latin, latin, "unknown")
        if len(plain) == 1:  # An initial needs no lexicon.
            return Word(latin, spell_by_rules(lookup_key(plain))[0], "lexicon")
        if plain != latin and self._analyser.analyses(plain):
            return self._simple(plain)[0]._replace(latin=latin)
        if not self._guesses:
            return Word(latin, latin, "unknown")
        if len(plain) > LONGEST_WORD:
            return Word(latin, spell_by_rules(lookup_key(plain)), "guess")
        analysis = self._guesser.guess(plain)
        return Word(latin, spell(analysis), "guess", (analysis,))

    def _hyphenated(self, latin: str) -> list[Word]:
        base, _, last = latin.rpartition("-")
        if _IZAFET.fullmatch(lower(last)) and len(latin) < 2 * LONGEST_WORD:
            words = self._hyphenated(base) if "-" in base else self._simple(base, expect_loan=True)
            return [
                word._replace(latin=latin, ottoman=with_izafet(word.ottoman, lower(base)), izafet=True)
                for word in words
            ]
        parts = latin.split("-")
        for analysis in self._analyser.analyses(latin):
            if (
                analysis.head is None
                and len(analysis.form.letters) > len(lookup_key(base))
                and analysis.stem.kind != "verbs"
            ):
                return [Word(latin, spell(analysis), "lexicon", (analysis,))]
        return [self._compound(latin, parts)]

    def _compound(self, latin: str, parts: list[str]) -> Word:
        """Persian and Arabic compounds are written as words side by side; a hyphen between names stays."""
        ottoman = ""
        words: list[Word] = []
        for at, part in enumerate(parts):
            is_last = at == len(parts) - 1
            if at and _IZAFET.fullmatch(lower(part)):
                ottoman = with_izafet(ottoman, lower(parts[at - 1]))
                continue
            if at and not is_last and _LONE_ARTICLE.fullmatch(lower(part)):
                ottoman += f" {ARTICLE}"
                continue
            word = (None if is_last else self._prefix(part)) or self._simple(part, expect_loan=not is_last)[0]
            if not words:
                ottoman = word.ottoman
            elif ottoman.endswith(f" {ARTICLE}") or _is_prefix(words[-1]):
                ottoman = prefixed(ottoman, word.ottoman)
            else:
                ottoman += ("-" if part[0].isupper() else " ") + word.ottoman
            words.append(word)
        sources = {word.source for word in words}
        source: Source = "unknown" if "unknown" in sources else "guess" if "guess" in sources else "lexicon"
        return Word(latin, ottoman, source, tuple(analysis for word in words for analysis in word.analyses))

    def _prefix(self, part: str) -> Word | None:
        """bî-, bi't- and the like, or any word that carries the article of the next: dârü'l-."""
        article = _WITH_ARTICLE.fullmatch(lower(part))
        key = lookup_key(f"{article[1]}l" if article else part)
        for form in self._analyser.forms(key):
            if form.letters == key and form.stem.word_class == "prefix":
                return Word(part, form.ottoman, "lexicon", (Analysis(form.cost, form, ()),))
        if article is None or len(article[1]) < 2:
            return None
        base = article[1][:-1].rstrip("'")
        if not self._analyser.analyses(base) and self._analyser.analyses(article[1]):
            base = article[1]
        word = self._simple(base, expect_loan=True)[0]
        return word._replace(ottoman=f"{word.ottoman} {ARTICLE}")


def _is_prefix(word: Word) -> bool:
    return any(analysis.stem.word_class == "prefix" for analysis in word.analyses)


def _as_loan(analysis: Analysis) -> Analysis:
    turkish_suffixes = any("loan" not in morph.suffix.follows for morph in analysis.suffixes)
    return analysis._replace(cost=analysis.cost + _NOT_A_LOAN_COST * (turkish_suffixes + (not analysis.stem.is_loan)))


def _without_foreign_marks(word: str) -> str:
    if _TURKISH_WORD.fullmatch(lower(word)) and unicodedata.is_normalized("NFKC", word):
        return word
    letters = unicodedata.normalize("NFC", word).translate(_SCHOLARLY)
    return "".join(
        letter if _TURKISH_WORD.match(lower(letter)) else unicodedata.normalize("NFKD", letter)[0] for letter in letters
    )
