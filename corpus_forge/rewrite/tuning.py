"""Weights for a lattice's measures that raise BLEU on valid, by minimum risk over the best paths."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from corpus_forge.rewrite.lattice import Lattice, Words, best_paths, words_of
from corpus_forge.stats.arrays import Floats
from corpus_forge.stats.bleu import bleu
from corpus_forge.stats.ngram import END, START

MOST_SENTENCES = 1000

_ROUNDS = 4
_PATHS = 40
_ORDERS = (1, 2, 3, 4)
_PENALTY = 1e-3


def ngrams(words: Sequence[str], order: int) -> list[Words]:
    return list(zip(*(words[at:] for at in range(order)), strict=False))


def tune(lattices: Sequence[Lattice], references: Sequence[Sequence[str]], first: Sequence[float]) -> list[float]:
    """The weights of the round that scored best, which may be the first ones."""
    used = [(lattice, words) for lattice, words in zip(lattices, references, strict=True) if lattice.stretches]
    used = [(lattice._replace(of_trigram=cache(lattice.of_trigram)), words) for lattice, words in used]
    pools: list[dict[Words, list[float]]] = [{} for _ in used]
    weights, tried = list(first), list[tuple[float, list[float]]]()
    for rounds_left in range(_ROUNDS, -1, -1) if used else ():
        outputs = []
        for (lattice, reference), pool in zip(used, pools, strict=True):
            paths = best_paths(lattice, weights, _PATHS if rounds_left else 1)
            outputs.append(" ".join(words_of(paths[0])))
            wanted = [Counter(ngrams(reference, order)) for order in _ORDERS]
            for path in paths:
                if (words := words_of(path)) not in pool:
                    trigrams = map(lattice.of_trigram, ngrams((START, START, *words, END), 3))
                    columns = [*zip(*(option.measures for option in path), strict=True), *zip(*trigrams, strict=True)]
                    pool[words] = [*_matches(words, wanted), *map(sum, columns)]
        tried.append((bleu(outputs, [" ".join(words) for _, words in used]), weights))
        if rounds_left:
            weights = _least_risk(pools, sum(len(words) for _, words in used), np.array(first), np.array(weights))
    return max(tried, key=lambda trial: trial[0])[1] if tried else weights


def _matches(words: Words, wanted: Sequence[Counter[Words]]) -> list[int]:
    """For each order the n-grams that the reference has too, then how many there are in all."""
    found = []
    for order, counts in zip(_ORDERS, wanted, strict=True):
        shared = Counter(filter(counts.__contains__, ngrams(words, order)))
        found.append(sum(map(min, shared.values(), map(counts.__getitem__, shared))))
    return found + [max(len(words) - order + 1, 0) for order in _ORDERS]


def _least_risk(pools: Sequence[dict[Words, list[float]]], length: int, first: Floats, start: Floats) -> list[float]:
    from scipy.optimize import minimize

    counts, measures = np.hsplit(np.array([row for pool in pools for row in pool.values()]), [2 * len(_ORDERS)])
    sentence = np.repeat(np.arange(len(pools)), [len(pool) for pool in pools])
    starts = np.flatnonzero(np.diff(sentence, prepend=-1))

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = measures @ weights
        chances = np.exp(scores - np.maximum.reduceat(scores, starts)[sentence])
        chances /= np.bincount(sentence, chances)[sentence]
        expected = chances @ counts + 0.01
        signs, written = np.repeat([1, -1], len(_ORDERS)) / len(_ORDERS), expected[len(_ORDERS)]
        log_bleu, slope = signs @ np.log(expected) + min(0, 1 - length / written), signs / expected
        slope[len(_ORDERS)] += length / written**2 * (written < length)
        gains = counts @ slope
        gains -= np.bincount(sentence, chances * gains)[sentence]
        moved = weights - first
        return _PENALTY * moved @ moved - log_bleu, 2 * _PENALTY * moved - (chances * gains) @ measures

    return [round(float(weight), 3) for weight in minimize(loss, start, jac=True, method="L-BFGS-B").x]
