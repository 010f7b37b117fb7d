"""A lexicon of the modern language, from wordfreq's lists. A model keeps it as checksums, which load at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corpus_forge.errors import InputError
from corpus_forge.rewrite.normalize.ranker import hashed
from corpus_forge.stats.arrays import Floats, Ints, stable_order

_COMMONEST_WORDS = 300
_LEAST_SHARE = 0.5


class WordList(NamedTuple):
    """Checksums of case-folded words, in order, and log10 of each word's uses in a billion. The last is no word."""

    checksums: Ints
    uses: Floats

    def frequencies(self, words: Sequence[str]) -> Floats:
        """0 for a word that is not listed. Several words are as rare as the rarest."""
        checksums = hashed(map(str.casefold, words)).astype(np.uint32)
        order = stable_order(checksums)
        places = np.empty_like(order)
        places[order] = np.searchsorted(self.checksums, checksums[order])
        found = np.where(self.checksums[places] == checksums, self.uses[places], 0).astype(np.float32)
        if phrases := [at for at, word in enumerate(words) if " " in word]:
            parts = [words[at].split(" ") for at in phrases]
            starts = np.cumsum([0, *map(len, parts[:-1])])
            found[phrases] = np.minimum.reduceat(self.frequencies([word for each in parts for word in each]), starts)
        return found


def load_word_list(language: str) -> WordList:
    """No language has no words."""
    import wordfreq

    languages = wordfreq.available_languages()
    if language and language not in languages:
        raise InputError(f"no word list for the language {language!r}; use auto, none, {', '.join(sorted(languages))}")
    bins = wordfreq.read_cBpack(languages[language]) if language else []
    checksums = np.append(hashed(word for words in bins for word in words), np.iinfo(np.uint32).max)
    uses = np.append(np.repeat(9 - np.arange(len(bins)) / 100, np.array([*map(len, bins)], int)), 0)
    order = stable_order(checksums)
    return WordList(checksums[order].astype(np.uint32), uses[order].astype(np.float16))


def find_language(counts: Mapping[str, int]) -> str:
    """The language whose list has most of the commonest words, or "" if none has half."""
    import wordfreq

    words = sorted(filter(str.isalpha, counts), key=counts.__getitem__, reverse=True)[:_COMMONEST_WORDS]
    common = {word.casefold() for word in words}
    found = {
        language: sum(len(common.intersection(words)) for words in wordfreq.read_cBpack(path))
        for language, path in sorted(wordfreq.available_languages("small").items())
    }
    best = max(found, key=found.__getitem__)
    return best if found[best] > _LEAST_SHARE * len(common) else ""
