"""The search of two texts that keep one order: a rough pass over the band, then a close one over what is in doubt."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_forge.align.anchors import Anchors
from corpus_forge.align.band import Band, band_around
from corpus_forge.align.dictionary import Vocabulary
from corpus_forge.align.glossary import Glossary
from corpus_forge.align.habits import Habits
from corpus_forge.align.lattice import Beads, Lattice
from corpus_forge.align.lengths import MOST_SENTENCES, Lengths
from corpus_forge.align.matches import Matches
from corpus_forge.align.terms import Terms
from corpus_forge.stats.arrays import Flags, Floats, Ints, spread

# Words are not independent witnesses, so their evidence is scaled down until the confidences come true.
_WORD_WEIGHT, _ROUGH_WORD_WEIGHT, _LENGTH_WEIGHT = 0.25, 0.3, 0.7
_JOINS_ON_BOTH_SIDES = 0.3
_PINNED = 500.0
_BEAM = 14
_MOST_DOUBTFUL_BEADS_A_SENTENCE = 15
_SURE_ENOUGH_TO_LEARN_FROM = 0.6
_NODES_AT_A_TIME = 8000


class Text(NamedTuple):
    """`apart` flags the sentences that may not share a bead with the next."""

    sentences: Sequence[str]
    terms: Terms
    apart: Flags


class Path(NamedTuple):
    """The best beads in order, each with its posterior probability and the log odds that its words alone give it.

    `translated` has the old text's terms as the learned dictionary puts them.
    """

    beads: Beads
    confidence: Floats
    word_evidence: Floats
    translated: Terms


def search(old: Text, modern: Text, anchors: Anchors, pins: Anchors, glossary: Glossary) -> Path:
    band = band_around(anchors, len(old.sentences), len(modern.sentences))
    model = _Model(old, modern, pins, glossary)
    model.lengths.learn_shift(Beads(anchors.old, anchors.old + 1, anchors.modern, anchors.modern + 1))
    beads, scores = _rough_pass(model, band)
    lattice = Lattice(band, beads)
    best = lattice.best_path(scores)
    path = beads.only(best)
    sure = path.only(path.paired() & (lattice.posteriors(scores)[best] > _SURE_ENOUGH_TO_LEARN_FROM))
    model.learn(path, sure)
    word_evidence = model.matches(band, _columns(beads, band)).evidence(beads, sure)
    scores = model.scores(beads, word_evidence)
    best = lattice.best_path(scores)
    return Path(beads.only(best), lattice.posteriors(scores)[best], word_evidence[best], model.translated())


class _Model:
    """A bead's score is its log odds: words, lengths and each edition's habits, added up."""

    def __init__(self, old: Text, modern: Text, pins: Anchors, glossary: Glossary) -> None:
        self._old, self._modern, self._pins = old.terms, modern.terms, pins
        self._habits = [Habits(text.sentences, text.terms.letters, text.apart) for text in (old, modern)]
        self._vocabulary = Vocabulary(old.terms.stems, modern.terms.stems)
        self._dictionary = self._vocabulary.guessed(glossary)
        self.lengths = Lengths(old.terms.letters, modern.terms.letters)

    def learn(self, path: Beads, sure: Beads) -> None:
        spans = self._old.starts[np.array(sure[:2])], self._modern.starts[np.array(sure[2:])]
        self._dictionary = self._vocabulary.learned(self._dictionary, *spans)
        self._habits[0].learn(path.old, path.old_end, path.paired())
        self._habits[1].learn(path.modern, path.modern_end, path.paired())
        self.lengths.learn(sure)

    def translated(self) -> Terms:
        return self._old._replace(stems=self._vocabulary.translated(self._dictionary))

    def matches(self, band: Band, columns: tuple[Ints, Ints]) -> Matches:
        return Matches(self._old, self._modern, self._vocabulary, self._dictionary, band, columns)

    def rough_scores(self, beads: Beads, matches: Matches) -> Floats:
        return _ROUGH_WORD_WEIGHT * matches.rough_evidence(beads) + self.lengths.evidence(beads) + self._prior(beads)

    def scores(self, beads: Beads, word_evidence: Floats) -> Floats:
        evidence = _WORD_WEIGHT * word_evidence + _LENGTH_WEIGHT * self.lengths.evidence(beads)
        joins_on_both_sides = np.maximum(0, np.minimum(beads.old_end - beads.old, beads.modern_end - beads.modern) - 1)
        scores: Floats = evidence + self._prior(beads) + _JOINS_ON_BOTH_SIDES * joins_on_both_sides
        return scores

    def _prior(self, beads: Beads) -> Floats:
        paired, (old, modern), pins = beads.paired(), self._habits, self._pins
        odds = old.evidence(beads.old, beads.old_end, paired) + modern.evidence(beads.modern, beads.modern_end, paired)
        if len(pins.old):
            bead, pin = spread(np.searchsorted(pins.old, beads.old), np.searchsorted(pins.old, beads.old_end))
            holds = (beads.modern[bead] <= pins.modern[pin]) & (pins.modern[pin] < beads.modern_end[bead])
            odds += _PINNED * np.bincount(bead, holds, len(odds))
        return odds


def _rough_pass(model: _Model, band: Band) -> tuple[Beads, Floats]:
    """The beads that lie on some path nearly as good as the best, and their rough scores."""
    matches = model.matches(band, (band.low[:-1], band.high[:-1]))
    found = []
    for first, last in _batches(band):
        beads = _beads_between(first, last, band, model.lengths)
        scores = model.rough_scores(beads, matches)
        regrets = Lattice(band, beads).regrets(scores)
        most = _MOST_DOUBTFUL_BEADS_A_SENTENCE * int(np.ptp(beads.old_end) + np.ptp(beads.modern_end) + 10)
        beam = min(_BEAM, np.partition(regrets, most)[most]) if most < len(regrets) else _BEAM
        kept = np.flatnonzero(regrets <= beam + 1e-6)
        found.append((*beads.only(kept), scores[kept]))
    *columns, scores = map(np.concatenate, zip(*found, strict=True))
    return Beads(*columns), scores


def _batches(band: Band) -> list[tuple[int, int]]:
    """From cut to cut, in amounts that stay in the processor's cache."""
    inner = band.cuts[:-1]
    return list(pairwise([*inner[np.diff(inner // _NODES_AT_A_TIME, prepend=-1) > 0].tolist(), int(band.cuts[-1])]))


def _beads_between(first: int, last: int, band: Band, lengths: Lengths) -> Beads:
    """Every bead between two cuts, but for those of several sentences whose lengths are far apart."""
    nodes = np.arange(first, last)
    rows, columns = band.places(nodes)
    last_rows, last_columns = band.places(band.cuts[np.searchsorted(band.cuts, nodes, side="right")])
    old, modern = lengths.running
    found = []
    for down in range(MOST_SENTENCES + 1):
        at = np.flatnonzero(rows + down <= last_rows)
        row, column = rows[at], columns[at]
        size = (old[row + down] - old[row]) * np.exp(lengths.shift)
        slack = 6 * np.sqrt(size) + 0.1 * size + 20
        low = np.maximum(column + 1, np.searchsorted(modern, (modern[column] + size - slack).astype(int)))
        high = np.searchsorted(modern, (modern[column] + size + slack).astype(int)) - 1
        high = np.minimum(high, column + MOST_SENTENCES)
        if down < 2:
            low, high = column + 1 - down, np.maximum(high * down, column + 1)
        low = np.maximum(low, band.low[row + down])
        high = np.minimum(high, np.minimum(band.high[row + down], last_columns[at]))
        node, end = spread(low, np.maximum(low, high + 1))
        found.append((row[node], row[node] + down, column[node], end))
    return Beads(*map(np.concatenate, zip(*found, strict=True)))


def _columns(beads: Beads, band: Band) -> tuple[Ints, Ints]:
    """For each old sentence, the range of modern ones that some bead pairs it with."""
    low, high = band.high[:-1].copy(), band.low[:-1].copy()
    bead, row = spread(beads.old, beads.old_end)
    np.minimum.at(low, row, beads.modern[bead])
    np.maximum.at(high, row, beads.modern_end[bead])
    low = np.maximum(low, band.low[:-1])
    return low, np.clip(high, low, band.high[:-1])
