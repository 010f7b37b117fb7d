"""How likely a reading is as Turkish, and in this document. Costs are -log10 of probabilities."""

import re
from collections import Counter
from functools import lru_cache
from math import log10

from corpus_forge.cleanup.letter_model import UNIT
from corpus_forge.cleanup.word_model import REMEMBERED_WORDS, WordModel, is_well_formed
from corpus_forge.text.casing import lower

_LETTERS = r"[^\W\d_⁰¹²³⁴-⁹]+"
_WORD = re.compile(rf"{_LETTERS}(?:'{_LETTERS})?")
_IZAFET = re.compile(r"(?<=\w)-y?[iıuüİIUÜ]\b")
_NUMBER = re.compile(r"[0-9]+(?:[.,/:-][0-9]+)*(?:'?[a-zçğıöşü]{2,}|'[aeıiuü])?")
_TOKEN = re.compile(
    rf"""(?P<open>[(\[“«"']*)
    (?P<core>{_NUMBER.pattern}|{_LETTERS}(?:['.-]{_LETTERS})*)?
    (?P<close>(?:\.\.+|[.,:;!?])?[)\]”»"']*(?:\.\.+|[.,:;!?])?[⁰¹²³⁴-⁹*]*-?)""",
    re.VERBOSE,
)
_MARK_COSTS = {",": 1.0, ".": 1.0, "-": 2.0, "'": 3.5}
_OTHER_MARK_COST = 2.5
_ODD_COST = 4.0
_UNKNOWN_COST = 2.5
_UNKNOWN_NAME_COST = 1.5
_COMMON_WORD_COST, _RARE_WORD_COST = 3.5, 8.0
_WEIGHT_OF_RARITY = 0.6
_NUMBER_COST, _INITIAL_COST = 2.5, 3.0
_UNSEEN_WORDS = 3000
_UNLISTED_CIRCUMFLEX_COST = 1.5
_CIRCUMFLEXES_EXPECTED = 0.5
_BARE = str.maketrans("âîûÂÎÛ", "aiuAİU")


class Language:
    """`sure` counts the words that were read without doubt."""

    def __init__(self, words: WordModel, sure: Counter[str]) -> None:
        counts = Counter(map(lower, sure.elements()))
        self._words, self._counts = words, counts
        total = counts.total()
        self._total = total + _UNSEEN_WORDS
        marked = sum(count for word, count in counts.items() if "î" in word or "û" in word)
        with_a = sum(count for word, count in counts.items() if "â" in word)
        # The network expects circumflexes often; the document says how often it has them.
        costs = [max(-log10((count + 0.5) / (total + 50)) - _CIRCUMFLEXES_EXPECTED, 0) for count in (with_a, marked)]
        self._circumflex_costs = {"â": costs[0], "î": costs[1], "û": costs[1]}
        self.cost = lru_cache(REMEMBERED_WORDS)(self._cost)

    def _cost(self, text: str) -> float:
        return sum(map(self._token_cost, text.split())) if text else _OTHER_MARK_COST

    def _token_cost(self, token: str) -> float:
        if token in ("—", "-"):
            return _OTHER_MARK_COST
        match = _TOKEN.fullmatch(token)
        core = (match["core"] or "") if match else token
        cost = 0 if match and core else _ODD_COST if not match else 1
        if izafets := len(_IZAFET.findall(core)):
            core, token, cost = _IZAFET.sub("", core), _IZAFET.sub("", token), cost + 1.5 * izafets
        if _NUMBER.fullmatch(core):
            # Nearly the same for any length: the language has no say on which digits a number has.
            return cost + _NUMBER_COST + 0.15 * len(core) + self._marks_cost(token.replace(core, ""))
        return cost + sum(map(self._word_cost, _WORD.findall(core))) + self._marks_cost(_WORD.sub("", token))

    @staticmethod
    def _marks_cost(marks: str) -> float:
        return sum(_MARK_COSTS.get(mark, _OTHER_MARK_COST) for mark in marks.replace("...", ":"))

    def _word_cost(self, word: str) -> float:
        if len(word) == 1 and word.isupper() and word not in "ÂÎÛ":
            return _INITIAL_COST
        written = lower(word)
        bare = word.translate(_BARE)
        cost = self._words.cost(bare)
        # The frequencies are today's, so that a word is rare in them says little about an old book.
        cost = min(cost, _COMMON_WORD_COST + _WEIGHT_OF_RARITY * (cost - _COMMON_WORD_COST))
        if cost > _RARE_WORD_COST:
            unknown = _UNKNOWN_NAME_COST if word[0].isupper() else _UNKNOWN_COST
            cost = min(cost, self._words.letters.spelt([bare]).costs[0] / UNIT + unknown)
        if bare != word:
            cost += sum(self._circumflex_costs.get(letter, 0) for letter in written) + self._surprise(word)
        cost = -log10(10**-cost + self._counts[written] / self._total + 1e-60)
        return float(cost + _ODD_COST * (not is_well_formed(word)) + 0.7 * word[0].isupper())

    def _surprise(self, word: str) -> float:
        """At a word's circumflexes: none where the lexicon has them, a little in a loan or an unknown word."""
        readings = self._words.analyser.analyses(word)
        marks = [(at, letter) for at, letter in enumerate(lower(word)) if letter in "âîû"]
        stems = (lower((reading.head or reading.form).stem.latin) for reading in readings)
        if any(all(stem[at : at + 1] == letter for at, letter in marks) for stem in stems):
            return 0
        return _UNLISTED_CIRCUMFLEX_COST if not readings or self._words.may_have_circumflexes(word) else _ODD_COST
