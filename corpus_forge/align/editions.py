"""Two editions of a book -> sentence pairs, and all that found no partner."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from corpus_forge.align.settings import AlignSettings
from corpus_forge.errors import InputError
from corpus_forge.text.characters import fold
from corpus_forge.text.records import Passage, Reject


class Pair(NamedTuple):
    old: Passage
    modern: Passage
    score: float


class Stretch(NamedTuple):
    """A run of sentences that one edition alone has. `side` is `old` or `modern`."""

    side: str
    first: Passage
    last: Passage
    sentences: int


class Alignment(NamedTuple):
    pairs: list[Pair]
    rejects: list[Reject]
    stretches: list[Stretch]
    unused_pins: list[tuple[str, str]]


def align_editions(
    old: Sequence[Passage], modern: Sequence[Passage], settings: AlignSettings, pins: Sequence[tuple[str, str]] = ()
) -> Alignment:
    stems = [[[word[:5] for word in re.findall(r"\w+", fold(s.text))] for s in side] for side in (old, modern)]
    anchors = _anchors(*stems)
    if len(anchors) < 0.05 * min(len(old), len(modern)) or not anchors:
        raise InputError("the two books are not editions of each other")
    pairs, used = [], (set[int](), set[int]())
    for (i, j), (k, m) in pairwise([(0, 0), *anchors, (len(old), len(modern))]):
        if (k - i) * (m - j) > 2500:
            continue
        for a, b, c, d in _beads(stems[0][i:k], stems[1][j:m]):
            sides = old[i + a : i + b], modern[j + c : j + d]
            joined = [side[0]._replace(text=" ".join(s.text for s in side)) for side in sides]
            score = min(len(p.text) for p in joined) / max(len(p.text) for p in joined)
            if score >= settings.min_score:
                pairs.append(Pair(joined[0], joined[1], score))
                used[0].update(range(i + a, i + b))
                used[1].update(range(j + c, j + d))
    rejects = [
        sentence.rejected("align", "no counterpart")
        for side, taken in zip((old, modern), used, strict=True)
        for at, sentence in enumerate(side)
        if at not in taken
    ]
    return Alignment(pairs, rejects, [], list(pins))


def _anchors(old: list[list[str]], modern: list[list[str]]) -> list[tuple[int, int]]:
    unique = []
    for side in (old, modern):
        places = [(gram, at) for at, stems in enumerate(side) for gram in pairwise(stems)]
        counts = Counter(gram for gram, _ in places)
        unique.append({gram: at for gram, at in places if counts[gram] == 1})
    cells = sorted({(i, -unique[1][gram]) for gram, i in unique[0].items() if gram in unique[1]})
    tails: list[int] = []
    ranks = []
    for _, j in cells:
        ranks.append(rank := bisect_left(tails, -j))
        tails[rank : rank + 1] = [-j]
    chain: list[tuple[int, int]] = []
    for (i, j), rank in zip(cells[::-1], ranks[::-1], strict=True):
        if rank == len(tails) - 1 - len(chain):
            chain.append((i, -j))
    return chain[::-1]


def _beads(old: list[list[str]], modern: list[list[str]]) -> Iterator[tuple[int, int, int, int]]:
    best = {(0, 0): (0.0, 0, 0)}
    for i in range(len(old) + 1):
        for j in range(not i, len(modern) + 1):
            options = []
            for a, b in ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (3, 1), (1, 3)):
                if a <= i and b <= j:
                    x, y = ([w for s in side for w in s] for side in (old[i - a : i], modern[j - b : j]))
                    gain = len(set(x) & set(y)) - 4 * abs(math.log((len(x) + 2) / (len(y) + 2))) if a and b else -2
                    options.append((best[i - a, j - b][0] + gain - abs(a - b), i - a, j - b))
            best[i, j] = max(options)
    found, i, j = [], len(old), len(modern)
    while i or j:
        _, k, m = best[i, j]
        if k < i and m < j:
            found.append((k, i, m, j))
        i, j = k, m
    return reversed(found)
