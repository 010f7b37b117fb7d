"""The words of one document, and how often it uses them."""

import re
from collections import Counter
from functools import cache
from itertools import accumulate
from math import inf, log10

from corpus_forge.cleanup.confusions import Confusion
from corpus_forge.cleanup.word_model import WordModel

# A word runs on through digits and stray signs, which may be misread letters.
_IN_WORD = r"[^ \n.,;:!?…\"“”„«»(){}\[\]'’‘/*—–\-]"
_WORD = re.compile(rf"({_IN_WORD}+(?:['’?]{_IN_WORD}+)*)")

_SAMPLE = 50_000
_WEIGHT_OF_TURKISH = 20_000
_USES_THAT_VOUCH = 3
_NAME_SPLIT_COST = 1.5


class Vocabulary:
    """`gaps[n]` is what stands before `tokens[n]`, which begins at `starts[n]` of the text."""

    def __init__(self, text: str, words: WordModel) -> None:
        parts = _WORD.split(text)
        self.words = words
        self.tokens, self.gaps = parts[1::2], parts[::2]
        self.starts = list(accumulate(map(len, parts)))[::2]
        self.counts = Counter(self.tokens)
        self._weight = max(_WEIGHT_OF_TURKISH, len(self.tokens) / 2)
        sample = " ".join(self.tokens[:: len(text) // _SAMPLE + 1])
        self._scale = len(text) / max(len(sample), 1)
        self._in_sample = cache(sample.count)

    def cost(self, text: str) -> float:
        """The cost of a word or words in Turkish at large, tempered by how often this document uses them."""
        if " " in text:
            parts = text.split(" ")
            may_be_name = text.isupper() or (text[0].isupper() and parts[-1] not in self.counts)
            return sum(map(self.cost, parts)) + _NAME_SPLIT_COST * may_be_name
        general, count = self.words.cost(text), self.counts.get(text, 0)
        if general == inf and count < _USES_THAT_VOUCH:
            return inf
        uses = max(count - 0.5, 0) + self._weight * 10**-general
        return -log10(uses / (len(self.tokens) + self._weight))

    def slip_cost(self, confusion: Confusion, sightings: float) -> float:
        """The table's rate counts for one sighting; the document's own misreadings do the rest."""
        chances = self._scale * self._in_sample(confusion.meant)
        return max(log10((confusion.one_in + chances) / (1 + sightings)), 0.0)
