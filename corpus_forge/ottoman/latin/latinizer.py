"""Ottoman script -> old Turkish, a line at a time."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.morphology.sounds import VOWELS, ending_of
from corpus_forge.morphology.stem_forms import forms_of
from corpus_forge.ottoman.latin import context
from corpus_forge.ottoman.latin.readings import Reading, WordReader
from corpus_forge.ottoman.latin.skeleton import loose
from corpus_forge.ottoman.latin.written import shipped_usual, with_marks, written
from corpus_forge.text.casing import capitalize
from corpus_forge.text.script import IZAFET_HAMZA, NON_JOINER, latin_signs, standard_letters

_WORD = re.compile(f"([ء-غف-وپچژگڭیإ][ء-غف-وپچژگڭیإ\u064b{IZAFET_HAMZA}{NON_JOINER}]*)")
_SENTENCE_START = re.compile(r"(^\W*|[.!?] +[\"“(]?)([^\W\d_])")
_NUMBER_BEFORE = re.compile(r"(\d+)( ?)$")
_DIGITS = ("", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz")
_TENS = ("yüz", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan")
_MOST_JOINED = 3
_JOIN_COST = 2.0
_SPLIT_COST = 2.0
_DOUBTFUL_COST = 7.5


class Unit(NamedTuple):
    """A word's readings, and the signs and spaces before it."""

    before: str
    readings: list[Reading]


class Latinizer:
    def __init__(
        self, analyser: Analyser, weights: Mapping[str, float] | None = None, usual: Mapping[str, str] | None = None
    ) -> None:
        self._reader = WordReader(analyser)
        self._weights = context.shipped_weights() if weights is None else weights
        self._usual = shipped_usual() if usual is None else usual
        self._spaced = {loose(stem.ottoman.split()[0]) for stem in analyser.stems if " " in stem.ottoman}
        self._alone = lru_cache(200_000)(self._one_or_two)

    def line(self, ottoman: str) -> str:
        units, rest = self.units(ottoman)
        pieces: list[str] = []
        last: Reading | None = None
        for at, (before, readings) in enumerate(units):
            reading = readings[0]
            if readings[1:]:
                around = neighbours(units, at)
                reading = max(readings, key=lambda each: self._score(each, around))
            if last and before == " " and (fused := _fused(last, reading)):
                pieces[-1], before = fused, ""
            pieces += [before, written(reading, self._usual)]
            last = reading
        return _SENTENCE_START.sub(lambda start: start[1] + capitalize(start[2]), "".join([*pieces, rest]))

    def units(self, ottoman: str) -> tuple[list[Unit], str]:
        """The words of a line, and what follows the last one. Print may space one word as two, or two as one."""
        text = latin_signs(standard_letters(unicodedata.normalize("NFKC", " ".join(ottoman.split()))))
        pieces = _WORD.split(text)
        signs, words = pieces[::2], [_izafet_as_hamza(word.strip(NON_JOINER)) for word in pieces[1::2]]
        marks_kaf = "گ" in text or "ڭ" in text
        units, at = [], 0
        while at < len(words):
            if ending := self._after_number(signs[at], words[at]):
                signs[at + 1], count = signs[at] + ending + signs[at + 1], 1
            elif not loose(words[at]):
                signs[at + 1], count = signs[at] + signs[at + 1], 1
            else:
                _, count, found = min(self._groupings(words[at : at + _MOST_JOINED], signs[at + 1 : at + _MOST_JOINED], marks_kaf), key=lambda way: way[0])
                units += [Unit(" " if later else signs[at], readings) for later, readings in enumerate(found)]
            at += count
        return units, signs[-1]

    def _groupings(self, words: Sequence[str], between: Sequence[str], marks_kaf: bool) -> Iterator[tuple[float, int, list[list[Reading]]]]:
        """The first word alone, or joined with the next ones, each after what it costs more than reading them apart."""
        apart, alone = self._alone(words[0], marks_kaf)
        yield 0.0, 1, alone
        for count in range(2, len(words) + 1):
            after_he = words[count - 2].endswith("ه")
            if between[count - 2] != " " or not (after_he or loose(words[0]) in self._spaced):
                return
            apart += self._alone(words[count - 1], marks_kaf)[0]
            readings = self._reader.readings("".join(words[:count]), marks_kaf)
            if spaced := [each for each in readings if (each.analysis.head or each.analysis.form).ottoman.count(" ") == count - 1]:
                yield spaced[0].cost - apart, count, [spaced]
            elif readings and after_he:
                yield readings[0].cost + _JOIN_COST - apart, count, [readings]

    def _one_or_two(self, word: str, marks_kaf: bool) -> tuple[float, list[list[Reading]]]:
        read = self._reader.readings
        ways = [(readings[0].cost, [readings])] if (readings := read(word, marks_kaf)) else []
        if loose(word) and (not ways or ways[0][0] > _DOUBTFUL_COST):
            for cut in range(2, min(len(word), 20) - 1):
                if (second := read(word[cut:], marks_kaf)) and (first := read(word[:cut], marks_kaf)):
                    ways.append((first[0].cost + second[0].cost + _SPLIT_COST, [first, second]))
            if not readings:
                guess = self._reader.guess(word)
                ways.append((guess.cost, [[guess]]))
        return min(ways, key=lambda way: way[0], default=(0.0, []))

    def _after_number(self, before: str, word: str) -> str | None:
        """The ending of 1335'te or 19 uncu, in harmony with the number as it is spoken."""
        number = _NUMBER_BEFORE.search(before[-6:])
        if number is None or (number[2] and not word.startswith("نجی")):
            return None
        spoken = _DIGITS[int(number[1][-1])] or _TENS[int(number[1].zfill(2)[-2])]
        chains = self._reader.endings.read(("numeral",), ending_of(spoken), "anything", loose(word))
        return "'" * (not number[2]) + "".join(morph.letters for morph in chains[0][1].morphs) if chains else None

    def _score(self, reading: Reading, around: Sequence[Reading | None]) -> float:
        evidence = sum([self._weights.get(name, 0.0) for name in context.features(reading, around)])
        return evidence - context.COST_WEIGHT * reading.cost


