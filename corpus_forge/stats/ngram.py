"""An n-gram model with interpolated Kneser-Ney smoothing, over the characters of strings."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log10

START, END = "\x02", "\x03"
DISCOUNT = 0.8

_REMEMBERED = 500_000


def count_ngrams(sequences: Iterable[str], order: int) -> Counter[str]:
    padded = (START * (order - 1) + sequence + END for sequence in sequences)
    return Counter([text[at : at + order] for text in padded for at in range(len(text) - order + 1)])


class NGramModel:
    """Any symbols will do once each is given a character. Costs are -log10 of probabilities."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.order = len(next(iter(counts)))
        self.start = START * (self.order - 1)
        self._counts: dict[str, int] = {}
        self._totals: dict[str, int] = {}
        self._followers: Counter[str] = Counter()
        for _ in range(self.order):
            self._counts.update(counts)
            self._followers.update([gram[:-1] for gram in counts])
            totals = self._totals
            for gram, count in counts.items():
                history = gram[:-1]
                totals[history] = totals.get(history, 0) + count
            counts = Counter([gram[1:] for gram in counts])
        self.cost = lru_cache(_REMEMBERED)(self._cost)

    def _cost(self, gram: str) -> float:
        """Of the last symbol after the others."""
        probability = 1 / (self._followers[""] + 1)
        for first in range(len(gram) - 1, -1, -1):
            history = gram[first:-1]
            total = self._totals.get(history)
            if total is None:
                break
            seen = max(self._counts.get(gram[first:], 0) - DISCOUNT, 0)
            probability = (seen + DISCOUNT * self._followers[history] * probability) / total
        return -log10(probability)
