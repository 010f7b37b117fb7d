"""Sentences cut into windows of a few words, from which a small network learns much sooner than from the whole."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from corpus_forge.stats.word_alignment import align_words
from corpus_forge.text.characters import fold

Tokens = list[str]
Example = tuple[Tokens, Tokens]
Cut = tuple[int, int]

_STEM_LETTERS = 5
_PRIOR_COUNT = 3.0
_IZAFET = ("-i", "-ı", "-u", "-ü", "-yi", "-yı", "-yu", "-yü")


def find_cuts(pairs: Sequence[Example]) -> list[list[Cut]]:
    """For each pair, the places that no word link crosses and one touches; its start and end are among them."""
    sources, targets = ([[fold(token)[:_STEM_LETTERS] for token in pair[side]] for pair in pairs] for side in (0, 1))
    return [_cuts(*pair, links) for pair, links in zip(pairs, align_words(sources, targets), strict=True)]


def _cuts(source: Tokens, target: Tokens, links: list[Cut]) -> list[Cut]:
    linked = dict(links)
    places = range(len(source))
    furthest_up_to = list(accumulate((linked.get(at, -1) for at in places), max))
    nearest_from = list(accumulate((linked.get(at, len(target)) for at in reversed(places)), min))[::-1]
    cuts = [(0, 0)]
    for at in places[1:]:
        earliest, latest = furthest_up_to[at - 1] + 1, nearest_from[at]
        ends, starts = linked.get(at - 1) == earliest - 1, linked.get(at) == latest
        to = earliest if ends and not (starts and source[at - 1].isalpha()) else latest
        is_inside = earliest <= latest and cuts[-1][1] < to < len(target)
        if (
            (ends or starts)
            and is_inside
            and not any(word.endswith(_IZAFET) for word in (source[at - 1], target[to - 1]))
        ):
            cuts.append((at, to))
    return [*cuts, (len(source), len(target))]


def random_windows(pair: Example, cuts: list[Cut], size: int, chance: random.Random) -> Iterator[Example]:
    """The pair in pieces of up to `size` source tokens, or more where it cannot be cut."""
    start, wanted = cuts[0], chance.randint(1, size)
    for cut, following in pairwise([*cuts[1:], (math.inf, 0)]):
        if following[0] - start[0] > wanted:
            end = int(cut[0]), cut[1]
            yield pair[0][start[0] : end[0]], pair[1][start[1] : end[1]]
            start, wanted = end, chance.randint(1, size)


def learn_cutting(pairs: Sequence[Example], cuts: Sequence[list[Cut]]) -> dict[str, float]:
    """How often a pair could be cut after and before each word and each ending. The empty key holds the mean."""
    seen: Counter[str] = Counter()
    was_cut: Counter[str] = Counter()
    for (source, _), places in zip(pairs, cuts, strict=True):
        starts = {at for at, _ in places}
        for at in range(1, len(source)):
            clues = ["", *_clues(source[at - 1], source[at])]
            seen.update(clues)
            was_cut.update(clues if at in starts else ())
    mean = (was_cut[""] + 1) / (seen[""] + 2)
    shares = {clue: (was_cut[clue] + _PRIOR_COUNT * mean) / (count + _PRIOR_COUNT) for clue, count in seen.items()}
    return {**{clue: round(share, 5) for clue, share in shares.items() if seen[clue] > 1}, "": mean}


def cut_input(tokens: Tokens, size: int, cutting: dict[str, float]) -> list[Tokens]:
    """Windows of at most `size` tokens, cut at the safest places."""
    mean = cutting.get("", 0.5)
    best = [(0.0, 0)]
    for end in range(1, len(tokens) + 1):
        clues = _clues(*tokens[end - 1 : end + 1]) if end < len(tokens) else ()
        risk = -sum(math.log(cutting.get(clue, mean)) for clue in clues)
        best.append(min((best[start][0] + risk, start) for start in range(max(0, end - size), end)))
    ends = [len(tokens)]
    while ends[-1]:
        ends.append(best[ends[-1]][1])
    return [tokens[start:end] for start, end in pairwise(reversed(ends))]


def _clues(before: str, after: str) -> tuple[str, ...]:
    return f"after {before}", f"ending {before[-2:]}", f"before {after}"
