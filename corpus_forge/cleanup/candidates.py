"""What a doubtful word may have been on the page. Nothing here depends on the document, so it is worked out once."""

import marshal
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf, log10
from typing import NamedTuple

import numpy as np

from corpus_forge.cleanup.confusions import Confusion
from corpus_forge.cleanup.letter_model import GAP, UNIT, Swaps
from corpus_forge.cleanup.restraint import may_become
from corpus_forge.cleanup.word_model import WordModel, bare_letters, is_well_formed
from corpus_forge.store.memo import Memo
from corpus_forge.text.casing import capitalize, lower, upper

LONGEST_WORD = 45

_REMEMBERED_SUSPECTS = 100_000
_BATCH = 300
_TRIED, _TRIED_SPLITS = 7, 3
_FOLLOWED = 2
_ROUNDS = 3
_WORTH_TRYING = 3.5
# A document may make a candidate this much cheaper than the table does.
_SLACK = 2.0
_COMMONEST, _ROOM_FOR_MORE = 2.0, 9.0
_UNKNOWN_WORD_COST, _UNKNOWN_NAME_COST = 1.5, 2.0
_NAME_DISCOUNT = 0.8
_ILL_FORMED_COST = 5.0
_RUINED_COST, _RUINED_LETTER_COST = 9.0, 0.4
_LISTED_NON_WORD_COST, _LISTED_NAME_COST = 2.5, 1.5
_FRONT_VOWEL = re.compile("[eiöü]")
_DOTTED_AFTER_BACK = re.compile("[aıou][^eöü]*i")
_SOFT_G = re.compile("(?<=[aeıioöuü])g(?=[aeıioöuü])")
_CASE_CHANGE = re.compile(r"(?<=[a-zçğıöşüâîû])(?=[A-ZÇĞİÖŞÜÂ][a-zçğıöşüâîû])")


class Candidate(NamedTuple):
    """`cost` is infinite for a spelling that only the document can vouch for. `slips` are rows of the table."""

    text: str
    cost: float
    slips: tuple[int, ...]


class Suspect(NamedTuple):
    """`cost` is that of the word being right as it stands. `spellings` are no words, but may be names."""

    cost: float
    candidates: list[Candidate]
    spellings: dict[str, tuple[int, ...]]  # with their slips

    def packed(self) -> bytes:
        """In a fifth of the memory."""
        return marshal.dumps((self.cost, list(map(tuple, self.candidates)), self.spellings))


def _unpacked(packed: bytes) -> Suspect:
    cost, candidates, spellings = marshal.loads(packed)
    return Suspect(cost, list(map(Candidate._make, candidates)), spellings)


# The word on the page, what it may have been, and the slips between them.
_Guess = tuple[str, str, tuple[int, ...]]


def _in_harmony(text: str) -> str:
    """With the marks that vowel harmony asks for, and ğ between vowels."""
    text = text.replace("û", "ü") if _FRONT_VOWEL.search(text) or text.count("û") > 1 else text
    text = _DOTTED_AFTER_BACK.sub(lambda match: match[0].replace("i", "ı"), text)
    return _SOFT_G.sub("ğ", text)


