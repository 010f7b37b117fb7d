"""Words that a space has split: `bulu nuyor`."""

from collections.abc import Mapping, Sequence
from math import inf, log10

from corpus_forge.cleanup.confusions import Confusion
from corpus_forge.cleanup.restraint import may_join
from corpus_forge.cleanup.vocabulary import Vocabulary

_LOST_HYPHEN_COST = 2.0


def join_margins(
    places: Sequence[int], costs: Mapping[str, float], vocabulary: Vocabulary, slip: Confusion, line_starts: set[int]
) -> list[tuple[float, int]]:
    """How much likelier it is that token n and the next are one word, for the pairs around the doubtful `places`.

    `costs` holds the cost of each doubtful word at its best. The likeliest pair comes first.
    """
    tokens, gaps, words = vocabulary.tokens, vocabulary.gaps, vocabulary.words
    gains = []
    for at in sorted({first for place in places for first in (place - 1, place)} - {-1, len(tokens) - 1}):
        left, right = tokens[at], tokens[at + 1]
        if gaps[at + 1] == " " and gaps[at][-1] != "-" and may_join(left, right, words):
            apart = sum(costs[half] if half in costs else vocabulary.cost(half) for half in (left, right))
            if apart < inf:
                gains.append((apart - vocabulary.cost(left + right), at))
    cost = vocabulary.slip_cost(slip, sum(gain > log10(slip.one_in) + 1 for gain, _ in gains))
    at_line_end = min(cost, _LOST_HYPHEN_COST)
    margins = [(gain - (at_line_end if vocabulary.starts[at + 1] in line_starts else cost), at) for gain, at in gains]
    return sorted(margins, reverse=True)
