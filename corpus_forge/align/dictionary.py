"""Which old stem answers which modern stem, and how strongly: first guessed, then learned from the book itself."""

from typing import NamedTuple

import numpy as np

from corpus_forge.align.glossary import Glossary
from corpus_forge.align.terms import Terms, terms_of
from corpus_forge.stats.arrays import Floats, Ints, numbered, offsets, spread, stable_order
from corpus_forge.stats.word_alignment import Sentences, count_links, link_tokens

# The share of a stem's tokens that are guessed to answer the same stem, a gloss, or a stem with the same n-gram.
_SAME_STEM, _GLOSS, _SAME_GRAM = 0.6, 0.35, 0.3
_TOKENS_THAT_A_GUESS_IS_WORTH = 4
_MOST_PAIRS_TO_LEARN_FROM = 30_000
_LEAST_SHARE = 0.02
_LEAST_RATIO_TO_CHANCE = 2
_SHORTEST_PREFIX = 3


class Dictionary(NamedTuple):
    """Entry `n`: in the whole book, about `links[n]` tokens of stem `old[n]` answer tokens of stem `modern[n]`."""

    old: Ints
    modern: Ints
    links: Floats


class _Groups(NamedTuple):
    group: Ints
    stem: Ints


class Vocabulary:
    """The stems of two editions under one numbering."""

    def __init__(self, old: Ints, modern: Ints) -> None:
        self.stems, numbers = numbered(np.concatenate((old, modern)))
        self.old, self.modern = numbers[: len(old)], numbers[len(old) :]
        self.old_counts = np.bincount(self.old, minlength=len(self.stems))
        self.modern_counts = np.bincount(self.modern, minlength=len(self.stems))

    def guessed(self, glossary: Glossary) -> Dictionary:
        """Before any pair is known, a stem answers itself, its glosses and the stems that share an n-gram with it."""
        same = np.arange(len(self.stems))
        parts = [Dictionary(same, same, _SAME_STEM * np.minimum(self.old_counts, self.modern_counts))]
        olds, moderns = (terms_of([gloss[side] for gloss in glossary]) for side in (0, 1))
        glosses = self._beginning_with(olds, self.old_counts), self._beginning_with(moderns, self.modern_counts)
        parts.append(self._within_groups(*glosses, _GLOSS))
        parts.append(self._within_groups(*self._gram_groups(), _SAME_GRAM))
        return self._summed(*parts)

    def learned(self, guessed: Dictionary, old_spans: Ints, modern_spans: Ints) -> Dictionary:
        """From sure pairs, given as a row of first tokens and a row of ends.

        A link seen once counts for nothing, or a wrong pair would confirm itself.
        """
        step = 1 + old_spans.shape[1] // _MOST_PAIRS_TO_LEARN_FROM
        sides = Sentences(self.old, *old_spans[:, ::step]), Sentences(self.modern, *modern_spans[:, ::step])
        old, modern, links = count_links(*sides, link_tokens(*sides, reach=4, rounds=3))
        seen = np.sum(sides[0].ends - sides[0].starts) / max(1, min(len(self.old), len(self.modern)))
        found = Dictionary(old, modern, np.maximum(0, links - 1) / max(seen, 0.5 / step))
        evidence = seen * np.minimum(self.old_counts[guessed.old], self.modern_counts[guessed.modern])
        kept = guessed.links / (1 + evidence / _TOKENS_THAT_A_GUESS_IS_WORTH)
        return self._summed(found, guessed._replace(links=kept))

    def translated(self, dictionary: Dictionary) -> Ints:
        """The old edition's stems, each replaced by the modern stem that answers it most often."""
        order = np.lexsort((-dictionary.links, dictionary.old))
        best = order[np.diff(dictionary.old[order], prepend=-1) > 0]
        stems = self.stems.copy()
        stems[dictionary.old[best]] = self.stems[dictionary.modern[best]]
        return stems[self.old]

    def _within_groups(self, olds: _Groups, moderns: _Groups, share: float) -> Dictionary:
        """`share` of a group's tokens on its rarer side answer some token of the group on the other."""
        size = int(max(olds.group.max(initial=0), moderns.group.max(initial=0))) + 1
        totals = np.maximum(
            np.bincount(olds.group, self.old_counts[olds.stem], size),
            np.bincount(moderns.group, self.modern_counts[moderns.stem], size),
        )
        starts = offsets(np.bincount(moderns.group, minlength=size))
        at, to = spread(starts[olds.group], starts[olds.group + 1])
        old, modern = olds.stem[at], moderns.stem[stable_order(moderns.group)[to]]
        return Dictionary(
            old, modern, share * self.old_counts[old] * self.modern_counts[modern] / totals[olds.group[at]]
        )

    def _gram_groups(self) -> tuple[_Groups, _Groups]:
        """Words by each run of four letters in their stems, which survives a short root or one misread letter."""
        grams = np.concatenate([self.stems >> 8 * start & 0xFFFFFFFF for start in (0, 1)])
        at = np.flatnonzero(grams >> 24 >= ord("a"))
        group, stem = numbered(grams[at])[1], at % len(self.stems)
        old, modern = self.old_counts[stem] > 0, self.modern_counts[stem] > 0
        return _Groups(group[old], stem[old]), _Groups(group[modern], stem[modern])

    def _beginning_with(self, words: Terms, counts: Ints) -> _Groups:
        """Each word with each stem in use that it begins: `yıl` stands for `yılı` and `yılın` too."""
        found = np.flatnonzero(np.diff(words.starts))
        stems = words.stems[words.starts[found]]
        in_use = np.flatnonzero(counts)
        spelled = self.stems[in_use].byteswap().view(np.uint64)
        order = np.argsort(spelled)
        sizes = (np.log2(stems).astype(np.uint64) >> 3) + 1
        lowest = stems.byteswap().view(np.uint64)
        highest = np.where(sizes >= _SHORTEST_PREFIX, lowest | np.uint64(2**64 - 1) >> 8 * sizes, lowest)
        word, at = spread(np.searchsorted(spelled[order], lowest), np.searchsorted(spelled[order], highest, "right"))
        return _Groups(found[word], in_use[order[at]])

    def _summed(self, *parts: Dictionary) -> Dictionary:
        old, modern, links = map(np.concatenate, zip(*parts, strict=True))
        entries, entry = numbered(old * len(self.stems) + modern)
        old, modern = np.divmod(entries, len(self.stems))
        links = np.bincount(entry, links, len(entries))
        telling = links > _LEAST_SHARE * np.minimum(self.old_counts[old], self.modern_counts[modern])
        telling &= links * len(self.old) > _LEAST_RATIO_TO_CHANCE * self.old_counts[old] * self.modern_counts[modern]
        return Dictionary(old[telling], modern[telling], links[telling])
