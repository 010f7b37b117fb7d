"""The n-gram model laid out in arrays, to step through many words at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpus_forge.stats.arrays import Floats, Ints, numbered, offsets
from corpus_forge.stats.ngram import DISCOUNT, END

_SYMBOL_BITS = 21
_SYMBOL_MASK = (1 << _SYMBOL_BITS) - 1


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.int64)


class Automaton(NamedTuple):
    """A state is a history; state 0 is the start. An arc's key packs its state and symbol, and arcs are in order.

    The last arc stands for any symbol that was never seen. The empty history has no shorter one (-1).
    """

    keys: Ints
    costs: Floats
    arrivals: Ints
    shorter: Ints
    backoff_costs: Floats

    def step(self, states: Ints, symbols: Ints) -> tuple[Floats, Ints]:
        """The cost of each symbol in its state, and the state after it."""
        keys, owners = numbered(states.astype(np.int64) << _SYMBOL_BITS | symbols)
        arcs = np.searchsorted(self.keys, keys)
        missing = np.flatnonzero(self.keys[arcs] != keys)
        arcs[missing] = -1
        costs, arrivals, histories = self.costs[arcs], self.arrivals[arcs], keys[missing] >> _SYMBOL_BITS
        shorter = self.shorter[histories]
        if len(again := missing[shorter >= 0]):
            costs[again], arrivals[again] = self.step(shorter[shorter >= 0], keys[again] & _SYMBOL_MASK)
        costs[missing] += self.backoff_costs[histories]
        return costs[owners], arrivals[owners]

    def whole_costs(self, sequences: Sequence[str]) -> Floats:
        symbols = code_points(END.join(sequences) + END)
        lengths = np.array([len(sequence) + 1 for sequence in sequences], np.int64)
        starts, totals, states = offsets(lengths), np.zeros(len(lengths)), np.zeros(len(lengths), np.int64)
        for at in range(lengths.max(initial=0)):
            going = np.flatnonzero(lengths > at)
            costs, states[going] = self.step(states[going], symbols[starts[going] + at])
            totals[going] += costs
        return totals


def learn_automaton(sequences: Iterable[str], order: int) -> Automaton:
    """Gives the costs that NGramModel would. States are numbered from the longest histories to the empty one."""
    start = "\0" * (order - 1)
    text = code_points(start + f"{END}{start}".join(sequences) + END)
    places = np.flatnonzero(text)
    levels: list[Ints] = [np.zeros(len(places), np.int64)]
    for back in range(1, order):
        levels.append(numbered(levels[-1] << _SYMBOL_BITS | text[places - back])[1])
    sizes = np.array([level.max() + 1 for level in reversed(levels)])
    states = np.array(levels[::-1]) + offsets(sizes)[:-1, None]
    keys, arcs = numbered((states << _SYMBOL_BITS | text[places]).ravel())
    arcs, histories = arcs.reshape(states.shape), keys >> _SYMBOL_BITS
    shorter, shorter_arcs, arrivals = (np.full(size, -1, np.int32) for size in (sizes.sum(), len(keys), len(keys) + 1))
    shorter[states[:-1]], shorter_arcs[arcs[:-1]] = states[1:], arcs[1:]
    arrivals[arcs], arrivals[-1] = np.roll(states, -1, axis=1)[[0, *range(order - 1)]], states[-1, 0]
    counts = np.bincount(np.concatenate([arcs[0], shorter_arcs[shorter_arcs >= 0]]))
    totals, followers = np.bincount(histories, counts), np.bincount(histories)
    weights = DISCOUNT * followers / totals
    chances = np.full(len(keys) + 1, 1 / (followers[-1] + 1))
    for _ in range(order):  # Each round settles the arcs of one more length.
        chances[:-1] = (counts - DISCOUNT) / totals[histories] + weights[histories] * chances[shorter_arcs]
    costs, backoff_costs = (-np.log10(each).astype(np.float32) for each in (chances, weights))
    return Automaton(np.append(keys, np.iinfo(np.int64).max), costs, arrivals, shorter, backoff_costs)
