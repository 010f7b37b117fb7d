"""What a doubtful word may have been on the page. Nothing here depends on the document, so it is worked out once."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf, log10
from typing import NamedTuple

import numpy as np

from corpus_forge.cleanup.confusions import Confusion
from corpus_forge.cleanup.letter_model import GAP, UNIT
from corpus_forge.cleanup.restraint import may_become
from corpus_forge.cleanup.word_model import REMEMBERED_WORDS, WordModel, is_well_formed

LONGEST_WORD = 45

_BATCH = 5000
_TRIED, _TRIED_SPLITS = 7, 3
_FOLLOWED = 2
_ROUNDS = 3
_WORTH_TRYING = 4.0
_UNKNOWN_WORD_COST, _UNKNOWN_NAME_COST = 1.5, 2.0
_NAME_DISCOUNT = 0.8
_ILL_FORMED_COST = 5.0
_LISTED_NON_WORD_COST = 1.5
_CASE_CHANGE = re.compile(r"(?<=[a-zçğıöşüâîû])(?=[A-ZÇĞİÖŞÜÂ][a-zçğıöşüâîû])")


class Candidate(NamedTuple):
    """`cost` is infinite for a spelling that only the document can vouch for. `slips` are rows of the table."""

    text: str
    cost: float
    slips: tuple[int, ...]


class Suspect(NamedTuple):
    """`cost` is that of the word being right as it stands."""

    cost: float
    candidates: tuple[Candidate, ...]


class _Guess(NamedTuple):
    word: str
    text: str
    slips: tuple[int, ...]


class Proposer:
    def __init__(self, words: WordModel, confusions: Sequence[Confusion]) -> None:
        self.words = words
        self.confusions = confusions
        self.slip_costs = [log10(row.one_in) for row in confusions]
        rows = {row[:2]: at for at, row in enumerate(confusions)}
        self.lost_space, self.added_space = rows.get(("", " ")), rows.get((" ", ""))
        self._remembered: dict[str, Suspect] = {}

    def suspects(self, words: Iterable[str]) -> dict[str, Suspect]:
        if len(self._remembered) > REMEMBERED_WORDS:
            self._remembered = {}
        remembered, wanted = self._remembered, list(words)
        new = [word for word in wanted if word not in remembered]
        for at in range(0, len(new), _BATCH):
            remembered.update(self._examine(new[at : at + _BATCH]))
        return {word: remembered[word] for word in wanted}

    def _examine(self, batch: list[str]) -> dict[str, Suspect]:
        letter_costs = self.words.letters.spelt(batch).costs.tolist()
        own = {word: self._own_cost(word, cost / UNIT) for word, cost in zip(batch, letter_costs, strict=True)}
        found: dict[str, dict[str, Candidate]] = {word: {} for word in batch}
        guesses = [_Guess(word, word, ()) for word in batch]
        for depth in range(_ROUNDS):
            promising: dict[str, list[tuple[float, _Guess]]] = {}
            solved = set()
            for guess, gain in self._edits(guesses, _TRIED // (depth + 1)):
                word, text, slips = guess
                if text in found[word] or text == word:
                    continue
                channel = sum(self.slip_costs[slip] for slip in slips)
                parts = text.split(" ")
                cost = sum(map(self.words.cost, parts))
                if cost + channel < own[word] + 2 and may_become(word, text, self.words):
                    found[word][text] = Candidate(text, cost, slips)
                    if cost + channel < own[word] - 2:
                        solved.add(word)
                elif cost == inf:
                    if not depth and len(parts) == 1 and is_well_formed(text) and may_become(word, text, self.words):
                        found[word][text] = Candidate(text, inf, slips)
                    if gain > 1 and channel + 7 < own[word] and (len(parts) == 1 or any(map(self.words.knows, parts))):
                        promising.setdefault(word, []).append((-gain, guess))
            guesses = [
                guess
                for word, ranked in promising.items()
                if word not in solved and not self.words.knows(word)
                for _, guess in sorted(ranked)[:_FOLLOWED]
            ]
        return {word: Suspect(own[word], tuple(found[word].values())) for word in batch}

    def _own_cost(self, word: str, letter_cost: float) -> float:
        if not is_well_formed(word):
            return letter_cost + _ILL_FORMED_COST
        is_name = word[0].isupper()
        unknown = _UNKNOWN_NAME_COST + _NAME_DISCOUNT * letter_cost if is_name else _UNKNOWN_WORD_COST + letter_cost
        return min(unknown, self.words.cost(word), self.words.listed_cost(word) + _LISTED_NON_WORD_COST)

    def _edits(self, guesses: list[_Guess], most: int) -> Iterable[tuple[_Guess, float]]:
        """For each guess, the few single edits that leave it most like Turkish, and how much more so."""
        if not guesses:
            return
        spelt = self.words.letters.spelt([guess.text for guess in guesses])
        places_of = lru_cache(None)(spelt.places)
        columns = [np.zeros((4, 0), np.int64)]
        for slip, (seen, meant, _) in enumerate(self.confusions):
            if seen != " " and len(places := places_of(seen)):
                change = spelt.change(places, len(seen), meant)
                score = change + round(UNIT * self.slip_costs[slip])
                keep = score < UNIT * (_WORTH_TRYING + 2 * (meant == " "))
                columns.append(np.stack([places, np.full(len(places), slip), change, score])[:, keep])
        places, slips, changes, scores = np.concatenate(columns, 1)
        owners = np.searchsorted(spelt.starts, places, "right") - 1
        is_split = slips == self.lost_space
        groups = 2 * owners + is_split
        order = np.lexsort((scores, groups))
        ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        order = order[ranks < np.where(is_split[order], _TRIED_SPLITS, most)]
        chosen = np.stack([owners, places - spelt.starts[owners], slips, changes])[:, order]
        for owner, at, slip, change in chosen.T.tolist():
            word, text, earlier = guesses[owner]
            seen, meant, _ = self.confusions[slip]
            text = text.replace(" ", GAP)
            edited = " ".join(f"{text[:at]}{meant}{text[at + len(seen) :]}".split())
            if edited:
                yield _Guess(word, edited, (*earlier, slip)), -change / UNIT + 2 * (meant == " ")
        for word, text, earlier in guesses if self.lost_space is not None else ():
            if (edited := _CASE_CHANGE.sub(" ", text, 1)) != text and self.lost_space is not None:
                yield _Guess(word, edited, (*earlier, self.lost_space)), _ILL_FORMED_COST


@lru_cache(2)
def proposer_for(words: WordModel, confusions: tuple[Confusion, ...]) -> Proposer:
    return Proposer(words, confusions)
