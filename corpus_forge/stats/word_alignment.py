"""Word alignment: IBM model 1 with a pull to the diagonal, both directions trained to agree.

`align_words` takes lists of tokens of any kind (words, stems, letters). `link_tokens` is the same on flat arrays.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from corpus_forge.stats.arrays import Floats, Ints, numbered, offsets, spread, sums

Token = TypeVar("Token", bound=Hashable)

_UNLINKED = 2e-4
_SAME_TOKEN_COUNT = 1.0
_SMOOTHING = 2.0
_PULL = 1.5
_WORTH_KEEPING = 2e-3


class Sentences(NamedTuple):
    """Sentence `n` is `tokens[starts[n]:ends[n]]`. Both sides number their tokens alike."""

    tokens: Ints
    starts: Ints
    ends: Ints


class Links(NamedTuple):
    """Places in the two `tokens` arrays, in source order, and how likely each link is."""

    source: Ints
    target: Ints
    probability: Floats


def align_words(
    source: Sequence[Sequence[Token]], target: Sequence[Sequence[Token]], *, reach: int = 8, rounds: int = 5
) -> list[list[tuple[int, int]]]:
    """For each pair of sentences, the (source place, target place) of its sure links. A token has at most one."""
    left, right = _numbered_sides(source, target)
    links = link_tokens(left, right, reach=reach, rounds=rounds)
    sure = links.probability > 0.5
    pairs = np.searchsorted(left.ends, links.source[sure], side="right")
    places = links.source[sure] - left.starts[pairs], links.target[sure] - right.starts[pairs]
    found: list[list[tuple[int, int]]] = [[] for _ in source]
    for pair, at, to in zip(pairs.tolist(), places[0].tolist(), places[1].tolist(), strict=True):
        found[pair].append((at, to))
    return found


def link_tokens(source: Sentences, target: Sentences, *, reach: int, rounds: int) -> Links:
    """A token is compared with those up to `reach` places from the diagonal, so the cost is linear in the text."""
    at, to, closeness = _candidates(source, target, reach)
    size = int(max(source.tokens.max(initial=0), target.tokens.max(initial=0))) + 1
    entries, entry = numbered((source.tokens * size)[at] + target.tokens[to])
    word, translation = np.divmod(entries, size)
    source_counts = np.bincount(source.tokens[spread(source.starts, source.ends)[1]], minlength=size)[word]
    target_counts = np.bincount(target.tokens[spread(target.starts, target.ends)[1]], minlength=size)[translation]
    scale = ((source_counts + _SMOOTHING) * (target_counts + _SMOOTHING)) ** -0.5
    prior = _SAME_TOKEN_COUNT * (word == translation)
    probability = closeness / 2
    for _ in range(rounds):
        weight = ((sums(entry, probability, len(entries)) + prior) * scale).astype(np.float32)[entry] * closeness
        forward, backward = ((sums(places, weight) + _UNLINKED).astype(np.float32)[places] for places in (at, to))
        probability = weight * weight / (forward * backward)
        kept = np.flatnonzero(probability > _WORTH_KEEPING)
        at, to, entry, closeness, probability = at[kept], to[kept], entry[kept], closeness[kept], probability[kept]
    return Links(at, to, probability)


def count_links(source: Sentences, target: Sentences, links: Links) -> tuple[Ints, Ints, Floats]:
    """Each source token and target token that are linked, and the expected number of their links."""
    size = int(target.tokens.max(initial=0)) + 1
    entries, entry = numbered(source.tokens[links.source] * size + target.tokens[links.target])
    return entries // size, entries % size, sums(entry, links.probability, len(entries))


def _candidates(source: Sentences, target: Sentences, reach: int) -> tuple[Ints, Ints, Floats]:
    pair, at = spread(source.starts, source.ends)
    first, end = target.starts[pair], target.ends[pair]
    centre = first + (at - source.starts[pair] + 0.5) * (end - first) / (source.ends - source.starts)[pair]
    nearest, steps = centre.astype(np.int32), np.arange(-reach, reach + 1, dtype=np.int32)
    to = nearest[:, None] + steps
    inside = (to >= first[:, None]) & (to < end[:, None])
    distance = np.abs((nearest + 0.5 - centre).astype(np.float32)[:, None] + steps.astype(np.float32))[inside]
    return np.repeat(at.astype(np.int32), inside.sum(axis=1)), to[inside], np.exp(distance * (-_PULL / reach))


def _numbered_sides(
    source: Sequence[Sequence[Token]], target: Sequence[Sequence[Token]]
) -> tuple[Sentences, Sentences]:
    if len(source) != len(target):
        raise ValueError(f"{len(source)} source sentences but {len(target)} target sentences")
    numbers: dict[Token, int] = {}
    sides = []
    for side in (source, target):
        tokens = [numbers.setdefault(token, len(numbers)) for sentence in side for token in sentence]
        bounds = offsets(np.array([len(sentence) for sentence in side], np.int64))
        sides.append(Sentences(np.array(tokens, np.int64), bounds[:-1], bounds[1:]))
    return sides[0], sides[1]
