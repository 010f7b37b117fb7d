import random

import pytest

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.rewrite.normalize.training import train


class Language:
    """A made-up language in Greek letters. Its old spelling has ου for υ, πσ for ψ, and a silent final η."""

    def __init__(self):
        chance = random.Random(0)
        syllables = [consonant + vowel for consonant in "βδκλμνρτψ" for vowel in "αειυ"]
        words = list(dict.fromkeys("".join(chance.choices(syllables, k=3)) + chance.choice("νρ") for _ in range(500)))
        self.seen, self.unseen = words[:300], words[300:]
        self.pairs = [(self.old(word), word) for word in [*self.seen, *chance.choices(self.seen[:40], k=300)]]
        chance.shuffle(self.pairs)

    @staticmethod
    def old(word):
        return word.replace("υ", "ου").replace("ψ", "πσ") + "η" * word.endswith("ν")


@pytest.fixture(scope="session")
def language():
    return Language()


@pytest.fixture(scope="session")
def normalizer(language):
    return train([*language.pairs, (",", ","), ("⸗", "-"), ("κα λα", "καλα"), ("δ'", "δε")], language="none")


@pytest.fixture(scope="session")
def analyser():
    return load_analyser()
