"""A line as words with their readings. Print may space one word as two, or two as one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from corpus_forge.morphology.analyser import Analyser
from corpus_forge.morphology.sounds import ending_of
from corpus_forge.ottoman.latin.readings import Reading, WordReader
from corpus_forge.ottoman.latin.skeleton import loose
from corpus_forge.text.script import IZAFET_HAMZA, NON_JOINER, latin_signs, standard_letters

_WORD = re.compile(f"([ء-غف-وپچژگڭی\u064b{IZAFET_HAMZA}{NON_JOINER}]+)")
_NUMBER_BEFORE = re.compile(r"(\d+)( ?)$")
_DIGITS = ("", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz")
_TENS = ("yüz", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan")
_QUESTION = re.compile("(?<=..)می(?=(در|دی|یدی|سكز|سڭز|یم|یز)?$)")
_MOST_JOINED = 3
_LONGEST_FIRST_WORD = 20
_SPACED_STEM_COST = 1.2
_JOIN_COST = 0.7
_JOIN_COST_BESIDE_NON_JOINERS = 2.5
_SPLIT_COST = 2.0
_QUESTION_COST = 0.2
_DOUBTFUL_COST = 7.5


class Unit(NamedTuple):
    """A word's readings, and the signs and spaces before it."""

    before: str
    readings: list[Reading]


class LineReader:
    def __init__(self, analyser: Analyser) -> None:
        self._reader = WordReader(analyser)
        leading = (stem for stem in analyser.stems if " " in stem.ottoman or stem.word_class == "prefix")
        self._first_parts = {loose(stem.ottoman.split()[0]) for stem in leading}
        self._alone = lru_cache(200_000)(self._one_or_two)

    def units(self, ottoman: str) -> tuple[list[Unit], str]:
        """The words of a line, and what follows the last one."""
        text = latin_signs(standard_letters(unicodedata.normalize("NFKC", " ".join(ottoman.split()))))
        pieces = _WORD.split(text)
        signs, words = pieces[::2], [_izafet_as_hamza(word.strip(NON_JOINER)) for word in pieces[1::2]]
        marks_kaf = "گ" in text or "ڭ" in text
        join_cost = _JOIN_COST_BESIDE_NON_JOINERS if marks_kaf or NON_JOINER in text else _JOIN_COST
        units, at = [], 0
        while at < len(words):
            count = 1
            if (ending := self._after_number(signs[at], words[at])) or not loose(words[at]):
                signs[at + 1] = signs[at] + ending + signs[at + 1]
            else:
                near = words[at : at + _MOST_JOINED], signs[at + 1 : at + _MOST_JOINED]
                _, count, found = min(self._groupings(*near, marks_kaf, join_cost), key=itemgetter(0))
                units += [Unit(" " if later else signs[at], readings) for later, readings in enumerate(found)]
            at += count
        return units, signs[-1]

    def _groupings(
        self, words: Sequence[str], between: Sequence[str], marks_kaf: bool, join_cost: float
    ) -> Iterator[tuple[float, int, list[list[Reading]]]]:
        """The first word alone, or joined with the next ones, after what that costs more than reading them apart."""
        apart, alone = self._alone(words[0], marks_kaf)
        yield 0.0, 1, alone
        for count in range(2, len(words) + 1):
            # Typists put a space for the non-joiner.
            after_vowel = words[count - 2].endswith("ه") or words[count - 2][-1:] == words[count - 1][:1] == "ی"
            if between[count - 2] != " " or not (after_vowel or loose(words[0]) in self._first_parts):
                return
            apart += self._alone(words[count - 1], marks_kaf)[0]
            readings = self._reader.readings("".join(words[:count]), marks_kaf)
            if spaced := [each for each in readings if _has_parts(each, count)]:
                yield (
                    spaced[0].cost + (-_SPACED_STEM_COST if spaced[0].analysis.head else _SPACED_STEM_COST) - apart,
                    count,
                    [spaced],
                )
            elif readings and after_vowel:
                yield readings[0].cost + join_cost - apart, count, [readings]

    def _one_or_two(self, word: str, marks_kaf: bool) -> tuple[float, list[list[Reading]]]:
        read = self._reader.readings
        ways = [(readings[0].cost, [readings])] if (readings := read(word, marks_kaf)) else []
        cuts = {}
        if not ways or ways[0][0] > _DOUBTFUL_COST:
            cuts = dict.fromkeys(range(2, min(len(word), _LONGEST_FIRST_WORD) - 1), _SPLIT_COST)
        if question := _QUESTION.search(word):
            cuts[question.start()] = _QUESTION_COST
        for cut, cost in cuts.items():
            if (first := read(word[:cut], marks_kaf)) and (second := read(word[cut:], marks_kaf)):
                ways.append((first[0].cost + second[0].cost + cost, [first, second]))
        if not readings and loose(word):
            guess = self._reader.guess(word)
            ways.append((guess.cost, [[guess]]))
        return min(ways, key=itemgetter(0), default=(0.0, []))

    def _after_number(self, before: str, word: str) -> str:
        """The ending of 1335'te or 19 uncu, in harmony with the number as it is spoken."""
        number = _NUMBER_BEFORE.search(before[-6:])
        if number is None or (number[2] and not word.startswith("نجی")):
            return ""
        spoken = _DIGITS[int(number[1][-1])] or _TENS[int(number[1].zfill(2)[-2])]
        chains = self._reader.endings.read(("numeral",), ending_of(spoken), "anything", loose(word))
        return "’" * (not number[2]) + "".join(morph.letters for morph in chains[0][1].morphs) if chains else ""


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


def _has_parts(reading: Reading, count: int) -> bool:
    head, form = reading.analysis.head, reading.analysis.form
    return count == 2 if head else form.ottoman.count(" ") == count - 1
