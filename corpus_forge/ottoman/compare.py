"""Our words beside the true ones, however either side is spaced."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus_forge.ottoman.words import Word
from corpus_forge.text.script import bare_letters

_MOST_JOINED = 4


class Stretch(NamedTuple):
    """True words and ours that stand in the same place: one word as a rule, more where spacing or spelling differs."""

    gold: list[str]
    ours: list[Word]
    right: bool


def compare(gold: Sequence[str], words: Sequence[Word]) -> list[Stretch]:
    """The pairing with the most true words right. A word of ours that has a space in it counts as its parts."""
    gold = [word for word in gold if bare_letters(word)]
    ours = [
        word._replace(ottoman=part) for word in words for part in re.split("[ -]", word.ottoman) if bare_letters(part)
    ]
    our_runs = _runs([word.ottoman for word in ours])
    same = sorted(
        (first, last, start, end)
        for letters, spans in _runs(gold).items()
        for first, last in spans
        for start, end in our_runs.get(letters, ())
    )
    chains: list[tuple[int, list[tuple[int, int, int, int]]]] = [(0, [(0, 0, 0, 0)])]
    for match in same:
        fitting = (chain for chain in chains if chain[1][-1][1] <= match[0] and chain[1][-1][3] <= match[2])
        count, before = max(fitting, key=_worth)
        chains.append((count + match[1] - match[0], [*before, match]))
    stretches, gold_at, our_at = [], 0, 0
    for first, last, start, end in [*max(chains, key=_worth)[1], (len(gold), len(gold), len(ours), len(ours))]:
        if first - gold_at == start - our_at:
            stretches += [
                Stretch([true], [word], False)
                for true, word in zip(gold[gold_at:first], ours[our_at:start], strict=True)
            ]
        else:
            stretches.append(Stretch(gold[gold_at:first], ours[our_at:start], False))
        if first < last:
            stretches.append(Stretch(gold[first:last], ours[start:end], True))
        gold_at, our_at = last, end
    return stretches


def _worth(chain: tuple[int, list[tuple[int, int, int, int]]]) -> tuple[int, int]:
    return chain[0], len(chain[1])


def _runs(words: Sequence[str]) -> dict[str, list[tuple[int, int]]]:
    letters = [bare_letters(word) for word in words]
    runs: dict[str, list[tuple[int, int]]] = {}
    for first in range(len(letters)):
        for last in range(first + 1, min(first + _MOST_JOINED, len(letters)) + 1):
            runs.setdefault("".join(letters[first:last]), []).append((first, last))
    return runs
