"""Picks one row of each group: a small network over measures, plus weights for hashed facts about the context."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from corpus_forge.stats.arrays import Flags, Floats, Ints, numbered

_FACT_BITS = 20
_MIXER = 0x2545F4914F6CDD1D
_HIDDEN = 16
_ROUNDS = 80
_FACT_PENALTY = 1.0
_NETWORK_PENALTY = 2.0
# The optimiser takes fewer rounds when a step moves rare facts as far as it moves the network.
_NETWORK_SCALE = 0.1


class Choices(NamedTuple):
    """A row has a group, which never falls, some facts, and one line of `measures`. Rows may share that line.

    The first measure is the score before any training.
    """

    groups: Ints
    facts: Ints
    lines: Ints
    measures: Floats


class Ranker(NamedTuple):
    hidden: Floats
    output: Floats
    fact_weights: Floats

    def best(self, choices: Choices) -> Ints:
        """The best row of each group."""
        by_line, _ = _network(choices.measures, self.hidden, self.output)
        scores = by_line[choices.lines] + self.fact_weights[choices.facts].sum(axis=1, dtype=np.float32)
        return np.lexsort((-scores, choices.groups))[_starts(choices.groups)]


def hashed(texts: Iterable[str]) -> Ints:
    return np.fromiter(map(crc32, map(str.encode, texts)), np.int64)


def facts_of(templates: Sequence[Sequence[Ints]]) -> Ints:
    """A column for each template: the hash of its parts together."""
    columns = []
    for number, parts in enumerate(templates, 1):
        mixed: Any = number << 32
        for part in parts:
            mixed = (mixed ^ part) * _MIXER
        columns.append(mixed >> 40 & (1 << _FACT_BITS) - 1)
    return np.column_stack(columns)


def learn_ranker(batches: Sequence[tuple[Choices, Flags]]) -> Ranker:
    """Makes the flagged rows likely. Groups with one row, or none flagged, teach nothing."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from threadpoolctl import threadpool_limits

    (groups, facts, lines, measures), right = _joined(batches)
    starts, width = _starts(groups), measures.shape[1]
    used, columns = numbered(facts.ravel())
    table = csr_array(
        (np.ones(facts.size), columns, np.arange(0, facts.size + 1, facts.shape[1])), (len(facts), len(used))
    )
    cuts = [width * _HIDDEN, width * _HIDDEN + _HIDDEN + width]
    scale = np.concatenate(
        [np.full(cuts[1], _NETWORK_SCALE), (1 + np.bincount(columns, minlength=len(used)) / 10) ** -0.5]
    )
    penalty = np.concatenate([np.full(cuts[1], _NETWORK_PENALTY), np.full(len(used), _FACT_PENALTY)])

    def loss(point: Floats) -> tuple[float, Floats]:
        weights = point * scale
        hidden, output, fact_weights = np.split(weights, cuts)
        by_line, active = _network(measures, hidden.reshape(width, -1), output)
        scores = by_line[lines] + table @ fact_weights
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[groups], -200))
        total, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        errors = odds / total[groups] - odds * right / wanted[groups]
        blame = np.bincount(lines, errors, len(measures)).astype(np.float32)
        inner = (measures * blame[:, None]).T @ (1 - active * active) * output[:_HIDDEN]
        slope = np.concatenate([inner.ravel(), blame @ active, blame @ measures, errors @ table])
        return np.log(total / wanted).sum() + (penalty * weights) @ weights / 2, (slope + penalty * weights) * scale

    point = np.zeros(len(scale))
    point[: cuts[0]] = np.random.default_rng(0).normal(0, 0.2 / _NETWORK_SCALE, cuts[0])
    if len(groups):
        with threadpool_limits(1):  # Quicker on arrays this small, and the same sums on any number of cores.
            point = minimize(loss, point, jac=True, method="L-BFGS-B", options={"maxiter": _ROUNDS, "maxcor": 6}).x
    hidden, output, learned = np.split((point * scale).astype(np.float32), cuts)
    fact_weights = np.zeros(1 << _FACT_BITS, np.float16)
    fact_weights[used] = learned
    return Ranker(hidden.reshape(width, -1), output, fact_weights)


def _network(measures: Floats, hidden: Floats, output: Floats) -> tuple[Floats, Floats]:
    active, output = np.tanh(measures @ hidden.astype(np.float32)), output.astype(np.float32)
    return measures[:, 0] + active @ output[:_HIDDEN] + measures @ output[_HIDDEN:], active


def _starts(groups: Ints) -> Ints:
    return np.flatnonzero(np.diff(groups, prepend=-1))


def _joined(batches: Sequence[tuple[Choices, Flags]]) -> tuple[Choices, Flags]:
    """Only the groups that teach something, numbered from 0."""
    parts, group_count, line_count = [], 0, 0
    for (groups, facts, lines, measures), right in batches:
        flagged = np.bincount(groups, right)
        kept = ((flagged > 0) & (flagged < np.bincount(groups)))[groups]
        (distinct, groups), (needed, lines) = numbered(groups[kept]), numbered(lines[kept])
        parts.append((groups + group_count, facts[kept], lines + line_count, measures[needed], right[kept]))
        group_count, line_count = group_count + len(distinct), line_count + len(needed)
    *columns, right = map(np.concatenate, zip(*parts, strict=True))
    return Choices(*columns), right
