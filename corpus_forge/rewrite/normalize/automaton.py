"""The n-gram model laid out in arrays, to step through many words at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpus_forge.stats.arrays import Floats, Ints, offsets
from corpus_forge.stats.ngram import END, NGramModel, count_ngrams

_SYMBOL_BITS = 21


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
        costs, arcs = np.zeros(len(states), np.float32), np.full(len(states), -1)
        waiting = np.arange(len(states))
        while len(waiting):
            keys = states.astype(np.int64) << _SYMBOL_BITS | symbols[waiting]
            places = np.searchsorted(self.keys, keys)
            found = self.keys[places] == keys
            arcs[waiting[found]] = places[found]
            waiting, states = waiting[~found], states[~found]
            costs[waiting] += self.backoff_costs[states]
            states = self.shorter[states]
            waiting, states = waiting[states >= 0], states[states >= 0]
        return costs + self.costs[arcs], self.arrivals[arcs]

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
    model = NGramModel(count_ngrams(sequences, order) or count_ngrams([""], order))
    seen, weights = model.backoff_form()
    unseen = seen.pop("")
    states = {history: number for number, history in enumerate({model.start: 0, **weights})}
    keys = np.array([*(states[gram[:-1]] << _SYMBOL_BITS | ord(gram[-1]) for gram in seen), np.iinfo(np.int64).max])
    arrivals = np.array([*(states.get(gram[1 - order :], 0) for gram in seen), states[""]], np.int32)
    in_order = np.argsort(keys)
    return Automaton(
        keys[in_order],
        -np.log10(np.array([*seen.values(), unseen], np.float32))[in_order],
        arrivals[in_order],
        np.array([states[history[1:]] if history else -1 for history in states], np.int32),
        -np.log10(np.array([weights[history] for history in states], np.float32)),
    )
