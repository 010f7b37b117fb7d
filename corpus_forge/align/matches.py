"""Tokens that may answer each other inside the band, and what they say about a bead."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpus_forge.align.band import Band, RectangleSums
from corpus_forge.align.dictionary import Dictionary, Vocabulary
from corpus_forge.align.lattice import Beads
from corpus_forge.align.terms import Terms
from corpus_forge.stats.arrays import Floats, Ints, offsets, spread, stable_order

_ROWS_AT_A_TIME, _BEADS_AT_A_TIME = 1000, 2000
_PADDING = 5
_LEAST_MISS = 0.15
_PAIRS_TO_FIT_ON = 1000
_DRIFT_IN_WORDS, _DRIFT_PER_FREEDOM = 2.5, 0.15
_FAR, _TELLING_RATIO = 0.1, 10
_FAR_SHARES, _FREEDOMS = (0.1, 0.22), (0.15, 0.7)
_ROUGH_DILUTION, _ROUGH_MISS_WEIGHT = 0.2, 0.7


class _Placed(NamedTuple):
    """The matches inside some beads. `sizes` counts each bead's tokens, and `places` from a bead's first, by side."""

    bead: Ints
    match: Ints
    sizes: Sequence[Ints]
    places: Sequence[Ints]
    off_diagonal: Floats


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
        entries = offsets(np.bincount(dictionary.old, minlength=len(vocabulary.stems)))

        def find(rows: slice) -> tuple[Ints, ...]:
            tokens = _by_stem(vocabulary.old, old.starts[rows][0], old.starts[1:][rows][-1])
            partners = _by_stem(
                vocabulary.modern, modern.starts[columns[0][rows].min()], modern.starts[columns[1][rows].max()]
            )
            size = len(modern.stems) + 1
            index = vocabulary.modern[partners] * size + partners
            token, entry = spread(entries[vocabulary.old[tokens]], entries[vocabulary.old[tokens] + 1])
            sentence, base = old.sentence[tokens[token]], dictionary.modern[entry] * size
            lowest, highest = (base + modern.starts[edge[sentence]] for edge in columns)
            rising = stable_order(lowest)  # Queries in order are several times faster.
            query, at = spread(np.searchsorted(index, lowest[rising]), np.searchsorted(index, highest[rising]))
            query = rising[query]
            cell = band.node(sentence[query], modern.sentence[partners[at]])
            order = stable_order(cell)
            found = tokens[token[query[order]]], partners[at[order]], entry[query[order]], cell[order]
            return tuple(column.astype(np.int32) for column in found)

        batches = (slice(row, row + _ROWS_AT_A_TIME) for row in range(0, len(old.letters), _ROWS_AT_A_TIME))
        *self._tokens, entry, cell = map(np.concatenate, zip(*map(find, batches), strict=True))
        self._cell_starts = np.searchsorted(cell, np.arange(band.first[-1] + 1, dtype=np.int32))
        chance = counts[0][dictionary.old] * counts[1][dictionary.modern] / max(len(old.stems), len(modern.stems))
        self._ratios = (dictionary.links / chance).astype(np.float32)[entry]
        self._misses = [
            np.maximum(_LEAST_MISS, 1 - np.bincount(stems, dictionary.links, len(count)) / np.maximum(count, 1))[tokens]
            for stems, count, tokens in zip(dictionary[:2], counts, (vocabulary.old, vocabulary.modern), strict=True)
        ]
        self._running_misses = [
            offsets(np.log(misses))[terms.starts] for misses, terms in zip(self._misses, self._terms, strict=True)
        ]

    def evidence(self, beads: Beads, sure: Beads) -> Floats:
        """Log odds that the two sides translate each other. The `sure` pairs show how freely the edition reorders."""
        freedom = self._freedom(sure.only(np.arange(0, len(sure.old), 1 + len(sure.old) // _PAIRS_TO_FIT_ON)))
        gains = np.zeros(len(beads.old))
        paired = np.flatnonzero(beads.paired())
        for start in range(0, len(paired), _BEADS_AT_A_TIME):
            some = paired[start : start + _BEADS_AT_A_TIME]
            gains[some] = self._gains(beads.only(some), freedom)
        return gains + self._without_matches(beads)

    def rough_evidence(self, beads: Beads) -> Floats:
        """An estimate of `evidence` as a sum over cells, which is quick enough for every bead of the band."""
        cells = (beads.old_end - beads.old) * (beads.modern_end - beads.modern)
        dilution = np.maximum(1.0, np.arange(cells.max() + 1)) ** -_ROUGH_DILUTION
        return self._rough_gains(*beads) * dilution[cells] + _ROUGH_MISS_WEIGHT * self._without_matches(beads)

    @cached_property
    def _rough_gains(self) -> RectangleSums:
        old_sizes, modern_sizes = (np.diff(terms.starts)[terms.sentence] for terms in self._terms)
        odds = self._ratios / ((old_sizes[self._tokens[0]] + modern_sizes[self._tokens[1]]) / 2 + _PADDING)
        gains = np.zeros(len(odds))
        for tokens, misses in zip(self._tokens, self._misses, strict=True):
            # A token's matches share what it can earn, or a name would pay again in every sentence that repeats it.
            total = np.bincount(tokens, odds, len(misses)) + 1e-9
            gains += odds * (np.log1p(total / misses) / total)[tokens]
        return RectangleSums(self._band, np.diff(offsets(gains)[self._cell_starts]))

    def _without_matches(self, beads: Beads) -> Floats:
        old, modern = self._running_misses
        logs: Floats = beads.paired() * (
            old[beads.old_end] - old[beads.old] + modern[beads.modern_end] - modern[beads.modern]
        )
        return logs

    def _placed(self, beads: Beads) -> _Placed:
        owner, row = spread(beads.old, beads.old_end)
        first, end = (self._band.nearest_node(row, column[owner]) for column in (beads.modern, beads.modern_end))
        strip, match = spread(self._cell_starts[first], self._cell_starts[end])
        bead = owner[strip]
        old, modern = self._terms
        firsts = old.starts[beads.old], modern.starts[beads.modern]
        sizes = [old.starts[beads.old_end] - firsts[0], modern.starts[beads.modern_end] - firsts[1]]
        places = [tokens[match] - first[bead] for tokens, first in zip(self._tokens, firsts, strict=True)]
        off_diagonal = abs((places[0] + 0.5) / sizes[0][bead] - (places[1] + 0.5) / sizes[1][bead])
        return _Placed(bead, match, sizes, places, off_diagonal)

    def _freedom(self, pairs: Beads) -> float:
        """How often a word leaves the diagonal in this book, judged by the matches too rare to be chance."""
        placed = self._placed(pairs)
        size = placed.sizes[0][placed.bead]
        is_telling = self._ratios[placed.match] > _TELLING_RATIO * size
        is_far = (placed.off_diagonal > _FAR + _DRIFT_IN_WORDS / size)[is_telling]
        return float(np.interp((is_far.sum() + 5) / (len(is_far) + 50), _FAR_SHARES, _FREEDOMS))

    def _gains(self, beads: Beads, freedom: float) -> Floats:
        bead, match, sizes, places, off_diagonal = self._placed(beads)
        size = np.maximum(1, (sizes[0] + sizes[1]) / 2)
        # A word's partner is anywhere in the bead as often as `freedom` says, and else near the diagonal.
        width = _DRIFT_IN_WORDS / size + freedom * _DRIFT_PER_FREEDOM
        area = 2 * width * (1 - width * (1 - np.exp(-1 / width)))
        chance = (freedom / size)[bead] + ((1 - freedom) / size / area)[bead] * np.exp(-off_diagonal / width[bead])
        weight = self._ratios[match] * chance
        gains = np.zeros(len(size))
        for place, tokens, count, misses in zip(places, self._tokens, sizes, self._misses, strict=True):
            slots = offsets(count)
            odds = np.bincount(slots[bead] + place, weight / misses[tokens[match]], slots[-1])
            gains += np.diff(offsets(np.log1p(odds))[slots])
        return gains


def _by_stem(stems: Ints, start: int, end: int) -> Ints:
    return start + stable_order(stems[start:end])
