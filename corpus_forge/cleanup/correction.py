"""Word correction: a noisy channel whose error rates, and part of whose vocabulary, come from the document itself."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import inf, log10
from typing import NamedTuple

from corpus_forge.cleanup.candidates import LONGEST_WORD, Candidate, Proposer, Suspect
from corpus_forge.cleanup.draft import Draft, Edit
from corpus_forge.cleanup.word_model import REMEMBERED_WORDS, WordModel

# A word runs on through digits and stray signs, which may be misread letters.
_IN_WORD = r"[^\s.,;:!?…\"“”„«»()\[\]'’‘/*—–\-]"
_WORD = re.compile(rf"({_IN_WORD}+(?:['’?]{_IN_WORD}+)*)")
_LATIN = re.compile("[A-Za-zÇĞİÖŞÜçğıöşüâîûÂÎÛ\ufffd]")
_NUMBER_WITH_ENDING = re.compile(r"\d+['’]?[^\d]*|[IVXLCM]+(?:['’].*)?")

_SHORTEST_WORD = 3
_RARE_READING = 8.0
_MARGIN = 1.0
_LEAD = 0.5
_ROUNDS = 2
_SAMPLE = 50_000
_DOCUMENT_WEIGHT = 20_000
_REPEAT_COST = 1.5


class Repair(NamedTuple):
    """`margin` is how much likelier the repair is than the text as it stands, as log10."""

    edit: Edit
    margin: float


class Findings(NamedTuple):
    repairs: list[Repair]
    unknown: dict[int, str]  # by where they start


class _Choice(NamedTuple):
    margin: float
    candidate: Candidate
    lead: float


@lru_cache(REMEMBERED_WORDS)
def _is_suspect(word: str, words: WordModel) -> bool:
    if not _SHORTEST_WORD <= len(word) <= LONGEST_WORD or _NUMBER_WITH_ENDING.fullmatch(word):
        return False
    return 2 * len(_LATIN.findall(word)) > len(word) and words.cost(word) > _RARE_READING


class Corrector:
    """One document's words, and what they say about how it was misread."""

    def __init__(self, draft: Draft, proposer: Proposer) -> None:
        self._proposer = proposer
        self._words = words = proposer.words
        self._parts = _WORD.split(draft.text)
        self._tokens = self._parts[1::2]
        self._counts = Counter(self._tokens)
        self._suspects = proposer.suspects(word for word in self._counts if _is_suspect(word, words))
        self._slip_costs = proposer.slip_costs
        self._cost = lru_cache(None)(self._cost_here)
        sample = " ".join(self._tokens[:: len(draft.text) // _SAMPLE + 1])
        scale = len(draft.text) / max(len(sample), 1)
        self._chances = lru_cache(None)(lambda meant: scale * sample.count(meant))

    def findings(self) -> Findings:
        for _ in range(_ROUNDS):
            self._learn_rates(self._choices())
        choices = {word: choice for word, choice in self._choices().items() if choice.lead >= _LEAD}
        offsets = list(accumulate(map(len, self._parts)))
        suspects, repairs, unknown = self._suspects, [], {}
        places = [at for at, word in enumerate(self._tokens) if word in suspects]
        joins = self._joins(places, choices)
        for at, margin in joins.items():
            joined = self._tokens[at] + self._tokens[at + 1]
            repairs.append(Repair(Edit(offsets[2 * at], offsets[2 * at + 3], joined, "split word"), margin))
        for at in places:
            word, start = self._tokens[at], offsets[2 * at]
            if not self._words.knows(word):
                unknown[start] = word
            choice = choices.get(word)
            if choice and choice.margin >= _MARGIN and at not in joins and at - 1 not in joins and self._is_whole(at):
                edit = Edit(start, start + len(word), choice.candidate.text, self._reason(choice.candidate))
                repairs.append(Repair(edit, choice.margin))
        return Findings(sorted(repairs), unknown)

    def _is_whole(self, at: int) -> bool:
        """Not the end of a word whose beginning is elsewhere: `(Ankara)'nın`, `...iyle`."""
        return self._parts[2 * at][-1] not in "'’" or self._parts[2 * at][-2:-1] == " "

    def _cost_here(self, text: str, general: float) -> float:
        """A word's cost in Turkish at large, tempered by how often this document uses it."""
        if " " in text:
            return sum(self._cost(part, self._words.cost(part)) for part in text.split(" "))
        count = self._counts[text]
        if general == inf and count < 3:
            return inf
        return -log10((max(count - 0.5, 0) + _DOCUMENT_WEIGHT * 10**-general) / (len(self._tokens) + _DOCUMENT_WEIGHT))

    def _choices(self) -> dict[str, _Choice]:
        return {word: choice for word, suspect in self._suspects.items() if (choice := self._choose(word, suspect))}

    def _choose(self, word: str, suspect: Suspect) -> _Choice | None:
        counts, count = self._counts, self._counts[word]
        best, second, chosen = inf, inf, None
        for candidate in suspect.candidates:
            if candidate.cost == inf and counts[candidate.text] < 4 * count:
                continue
            cost = self._cost(candidate.text, candidate.cost) + sum(self._slip_costs[slip] for slip in candidate.slips)
            if cost < best:
                best, second, chosen = cost, best, candidate
            elif cost < second:
                second = cost
        if chosen is None:
            return None
        margin = suspect.cost - best
        if count > 1:
            # A true word comes back readily; a misreading only as often as chance allows.
            expected = len(self._tokens) * 10**-best
            margin += 2 * log10(count) - (count - 1) * min(log10(1 + 1 / expected), _REPEAT_COST)
        return _Choice(margin, chosen, second - best)

    def _learn_rates(self, choices: dict[str, _Choice]) -> None:
        """The table's rate counts for one sighting; the document's own misreadings do the rest."""
        sightings = [0.0] * len(self._slip_costs)
        for word, choice in choices.items():
            if choice.margin > 0:
                for slip in choice.candidate.slips:
                    sightings[slip] += self._counts[word] ** 0.5 / (1 + 10 ** (_MARGIN - choice.margin))
        self._slip_costs = [
            max(log10((row.one_in + self._chances(row.meant)) / (1 + seen)), 0.0)
            for row, seen in zip(self._proposer.confusions, sightings, strict=True)
        ]

    def _joins(self, places: list[int], choices: dict[str, _Choice]) -> dict[int, float]:
        """The first halves of words that a space has split."""
        slip = self._proposer.added_space
        if slip is None:
            return {}
        tokens, parts, words = self._tokens, self._parts, self._words
        fragments = {
            word for word in self._counts if len(word) < _SHORTEST_WORD and word.isalpha() and words.cost(word) > 5
        }
        doubtful = {*places, *(at for at, word in enumerate(tokens) if word in fragments)}
        gains = []
        for at in sorted({first for at in doubtful for first in (at - 1, at) if 0 <= first < len(tokens) - 1}):
            left, right = tokens[at], tokens[at + 1]
            if (
                parts[2 * at + 2] == " "
                and (cost := _joined_cost(left, right, words)) < inf
                and parts[2 * at][-1] != "-"
            ):
                apart = self._best_cost(left, choices) + self._best_cost(right, choices)
                gains.append((apart - self._cost(left + right, cost), at))
        row = self._proposer.confusions[slip]
        sightings = sum(gain > log10(row.one_in) + _MARGIN for gain, _ in gains)
        slip_cost = log10((row.one_in + self._chances("")) / (1 + sightings))
        joins: dict[int, float] = {}
        for gain, at in sorted(gains, reverse=True):
            if gain - slip_cost >= _MARGIN and at - 1 not in joins and at + 1 not in joins:
                joins[at] = gain - slip_cost
        return joins

    def _best_cost(self, word: str, choices: dict[str, _Choice]) -> float:
        if word not in self._suspects:
            return min(self._cost(word, self._words.cost(word)), 7.0 if len(word) < _SHORTEST_WORD else inf)
        choice = choices.get(word)
        return self._suspects[word].cost - max(choice.margin if choice else 0, 0)

    def _reason(self, candidate: Candidate) -> str:
        rows = [self._proposer.confusions[slip] for slip in candidate.slips]
        misread = ", ".join(f"{row.seen or 'nothing'} for {row.meant or 'nothing'}" for row in rows if row.meant != " ")
        return "; ".join(filter(None, ["run together" * (" " in candidate.text), misread and f"misread {misread}"]))


def _joined_cost(left: str, right: str, words: WordModel) -> float:
    if (
        right[0].isupper() != left[-1].isupper()
        and len(left) > 1
        or right in ("de", "da", "ki", "mi", "mı", "mu", "mü", "ile", "ise", "idi")
        and words.knows(left)
    ):
        return inf
    return inf if words.is_auxiliary(right) and len(left) > 2 else words.cost(left + right)
