"""Spells an unknown stem: by letter rules if it looks Turkish or Western, or else by a model of the loanwords."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from math import inf
from pathlib import Path
from typing import Any

from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.ottoman.letters import align_letters, spell_by_rules
from corpus_forge.ottoman.word_lists import listed_frequency
from corpus_forge.stats.ngram import END, NGramModel, count_ngrams
from corpus_forge.store.memo import Memo
from corpus_forge.text.characters import without_circumflexes
from corpus_forge.text.files import shipped

_LETTER_ORDER = 3
_SPELLING_ORDER = 4
_FIRST_SYMBOL = 0x100
_FEWEST_USES = 3
_REMEMBERED_STEPS = 40_000
_BEAM = 8
_BEAM_WIDTH = 2.2
_LISTED_BONUS = 0.6
_LISTED_BONUS_PER_ZIPF = 0.25
_UNWRITTEN_LONG_VOWEL_COST = 2.0
_LONG_VOWEL_LETTERS = {"â": "اآی", "î": "ی", "û": "و"}
_GLOTTAL_LETTERS = "عءأؤئ"


def model_file() -> Path:
    return shipped("lexicons") / "stem_model.json"


def train(stems: Iterable[Stem]) -> dict[str, Any]:
    """Counts of letters in loans and in other stems, and of the loans' (Latin letter, Ottoman letters) pairs."""
    words = sorted(
        {
            (lookup_key(stem.latin), stem.ottoman, stem.is_loan)
            for stem in stems
            if stem.word_class not in ("name", "phrase")
        }
    )
    aligned = [
        list(zip(key, letters, strict=True))
        for key, ottoman, is_loan in words
        if is_loan and (letters := align_letters(key, ottoman))
    ]
    uses = Counter(pair for word in aligned for pair in word)
    symbols = {
        pair: chr(_FIRST_SYMBOL + at)
        for at, pair in enumerate(sorted(pair for pair in uses if uses[pair] >= _FEWEST_USES))
    }
    spellings = ["".join(symbols[pair] for pair in word) for word in aligned if all(pair in symbols for pair in word)]
    return {
        "pairs": list(symbols),
        "spellings": count_ngrams(spellings, _SPELLING_ORDER),
        "loan letters": count_ngrams((key for key, _, is_loan in words if is_loan), _LETTER_ORDER),
        "other letters": count_ngrams((key for key, _, is_loan in words if not is_loan), _LETTER_ORDER),
    }


