"""What an old word may become: by lookup, or else by the transducer and the nearest known word. All in lower case."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log1p

import numpy as np
import regex

from corpus_forge.rewrite.normalize.automaton import Automaton
from corpus_forge.rewrite.normalize.letter_links import LONGEST_WORD
from corpus_forge.rewrite.normalize.transducer import Spelling, Transducer
from corpus_forge.rewrite.normalize.word_list import listed_words
from corpus_forge.stats.arrays import Floats

_MOST_SEEN = 8
_MOST_GUESSES = 6
_MOST_NEIGHBOURS = 3
_LISTED_BONUS = 1.5
_NOT_A_BARE_LETTER = regex.compile(r"[^\p{L}\p{N}]|(\p{L})(?=\1)")
_REWRITABLE = regex.compile(r"\D*\p{L}\D*")

_Row = tuple[str, tuple[float, ...]]


@dataclass
class Candidates:
    seen: dict[str, dict[str, int]]
    known: dict[str, int]
    language: str
    transducer: Transducer
    letters: Automaton

    def of(self, words: Sequence[str], *, known_only: bool = False) -> tuple[list[int], list[str], Floats]:
        """How many candidates each word has, all of them in a row, and their measures."""
        unseen = [word for word in words if word not in self.seen and self.can_rewrite(word)]
        spellings = dict(zip(unseen, self.transducer.spellings(unseen), strict=True))
        sizes, rows = [], list[_Row]()
        for word in words:
            found = list(self._looked_up(word) if word in self.seen else self._guessed(word, spellings.get(word, [])))
            found = [row for row in found if self.is_known(row[0])] if known_only else found
            rows += found or [(word, (0,) * 12)]
            sizes.append(len(found) or 1)
        news = [new for new, _ in rows]
        listed = np.array([self._listed(new) for new in news])
        counts = np.log1p([self.known.get(new, 0) for new in news])
        owners = np.repeat(np.arange(len(words)), sizes)
        lengths = np.array([len(new) for new in news])
        costs = self.letters.whole_costs([new[:LONGEST_WORD] for new in news])
        costs -= np.minimum.reduceat(costs, np.cumsum(sizes) - sizes)[owners]
        growth = np.clip(lengths - np.array([len(word) for word in words])[owners], -4, 4)
        more = [listed / 3, listed > 0, counts / 3, counts > 0, costs / 3, growth / 2, np.minimum(lengths, 20) / 8]
        return sizes, news, np.column_stack([[row for _, row in rows], *more, np.ones(len(rows))]).astype(np.float32)

    @staticmethod
    def can_rewrite(word: str) -> bool:
        return len(word) <= LONGEST_WORD and (word.isalpha() or _REWRITABLE.fullmatch(word) is not None)

    def _looked_up(self, word: str) -> Iterator[_Row]:
        counts, alike = self.seen[word], self._by_outline[_outline(word)]
        total = sum(counts.values())
        for new in sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_SEEN]:
            share, others = counts[new] / total, alike[new] / alike.total()
            yield new, (log1p(counts[new]) - log1p(total), 1, share, 1 / total, others, new == word, 0, 0, 0, 0, 0, 0)

    def _guessed(self, word: str, spellings: list[Spelling]) -> Iterator[_Row]:
        if not spellings:
            return
        least = spellings[0].forward_cost
        least_backward = min(spelling.backward_cost for spelling in spellings)
        gaps = {new: (forward - least, backward - least_backward, 0) for new, forward, backward in spellings}
        is_known = {new: self.is_known(new) for new in gaps}
        kept = sorted(gaps, key=lambda new: (gaps[new][0] + gaps[new][1]) / 2 - _LISTED_BONUS * is_known[new])
        del kept[_MOST_GUESSES:]
        alike = self._by_outline.get(_outline(word), _NOTHING)
        nearest = [] if kept[0] in self.known else self._nearest(kept[0])
        for new in dict.fromkeys([*kept, *alike, *nearest, word]):
            forward, backward, is_outside = gaps.get(new, (4, 4, 1))
            first = -(forward + backward) + 2 * is_known.get(new, False)
            share = alike[new] / alike.total() if new in alike else 0
            measures = (forward / 2, backward / 2, is_outside, new in nearest, least / len(word), " " in new)
            yield new, (first / 2, 0, 0, 0, share, new == word, *measures)

    def _nearest(self, word: str) -> list[str]:
        """Known words that are the same once a letter is left out of either or both."""
        index = self._by_deletion
        return list(dict.fromkeys([index[part] for part in _deletions(word) if part in index]))[:_MOST_NEIGHBOURS]

    def is_known(self, new: str) -> bool:
        return new in self.known or self._listed(new) > 0

    def _listed(self, new: str) -> float:
        words = listed_words(self.language)
        return (
            min(words.get(part, 0) for part in new.casefold().split(" "))
            if " " in new
            else words.get(new.casefold(), 0)
        )

    @cached_property
    def _by_outline(self) -> dict[str, Counter[str]]:
        alike: dict[str, Counter[str]] = {}
        for old, counts in self.seen.items():
            alike.setdefault(_outline(old), Counter()).update(counts)
        return alike

    @cached_property
    def _by_deletion(self) -> dict[str, str]:
        commonest_last = sorted(self.known, key=self.known.__getitem__)
        return {part: word for word in commonest_last if 4 <= len(word) <= LONGEST_WORD for part in _deletions(word)}


_NOTHING = Counter[str]()


def _outline(word: str) -> str:
    """Without accents, marks and doubled letters."""
    return _NOT_A_BARE_LETTER.sub("", unicodedata.normalize("NFKD", word)) or word


def _deletions(word: str) -> list[str]:
    return [word, *[word[:at] + word[at + 1 :] for at in range(len(word))]]
