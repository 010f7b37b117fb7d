import random

import pytest

from corpus_forge.text.records import Passage


class Editions:
    """A made-up language in two editions. Sentence n of one answers sentence n of the other.

    Half of the words are the same in both; the rest are replaced, always by the same word.
    """

    def __init__(self, size, seed=0):
        chance = random.Random(seed)
        words = [
            "".join(chance.choice("bfgklmnrsştyz") + chance.choice("aeiou") for _ in range(chance.randint(2, 4)))
            for _ in range(6000)
        ]
        weights = [1 / (rank + 3) for rank in range(3000)]
        drawn = [chance.choices(range(3000), weights, k=chance.randint(4, 22)) for _ in range(size)]
        self.old = [self._sentence(words[at] for at in sentence) for sentence in drawn]
        self.modern = [self._sentence(words[at + 3000 * (at % 2)] for at in sentence) for sentence in drawn]

    @staticmethod
    def _sentence(words):
        return " ".join(words).capitalize() + "."


@pytest.fixture(scope="session")
def editions():
    return Editions


@pytest.fixture(scope="session")
def book():
    def passages(sentences, source="book.txt"):
        return [Passage(text, source, 0, line) for line, text in enumerate(sentences, 1)]

    return passages