class StemModel:
    def __init__(self, counts: dict[str, Any]) -> None:
        self._counts = counts
        self._loan_letters = NGramModel(counts["loan letters"])
        self._other_letters = NGramModel(counts["other letters"])
        self._pairs: dict[str, list[tuple[str, str]]] = {}
        self._readings: dict[str, list[tuple[str, str]]] = {}
        for at, (latin, ottoman) in enumerate(counts["pairs"]):
            self._readings.setdefault(ottoman.replace("گ", "ك").replace("آ", "ا"), []).append(
                (chr(_FIRST_SYMBOL + at), latin)
            )
            self._pairs.setdefault(latin, []).append((chr(_FIRST_SYMBOL + at), ottoman))
        self._steps = Memo(self._likely_steps, _REMEMBERED_STEPS)
        self._letter_costs = Memo(self._costs_of_gram, _REMEMBERED_STEPS)

    @cached_property
    def _spellings(self) -> NGramModel:
        return NGramModel(self._counts["spellings"])

    @cached_property
    def _histories(self) -> set[str]:
        return {gram[first:-1] for gram in self._counts["spellings"] for first in range(_SPELLING_ORDER)}

    def stem_costs(self, key: str) -> list[tuple[float, bool]]:
        """For each beginning of a word, how unlike a stem it is, and whether it is more like a loan."""
        text, costs, loan, other = self._loan_letters.start + key, [], 0.0, 0.0
        for at in range(len(key)):
            in_loan, in_other, ends_loan, ends_other = self._letter_costs[text[at : at + _LETTER_ORDER]]
            loan, other = loan + in_loan, other + in_other
            as_loan, as_other = loan + ends_loan, other + ends_other
            costs.append((as_loan, True) if as_loan < as_other else (as_other, False))
        return costs

    def _costs_of_gram(self, gram: str) -> tuple[float, ...]:
        models = self._loan_letters, self._other_letters
        return tuple(model.cost(letters) for letters in (gram, gram[1:] + END) for model in models)

    def spell(self, written: str) -> str:
        """`written` is in lower case, with the circumflexes and apostrophes that the text gave it."""
        letters = written.replace("'", "")
        key = without_circumflexes(letters)
        if (written == key and not self.stem_costs(key)[-1][1]) or not all(letter in self._pairs for letter in key):
            return spell_by_rules(key)

        def cost(candidate: tuple[float, str]) -> float:
            cost, spelling = candidate
            if "'" in written and not any(letter in spelling for letter in _GLOTTAL_LETTERS):
                cost += _UNWRITTEN_LONG_VOWEL_COST
            frequency = listed_frequency(spelling)
            return cost - (frequency and _LISTED_BONUS + _LISTED_BONUS_PER_ZIPF * frequency)

        return min(self._candidates(letters), key=cost)[1] or spell_by_rules(key)

    def read(self, ottoman: str) -> list[tuple[float, str]]:
        """The likeliest Latin letters, with their cost, for each beginning of a spelling that has no hamza or madda."""
        beams = [[(0.0, self._spellings.start, "")], *([] for _ in ottoman)]
        best = []
        for at, entries in enumerate(beams):
            beam = sorted(entries)[:_BEAM]
            beam = sorted([*beam, *self._extended(beam, "")])[:_BEAM]  # Short vowels have no letter.
            best.append(min(((cost + self._spellings.cost(history + END), latin) for cost, history, latin in beam)))
            for end in range(at + 1, min(at + 2, len(ottoman)) + 1):
                beams[end] += self._extended(beam, ottoman[at:end])
            if at < len(ottoman) and not beams[at + 1]:
                beams[at + 1] = beam
        return best[1:]

    def _extended(self, beam: list[tuple[float, str, str]], ottoman: str) -> list[tuple[float, str, str]]:
        return [
            (cost + self._spellings.cost(history + symbol), history[1:] + symbol, latin + letter)
            for cost, history, latin in beam
            for symbol, letter in self._readings.get(ottoman, ())
        ]

    def _candidates(self, letters: str) -> list[tuple[float, str]]:
        beam = [(0.0, self._spellings.start, "")]
        for letter in letters:
            grown, limit = [], inf
            for cost, history, spelling in beam:
                for step, after, ottoman in self._steps[history + letter]:
                    if (total := cost + step) >= limit:
                        break
                    grown.append((total, after, spelling + ottoman))
                    if total + _BEAM_WIDTH < limit:
                        limit = total + _BEAM_WIDTH
            grown.sort()
            beam = [entry for entry in grown[:_BEAM] if entry[0] < limit]
        return [(cost + self._spellings.cost(history + END), spelling) for cost, history, spelling in beam]

    def _likely_steps(self, history_and_letter: str) -> list[tuple[float, str, str]]:
        """The cheapest first. A history is cut to what the model has seen, so that few steps need remembering."""
        history, letter, steps = history_and_letter[:-1], history_and_letter[-1], []
        for symbol, ottoman in self._pairs[without_circumflexes(letter)]:
            cost = self._spellings.cost.__wrapped__(history + symbol)  # Only the few steps kept are remembered.
            if letter in _LONG_VOWEL_LETTERS and not any(long in ottoman for long in _LONG_VOWEL_LETTERS[letter]):
                cost += _UNWRITTEN_LONG_VOWEL_COST
            after = history + symbol
            while after not in self._histories:
                after = after[1:]
            steps.append((cost, after, ottoman))
        steps.sort()
        return [step for step in steps if step[0] < steps[0][0] + _BEAM_WIDTH]


@cache
def shipped_model() -> StemModel:
    return StemModel(json.loads(model_file().read_bytes()))
