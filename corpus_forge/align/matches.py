"""Tokens that may answer each other inside the band, and what they say about a bead."""

from functools import cached_property

import numpy as np

from corpus_forge.align.band import Band
from corpus_forge.align.dictionary import Dictionary, Vocabulary
from corpus_forge.align.lattice import Beads
from corpus_forge.align.terms import Terms
from corpus_forge.stats.arrays import Floats, Ints, offsets, spread, stable_order

_BEADS_AT_A_TIME = 2000
_PADDING = 5
_LEAST_MISS = 0.15
_ANYWHERE = 0.2
_DRIFT_IN_WORDS, _DRIFT_PER_WORD = 2, 0.05
_ROUGH_DILUTION, _ROUGH_MISS_WEIGHT = 0.2, 0.7


class Matches:
    """Every two tokens in the band that the dictionary links, in the order of their cells.

    The cell of two sentences has the number of the node before them. A match's ratio is how many times likelier its
    stems are to meet in a true pair than by chance; a token's miss is its chance of having no match in its true pair.
    """

    def __init__(
        self,
        old: Terms,
        modern: Terms,
        vocabulary: Vocabulary,
        dictionary: Dictionary,
        band: Band,
        columns: tuple[Ints, Ints],
    ) -> None:
        """Old sentence i is compared with modern sentences `columns[0][i]:columns[1][i]`."""
        self._terms, self._band = (old, modern), band
        counts = vocabulary.old_counts, vocabulary.modern_counts
        old_order, modern_order = stable_order(vocabulary.old), stable_order(vocabulary.modern)
        old_starts, size = offsets(counts[0]), len(modern.stems) + 1
        index = vocabulary.modern[modern_order] * size + modern_order
        entry, at = spread(old_starts[dictionary.old], old_starts[dictionary.old + 1])
        token = old_order[at]
        sentence, base = old.sentence[token], dictionary.modern[entry] * size
        query, at = spread(*(np.searchsorted(index, base + modern.starts[edge][sentence]) for edge in columns))
        cell = band.node(sentence[query], modern.sentence[modern_order[at]])
        order = stable_order(cell)
        self._tokens = token[query[order]], modern_order[at[order]]
        self._cell_starts = offsets(np.bincount(cell, minlength=band.first[-1]))
        chance = counts[0][dictionary.old] * counts[1][dictionary.modern] / max(len(old.stems), len(modern.stems))
        self._ratios = (dictionary.links / chance)[entry[query[order]]]
        self._misses = [
            np.maximum(_LEAST_MISS, 1 - np.bincount(stems, dictionary.links, len(count)) / np.maximum(count, 1))[tokens]
            for stems, count, tokens in zip(dictionary[:2], counts, (vocabulary.old, vocabulary.modern), strict=True)
        ]
        self._running_misses = [
            offsets(np.log(misses))[terms.starts] for misses, terms in zip(self._misses, self._terms, strict=True)
        ]

    def evidence(self, beads: Beads) -> Floats:
        """Log odds that the two sides translate each other, summed over the tokens of both."""
        gains = np.zeros(len(beads.old))
        paired = np.flatnonzero(beads.paired())
        for start in range(0, len(paired), _BEADS_AT_A_TIME):
            some = paired[start : start + _BEADS_AT_A_TIME]
            gains[some] = self._gains(beads.only(some))
        return gains + self._without_matches(beads)

    def rough_evidence(self, beads: Beads) -> Floats:
        """An estimate of `evidence` as a sum over cells, which is quick enough for every bead of the band."""
        bead, first, end = self._strips(beads)
        gains = np.bincount(bead, self._running_gains[end] - self._running_gains[first], len(beads.old))
        cells = (beads.old_end - beads.old) * (beads.modern_end - beads.modern)
        dilution = np.maximum(1.0, np.arange(cells.max() + 1)) ** -_ROUGH_DILUTION
        return gains * dilution[cells] + _ROUGH_MISS_WEIGHT * self._without_matches(beads)

    @cached_property
    def _running_gains(self) -> Floats:
        old_sizes, modern_sizes = (np.diff(terms.starts)[terms.sentence] for terms in self._terms)
        odds = self._ratios / ((old_sizes[self._tokens[0]] + modern_sizes[self._tokens[1]]) / 2 + _PADDING)
        gains = np.zeros(len(odds))
        for tokens, misses in zip(self._tokens, self._misses, strict=True):
            # A token's matches share what it can earn, or a name would pay again in every sentence that repeats it.
            total = np.bincount(tokens, odds, len(misses)) + 1e-9
            gains += odds * (np.log1p(total / misses) / total)[tokens]
        return offsets(gains)[self._cell_starts]

    def _strips(self, beads: Beads) -> tuple[Ints, Ints, Ints]:
        """Each old sentence of each bead: the bead, its first cell, and the cell after its last."""
        bead, row = spread(beads.old, beads.old_end)
        return (
            bead,
            self._band.nearest_node(row, beads.modern[bead]),
            self._band.nearest_node(row, beads.modern_end[bead]),
        )

    def _without_matches(self, beads: Beads) -> Floats:
        old, modern = self._running_misses
        return beads.paired() * (old[beads.old_end] - old[beads.old] + modern[beads.modern_end] - modern[beads.modern])

    def _gains(self, beads: Beads) -> Floats:
        owner, first, end = self._strips(beads)
        strip, match = spread(self._cell_starts[first], self._cell_starts[end])
        bead = owner[strip]
        old, modern = self._terms
        firsts = old.starts[beads.old], modern.starts[beads.modern]
        sizes = old.starts[beads.old_end] - firsts[0], modern.starts[beads.modern_end] - firsts[1]
        tokens = [side[match] for side in self._tokens]
        places = [token - first[bead] for token, first in zip(tokens, firsts, strict=True)]
        distance = abs((places[0] + 0.5) / sizes[0][bead] - (places[1] + 0.5) / sizes[1][bead])
        weight = self._ratios[match] * _chance_of_place(distance, np.maximum(1, (sizes[0] + sizes[1]) / 2), bead)
        gains = np.zeros(len(beads.old))
        for place, token, size, misses in zip(places, tokens, sizes, self._misses, strict=True):
            slots = offsets(size)
            odds = np.bincount(slots[bead] + place, weight / misses[token], slots[-1])
            gains += np.diff(offsets(np.log1p(odds))[slots])
        return gains


def _chance_of_place(distance: Floats, size: Floats, bead: Ints) -> Floats:
    """A word's partner is most often near the diagonal of the bead, and sometimes anywhere in it."""
    width = (_DRIFT_IN_WORDS + _DRIFT_PER_WORD * size) / size
    area = 2 * width * (1 - width * (1 - np.exp(-1 / width)))
    return (_ANYWHERE / size)[bead] + ((1 - _ANYWHERE) / size / area)[bead] * np.exp(-distance / width[bead])