class Proposer:
    def __init__(self, words: WordModel, confusions: Sequence[Confusion]) -> None:
        self.words = words
        self.confusions = confusions
        self.slip_costs = [log10(row.one_in) for row in confusions]
        self._swaps = Swaps([row[:2] for row in confusions])
        self._slip_scores = np.array([round(UNIT * cost) for cost in self.slip_costs], np.int64)
        self._worst_scores = np.array([UNIT * (_WORTH_TRYING + 2 * (row.meant == " ")) for row in confusions])
        self._rows = rows = {row[:2]: at for at, row in enumerate(confusions)}
        self.lost_space, self.added_space = rows.get(("", " ")), rows.get((" ", ""))
        self._remembered = Memo[str, bytes](lambda word: self._examine([word])[word].packed(), _REMEMBERED_SUSPECTS)

    def suspects(self, words: Iterable[str]) -> dict[str, Suspect]:
        remembered, wanted = self._remembered, list(words)
        found = {word: _unpacked(remembered[word]) for word in wanted if remembered.holds(word)}
        new = [word for word in wanted if word not in found]
        for at in range(0, len(new), _BATCH):
            found |= self._examine(new[at : at + _BATCH])
        for word in new:
            remembered.put(word, found[word].packed())
        return {word: found[word] for word in wanted}

    def _examine(self, batch: list[str]) -> dict[str, Suspect]:
        letter_costs = self.words.letters.spelt(batch).costs.tolist()
        found = {
            word: Suspect(self._own_cost(word, cost / UNIT), [], {})
            for word, cost in zip(batch, letter_costs, strict=True)
        }
        guesses: list[_Guess] = [(word, word, ()) for word in batch]
        tried = {guess[:2] for guess in guesses}
        for depth in range(_ROUNDS):
            promising: dict[str, list[tuple[float, _Guess]]] = {}
            obvious = [(edited, _ILL_FORMED_COST) for guess in guesses for edited in self._obvious(guess)]
            for guess, gain in [*obvious, *self._edits(guesses, _TRIED // (depth + 1))]:
                if (pair := guess[:2]) not in tried:
                    tried.add(pair)
                    if self._weigh(guess, found[guess[0]], gain > 1):
                        promising.setdefault(guess[0], []).append((-gain, guess))
            guesses = [
                guess
                for word, ranked in promising.items()
                if not self._is_solved(found[word])
                for _, guess in sorted(ranked)[:_FOLLOWED]
            ]
        return found

    def _weigh(self, guess: _Guess, suspect: Suspect, is_gain: bool) -> bool:
        """Adds the guess to the suspect's candidates if it is one. Tells whether it may be a step towards one."""
        word, text, slips = guess
        words, parts = self.words, text.split(" ")
        room = suspect.cost + _SLACK - self._channel(slips)
        is_word = words.cost(word) < inf
        if room < _COMMONEST * len(parts) or (is_word and inf in map(words.listed_cost, parts)):
            return False
        cost = 0.0
        for part in parts:
            if (cost := cost + words.cost_of_guess(part)) == inf:
                break
        else:
            if cost < room and may_become(word, text, words):
                suspect.candidates.append(Candidate(text, cost, slips))
            return False
        if len(slips) == 1 and all(map(is_well_formed, parts)):
            if len(parts) == 1 and not is_word:
                suspect.spellings[text] = slips
            elif not is_well_formed(word) and min(map(len, parts)) > 2:
                suspect.candidates.append(Candidate(text, inf, slips))
        if not is_gain or room <= _ROOM_FOR_MORE or is_word:
            return False
        return len(parts) == 1 or any(words.cost_of_guess(part) < inf for part in parts)

    def _is_solved(self, suspect: Suspect) -> bool:
        return any(found.cost + self._channel(found.slips) < suspect.cost - _SLACK for found in suspect.candidates)

    def _channel(self, slips: tuple[int, ...]) -> float:
        return sum(map(self.slip_costs.__getitem__, slips))

    def _own_cost(self, word: str, letter_cost: float) -> float:
        """It is never more than that of a word ruined beyond repair, or any far-fetched reading would win."""
        ruined = _RUINED_COST + _RUINED_LETTER_COST * len(word)
        if not is_well_formed(word):
            return min(letter_cost + _ILL_FORMED_COST, ruined + 1)
        is_name = word[0].isupper()
        unknown = _UNKNOWN_NAME_COST + _NAME_DISCOUNT * letter_cost if is_name else _UNKNOWN_WORD_COST + letter_cost
        listed = self.words.listed_cost(word) + (_LISTED_NAME_COST if is_name else _LISTED_NON_WORD_COST)
        if not is_name and listed < inf and self.words.knows(capitalize(word)):
            listed = inf  # The list has no capitals.
        return min(unknown, ruined, listed, self.words.cost(word))

    def _edits(self, guesses: list[_Guess], most: int) -> Iterable[tuple[_Guess, float]]:
        """For each guess, the few single edits that leave it most like Turkish, and how much more so."""
        if not guesses:
            return
        spelt = self.words.letters.spelt([text for _, text, _ in guesses])
        places, slips = spelt.places(self._swaps)
        changes = spelt.changes(self._swaps, places, slips)
        scores = changes + self._slip_scores[slips]
        keep = np.flatnonzero(scores < self._worst_scores[slips])
        places, slips, changes, scores = places[keep], slips[keep], changes[keep], scores[keep]
        owners = np.searchsorted(spelt.starts, places, "right") - 1
        is_split = slips == self.lost_space
        groups = 2 * owners + is_split
        order = np.lexsort((slips, scores, groups))
        ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        order = order[ranks < np.where(is_split[order], _TRIED_SPLITS, most)]
        chosen = np.stack([owners, places - spelt.starts[owners], slips, changes])[:, order]
        for owner, at, slip, change in zip(*chosen.tolist(), strict=True):
            word, text, earlier = guesses[owner]
            seen, meant, _ = self.confusions[slip]
            text = text.replace(" ", GAP)
            edited = " ".join(f"{text[:at]}{meant}{text[at + len(seen) :]}".split())
            if edited:
                yield (word, edited, (*earlier, slip)), -change / UNIT + 2 * (meant == " ")

    def _obvious(self, guess: _Guess) -> Iterator[_Guess]:
        """Edits that the letter model cannot see, or that come several to a word."""
        word, text, earlier = guess
        if self.lost_space is not None and (parted := _CASE_CHANGE.sub(" ", text, 1)) != text:
            yield word, parted, (*earlier, self.lost_space)
        capitals = text.isupper()
        spellings = [text.replace("Î", "İ")] if capitals else [text[0] + text[1:].replace("I", "l"), _in_harmony(text)]
        if marked := self.words.by_bare_letters.get(bare_letters(lower(text))):
            spellings.append(upper(marked) if capitals else capitalize(marked) if text[0].isupper() else marked)
        for spelling in filter(text.__ne__, spellings):
            pairs = {pair for pair in zip(text, spelling, strict=False) if pair[0] != pair[1]}
            if pairs and pairs <= self._rows.keys():
                yield word, spelling, (*earlier, *sorted(self._rows[pair] for pair in pairs))


@lru_cache(2)
def proposer_for(words: WordModel, confusions: tuple[Confusion, ...]) -> Proposer:
    return Proposer(words, confusions)
