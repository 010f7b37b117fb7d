"""What an old word may become: by lookup, or else by the transducer and the nearest known word. All in lower case."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from corpus_forge.rewrite.normalize.automaton import Automaton
from corpus_forge.rewrite.normalize.letter_links import LONGEST_WORD
from corpus_forge.rewrite.normalize.transducer import Transducer
from corpus_forge.rewrite.normalize.word_list import WordList
from corpus_forge.stats.arrays import Flags, Floats, Ints, least_of_group

_MOST_SEEN = 8
_MOST_GUESSES = 5
_MOST_NEIGHBOURS = 3
_KNOWN_BONUS = 1.5
_GAP_OUTSIDE_BEAM = 4
_NOT_A_BARE_LETTER = regex.compile(r"[^\p{L}\p{N}\n]|(\p{L})(?=\1)")
_REWRITABLE = regex.compile(r"\D*\p{L}\D*")
_OWN_MEASURES = 10


class _Found(NamedTuple):
    """Candidates of one origin. The first measure is their score before any training."""

    owners: Ints
    news: list[str]
    measures: Floats


@dataclass
class Candidates:
    seen: dict[str, dict[str, int]]
    known: dict[str, int]
    language: str
    listed: WordList
    transducer: Transducer
    letters: Automaton

    def of(self, words: Sequence[str], *, known_only: bool = False) -> tuple[Ints, list[str], Floats]:
        """Each candidate's word, in order; the candidates; and their measures. Every word has at least one."""
        alike = [self._became(self._by_outline.get(outline, ())) for outline in _outlines(words)]
        owners, news, own = _merged([self._looked_up(words), self._guessed(words, alike)])
        listed, counts = self.listed.frequencies(news), np.log1p([self.known.get(new, 0) for new in news])
        pairs = list(zip(owners.tolist(), news, strict=True))
        is_same = np.array([words[owner] == new for owner, new in pairs])
        shares = [alike[owner].get(new, 0) for owner, new in pairs]
        costs = self.letters.whole_costs([new[:LONGEST_WORD] for new in news])
        costs -= least_of_group(costs, owners)
        lengths = np.fromiter(map(len, news), int)
        growth = np.clip(lengths - np.fromiter(map(len, words), int)[owners], -4, 4)
        more = [listed / 3, listed > 0, counts / 3, counts > 0, costs / 3, growth / 2, np.minimum(lengths, 20) / 8]
        measures = np.column_stack([own, is_same, shares, *more, np.ones(len(news))]).astype(np.float32)
        if not known_only:
            return owners, news, measures
        is_known = (listed > 0) | (counts > 0)
        kept = is_known | (is_same & (np.bincount(owners, is_known) == 0)[owners])
        return owners[kept], [news[row] for row in np.flatnonzero(kept)], measures[kept]

    def are_known(self, news: Sequence[str]) -> Flags:
        is_known: Flags = np.fromiter(map(self.known.__contains__, news), bool)
        is_known |= self.listed.frequencies(news) > 0
        return is_known

    @staticmethod
    def can_rewrite(word: str) -> bool:
        return len(word) <= LONGEST_WORD and (word.isalpha() or _REWRITABLE.fullmatch(word) is not None)

    def _looked_up(self, words: Sequence[str]) -> _Found:
        rows, news = [], []
        for owner, word in enumerate(words):
            if counts := self.seen.get(word):
                total = sum(counts.values())
                for new in sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_SEEN]:
                    rows.append((owner, counts[new], total))
                    news.append(new)
        owners, count, totals = np.array(rows, np.int64).reshape(-1, 3).T
        columns = [np.log1p(count) - np.log1p(totals), np.ones(len(news)), count / totals, 1 / totals]
        return _Found(owners, news, np.pad(np.column_stack(columns), ((0, 0), (0, _OWN_MEASURES - len(columns)))))

    def _guessed(self, words: Sequence[str], alike: Sequence[Iterable[str]]) -> _Found:
        """The best spellings, what words of the same outline became, the nearest known words, and the word itself."""
        readable = ["" if word in self.seen or not self.can_rewrite(word) else word for word in words]
        places, owners, spelled, forward, backward = self.transducer.spellings(readable)
        least = least_of_group(forward, owners)
        cost_a_letter = np.zeros(len(words))
        cost_a_letter[owners] = least / np.fromiter(map(len, readable), int)[owners]
        forward, backward = forward - least, backward - least_of_group(backward, owners)
        ranked = np.lexsort(((forward + backward) / 2 - _KNOWN_BONUS * self.are_known(spelled), owners))
        best = [spelled[row] for row in ranked.tolist()]
        bounds = np.searchsorted(owners, np.arange(len(words) + 1)).tolist()
        rows, news = [], []
        for owner, word in enumerate(words):
            if word not in self.seen:
                kept = best[bounds[owner] : bounds[owner + 1]][:_MOST_GUESSES]
                nearest = self._nearest(kept[0]) if kept and kept[0] not in self.known else []
                for new in dict.fromkeys([*kept, *alike[owner], *nearest, word] if kept else [word]):
                    rows.append((owner, places.get((owner, new), -1), new in nearest, " " in new))
                    news.append(new)
        owners, row, is_near, has_space = np.array(rows, np.int64).reshape(-1, 4).T
        forward, backward = (np.append(gaps, _GAP_OUTSIDE_BEAM)[row] / 2 for gaps in (forward, backward))
        first = self.are_known(news) - forward - backward
        columns = [forward, backward, row < 0, is_near, cost_a_letter[owners], has_space]
        unused = np.zeros((len(news), _OWN_MEASURES - len(columns) - 1))
        return _Found(owners, news, np.column_stack([first, unused, *columns]))

    def _nearest(self, word: str) -> list[str]:
        """Known words that are the same once a letter is left out of either or both."""
        return list(dict.fromkeys(filter(None, map(self._by_deletion.get, _deletions(word)))))[:_MOST_NEIGHBOURS]

    def _became(self, olds: Sequence[str]) -> dict[str, float]:
        """What these seen words became, as shares."""
        shares: dict[str, float] = {}
        total = sum([sum(self.seen[old].values()) for old in olds])
        for old in olds:
            for new, count in self.seen[old].items():
                shares[new] = shares.get(new, 0) + count / total
        return shares

    @cached_property
    def _by_outline(self) -> dict[str, list[str]]:
        alike: dict[str, list[str]] = {}
        for outline, old in zip(_outlines(list(self.seen)), self.seen, strict=True):
            alike.setdefault(outline, []).append(old)
        return alike

    @cached_property
    def _by_deletion(self) -> dict[str, str]:
        commonest_last = sorted(self.known, key=self.known.__getitem__)
        return {part: word for word in commonest_last if 4 <= len(word) <= LONGEST_WORD for part in _deletions(word)}


def _merged(parts: Sequence[_Found]) -> _Found:
    owners, news = np.concatenate([part.owners for part in parts]), [new for part in parts for new in part.news]
    order = np.argsort(owners, kind="stable")
    measures = np.concatenate([part.measures for part in parts])
    return _Found(owners[order], [news[row] for row in order.tolist()], measures[order])


def _outlines(words: Sequence[str]) -> list[str]:
    """Without accents, marks and doubled letters."""
    text = unicodedata.normalize("NFKD", "".join(word.replace("\n", " ") + "\n" for word in words))
    return [bare or word for bare, word in zip(_NOT_A_BARE_LETTER.sub("", text).split("\n"), words, strict=False)]


def _deletions(word: str) -> list[str]:
    return [word, *[word[:at] + word[at + 1 :] for at in range(len(word))]]