def neighbours(units: Sequence[Unit], at: int) -> list[Reading | None]:
    def follows(index: int) -> bool:
        return 0 < index < len(units) and units[index].before == " "

    return [
        units[at - 1].readings[0] if follows(at) else None,
        units[at + 1].readings[0] if follows(at + 1) else None,
        units[at + 2].readings[0] if follows(at + 1) and follows(at + 2) else None,
    ]


def _izafet_as_hamza(word: str) -> str:
    return f"{word[:-1]}ه{IZAFET_HAMZA}" if word.endswith("ة") else word


def _fused(noun: Reading, verb: Reading) -> str | None:
    """A short noun whose shape changes before etmek is written with it: hissetmek, emretmek."""
    stem = noun.analysis.stem
    if verb.analysis.stem.latin != "et" or verb.analysis.stem.word_class != "verb" or noun.analysis.suffixes or noun.izafet:
        return None
    changed = [form for form in forms_of(stem) if form.needs == "vowel or end" and sum(map(VOWELS.__contains__, form.letters)) == 1]
    return with_marks(changed[0]) if changed and not noun.analysis.head else None


@lru_cache(2)
def latinizer_for(analyser: Analyser) -> Latinizer:
    return Latinizer(analyser)


def latinize(lines: Iterable[str], lexicons: Sequence[Path | str] = (), suffixes: Sequence[Path | str] = ()) -> list[str]:
    """Line N in is line N out."""
    latinizer = latinizer_for(load_analyser(lexicons, suffixes))
    return [latinizer.line(line) for line in ([lines] if isinstance(lines, str) else lines)]
