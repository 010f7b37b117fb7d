"""Word correction: a noisy channel whose error rates, and part of whose vocabulary, come from the document itself."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache, partial
from itertools import compress
from math import inf, log10
from typing import NamedTuple

from corpus_forge.cleanup.candidates import LONGEST_WORD, Candidate, Proposer
from corpus_forge.cleanup.draft import Draft, Edit
from corpus_forge.cleanup.restraint import may_become
from corpus_forge.cleanup.split_words import join_margins
from corpus_forge.cleanup.vocabulary import Vocabulary
from corpus_forge.cleanup.word_model import REMEMBERED_WORDS, WordModel
from corpus_forge.store.memo import Memo
from corpus_forge.text.casing import lower

_LATIN = re.compile("[A-Za-zÇĞİÖŞÜçğıöşüâîûÂÎÛ\ufffd]")
_NUMBER = re.compile(r"\d+['’]?[^\d]*|[IVXLCM]+(?:['’].*)?")

_SHORTEST_WORD = 3
_RARE_READING, _RARE_FRAGMENT = 8.0, 5.0
_FRAGMENT_COSTS = {1: 5.0, 2: 7.0}
_MARGIN, _LEAD = 1.0, 0.5
_ROUNDS = 2
_REPEAT_COST, _FAR_LIKELIER = 1.5, 4.0
_MOST_DOUBT, _MOST_DOUBT_IF_FAMILIAR = 3.0, 1.5


class Repair(NamedTuple):
    """`margin` is how much likelier the repair is than the text as it stands, as log10."""

    edit: Edit
    margin: float


class Findings(NamedTuple):
    """Both in the order of the text. `unknown` holds words by where they start."""

    repairs: list[Repair]
    unknown: dict[int, str]


class _Choice(NamedTuple):
    margin: float
    lead: float  # over the next candidate
    candidate: Candidate


@lru_cache(2)
def _doubts(words: WordModel) -> Memo[str, bool]:
    return Memo(partial(_is_doubtful, words), REMEMBERED_WORDS)


def _is_doubtful(words: WordModel, word: str) -> bool:
    if len(word) < _SHORTEST_WORD:
        return word.isalpha() and words.cost(word) > _RARE_FRAGMENT
    if len(word) > LONGEST_WORD or words.is_plainly_right(word) or _NUMBER.fullmatch(word):
        return False
    return 2 * len(_LATIN.findall(word)) > len(word) and words.cost(word) > _RARE_READING


def _followed(choice: _Choice, choices: dict[str, _Choice]) -> _Choice:
    """The spelling that the document vouches for may itself be a misreading that it repeats."""
    further = choices.get(choice.candidate.text)
    if further is None or further.margin < _MARGIN:
        return choice
    return choice._replace(candidate=further.candidate._replace(slips=choice.candidate.slips + further.candidate.slips))


class Corrector:
    def __init__(self, draft: Draft, proposer: Proposer, certain: Container[str]) -> None:
        self._draft, self._proposer = draft, proposer
        self._vocabulary = vocabulary = Vocabulary(draft.text, proposer.words)
        words, counts = proposer.words, vocabulary.counts
        self._doubtful = {
            word: _FRAGMENT_COSTS.get(len(word), inf) for word in filter(_doubts(words).__getitem__, counts)
        }
        self._suspects = proposer.suspects(word for word in self._doubtful if len(word) >= _SHORTEST_WORD)
        self._certain = {word for word in self._doubtful if word in certain}
        self._options: dict[str, list[tuple[float, Candidate]]] = {}
        for word, suspect in self._suspects.items():
            self._doubtful[word] = suspect.cost
            if word in self._certain:
                continue
            vouched = [
                Candidate(text, inf, slips)
                for text, slips in suspect.spellings.items()
                if text in counts and counts[text] >= 2 * counts[word] and may_become(word, text, words)
            ]
            if candidates := [*suspect.candidates, *vouched]:
                self._options[word] = [(vocabulary.cost(candidate.text), candidate) for candidate in candidates]
        self._slips = {slip for options in self._options.values() for _, option in options for slip in option.slips}

    def findings(self) -> Findings:
        choices = self._choices(self._proposer.slip_costs)
        for _ in range(_ROUNDS):
            choices = self._choices(self._learnt_costs(choices))
        choices = {word: choice for word, choice in choices.items() if choice.lead >= _LEAD and choice.margin > 0}
        choices = {word: _followed(choice, choices) for word, choice in choices.items()}
        tokens, starts, doubtful = self._vocabulary.tokens, self._vocabulary.starts, self._doubtful
        places = list(compress(range(len(tokens)), map(doubtful.__contains__, tokens)))
        repairs = self._joins(places, choices)
        for at in places:
            choice = choices.get(tokens[at])
            if choice and choice.margin >= _MARGIN and at not in repairs and self._is_whole(at):
                edit = Edit(starts[at], starts[at] + len(tokens[at]), choice.candidate.text, self._reason(choice))
                repairs[at] = Repair(edit, choice.margin)
        unknown = {word for word in self._suspects if not self._proposer.words.knows(word)} - self._certain
        return Findings(
            sorted(set(repairs.values())), {starts[at]: tokens[at] for at in places if tokens[at] in unknown}
        )

    def _is_whole(self, at: int) -> bool:
        """Not a part of an address, nor the suffix of something that is no word: `(Ankara)'nın`."""
        gap = self._vocabulary.gaps[at]
        if self._draft.is_in_address(self._vocabulary.starts[at]):
            return False
        return gap[-1] not in "'’" or gap[-2:-1] == " "

    def _choices(self, slip_costs: Sequence[float] | Mapping[int, float]) -> dict[str, _Choice]:
        choices = {}
        for word, options in self._options.items():
            best, second, chosen = inf, inf, None
            for cost, candidate in options:
                for slip in candidate.slips:
                    cost += slip_costs[slip]
                is_rival = chosen is not None and lower(chosen.text) != lower(candidate.text)
                if cost < best:
                    best, second, chosen = cost, best if is_rival else second, candidate
                elif is_rival:
                    second = min(cost, second)
            if chosen:
                margin = self._doubtful[word] - best + self._weight_of_repeats(word, chosen, best)
                choices[word] = _Choice(margin, second - best, chosen)
        return choices

    def _weight_of_repeats(self, word: str, candidate: Candidate, cost: float) -> float:
        """A true word comes back readily; a misreading only as often as chance allows."""
        counts = self._vocabulary.counts
        count = counts[word]
        if count == 1:
            return 0.0
        expected = len(self._vocabulary.tokens) * 10**-cost
        surprise = (count - 1) * min(log10(1 + 1 / expected), _REPEAT_COST)
        # One typeface is misread in one way, so a word that is often right may also be often wrong.
        is_familiar = 2 * counts[candidate.text] >= count and candidate.cost < self._doubtful[word] - _FAR_LIKELIER
        least = -_MOST_DOUBT_IF_FAMILIAR if is_familiar else -_MOST_DOUBT
        return min(max(2 * log10(count) - surprise, least), _LEAD)

    def _learnt_costs(self, choices: dict[str, _Choice]) -> dict[int, float]:
        """Of the slips that some candidate has."""
        confusions = self._proposer.confusions
        sightings = dict.fromkeys(self._slips, 0.0)
        for word, choice in choices.items():
            if choice.margin > 0:
                for slip in choice.candidate.slips:
                    sightings[slip] += self._vocabulary.counts[word] ** 0.5 / (1 + 10 ** (_MARGIN - choice.margin))
        return {slip: self._vocabulary.slip_cost(confusions[slip], seen) for slip, seen in sightings.items()}

    def _joins(self, places: list[int], choices: dict[str, _Choice]) -> dict[int, Repair]:
        """By the place of each half."""
        slip, vocabulary = self._proposer.added_space, self._vocabulary
        if slip is None:
            return {}
        costs = self._doubtful | {word: self._doubtful[word] - choice.margin for word, choice in choices.items()}
        line_starts = self._draft.line_starts()
        margins = join_margins(places, costs, vocabulary, self._proposer.confusions[slip], line_starts)
        joins: dict[int, Repair] = {}
        for margin, at in margins:
            # A certain half may still have lost its hyphen at the end of a line.
            is_certain = not self._certain.isdisjoint(vocabulary.tokens[at : at + 2])
            if is_certain and vocabulary.starts[at + 1] not in line_starts:
                continue
            if margin >= _MARGIN and at not in joins and at + 1 not in joins:
                joined, start = "".join(vocabulary.tokens[at : at + 2]), vocabulary.starts[at]
                joins[at] = joins[at + 1] = Repair(Edit(start, start + len(joined) + 1, joined, "split word"), margin)
        return joins

    def _reason(self, choice: _Choice) -> str:
        rows = [self._proposer.confusions[slip] for slip in choice.candidate.slips]
        misread = ", ".join(f"{row.seen or 'nothing'} for {row.meant or 'nothing'}" for row in rows if row.meant != " ")
        return "; ".join(
            filter(None, ["run together" * (" " in choice.candidate.text), misread and f"misread {misread}"])
        )
