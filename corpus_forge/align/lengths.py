"""What the lengths of a bead's two sides say about it, in any language."""

import numpy as np

from corpus_forge.align.lattice import Beads
from corpus_forge.stats.arrays import Floats, Ints, offsets

MOST_SENTENCES = 6

_PADDING = 6
_TAIL = 4
_MEDIAN_OF_STUDENT = 0.74
_FIRST_LOOSENESS = 0.15
_LEAST_LOOSENESS = 0.05
_PAIRS_THAT_THE_FIRST_GUESS_IS_WORTH = 10


class Lengths:
    """`shift` is the usual log ratio of modern letters to old, and `looseness` how far pairs stray from it."""

    def __init__(self, old_letters: Ints, modern_letters: Ints) -> None:
        self.running = offsets(old_letters), offsets(modern_letters)
        self._typical = [_typical_spans(running) for running in self.running]
        self.shift = float(np.log((modern_letters.mean() + _PADDING) / (old_letters.mean() + _PADDING)))
        self._looseness = _FIRST_LOOSENESS

    def learn_shift(self, pairs: Beads) -> None:
        old, modern = self._logs(pairs)
        self.shift = _blend(self.shift, modern - old)

    def learn(self, pairs: Beads) -> None:
        self.learn_shift(pairs)
        old, modern = self._logs(pairs)
        strays = abs(modern - old - self.shift) / _deviation(old, modern) / _MEDIAN_OF_STUDENT
        self._looseness = max(_LEAST_LOOSENESS, _blend(self._looseness, strays))

    def evidence(self, beads: Beads) -> Floats:
        """Log odds of the two lengths in a true pair, against spans of as many sentences taken at random."""
        old, modern = self._logs(beads)
        odds = _log_density(modern - old - self.shift, self._looseness * _deviation(old, modern))
        counts = beads.old_end - beads.old, beads.modern_end - beads.modern
        for logs, count, (means, deviations) in zip((old, modern), counts, self._typical, strict=True):
            odds -= _log_density(logs - means[count], deviations[count]) / 2
        return odds * beads.paired()

    def _logs(self, beads: Beads) -> tuple[Floats, Floats]:
        old, modern = self.running
        sizes = old[beads.old_end] - old[beads.old], modern[beads.modern_end] - modern[beads.modern]
        return np.log(sizes[0] + _PADDING, dtype=np.float32), np.log(sizes[1] + _PADDING, dtype=np.float32)


def _typical_spans(running: Ints) -> Floats:
    """Mean and deviation of the log length, for each number of sentences."""
    typical = np.ones((2, MOST_SENTENCES + 1), np.float32)
    for count in range(1, min(MOST_SENTENCES + 1, len(running))):
        logs = np.log(running[count:] - running[:-count] + _PADDING)
        typical[:, count] = logs.mean(), max(logs.std(), 0.7 / count**0.5)
    return typical


def _deviation(old: Floats, modern: Floats) -> Floats:
    """Short sentences vary most; a sentence of 100 letters has 1."""
    deviation: Floats = np.sqrt(0.2 + 80 * np.exp((old + modern) / -2))
    return deviation


def _log_density(error: Floats, deviation: Floats) -> Floats:
    """Student's t without its constant: a lost clause or an added gloss must not rule a pair out."""
    return -(_TAIL + 1) / 2 * np.log(1 + (error / deviation) ** 2 / _TAIL) - np.log(deviation)


def _blend(guess: float, seen: Floats) -> float:
    trust = len(seen) / (len(seen) + _PAIRS_THAT_THE_FIRST_GUESS_IS_WORTH)
    return guess + trust * (float(np.median(seen)) - guess) if len(seen) else guess
