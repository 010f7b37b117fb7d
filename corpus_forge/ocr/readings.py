"""From the network's frames to the ways in which each word may be read. Costs are -log10 of probabilities."""

from collections import defaultdict
from math import log10

import numpy as np
from rapidfuzz.distance import Levenshtein

from corpus_forge.ocr.network import ALPHABET
from corpus_forge.ocr.pages import Pixels

Readings = dict[str, float]

_BLANK, _SPACE = 0, 1
_SURE_SPACE = 0.9
_WIDEST_GAP_IN_WORD = 11
_BEAM = 12
_LEAST_LIKELY = 3e-4
# The network is never trusted to rule a letter out.
_FLOOR = 2e-5


def word_spans(letters: Pixels) -> list[tuple[int, int]]:
    """The frames between sure spaces and wide gaps. A span in which a space is in doubt may hold two words."""
    best = letters.argmax(axis=1)
    written = np.flatnonzero(best > _SPACE)
    if not len(written):
        return []
    cuts = [0]
    for last, following in zip(written[:-1].tolist(), written[1:].tolist(), strict=True):
        if following - last > _WIDEST_GAP_IN_WORD or (
            following - last > 1 and 1 - (1 - letters[last + 1 : following, _SPACE]).prod() > _SURE_SPACE
        ):
            cuts.append((last + following + 1) // 2)
    return list(zip(cuts, [*cuts[1:], len(letters)], strict=True))


def likeliest(letters: Pixels) -> Readings:
    """CTC prefix search. Each text has two probabilities: that its last frame was blank, and that it was not."""
    beam = {"": (1.0, 0.0)}
    for frame in letters:
        choices = [(ALPHABET[at], float(frame[at])) for at in np.flatnonzero(frame > _LEAST_LIKELY).tolist()]
        grown: defaultdict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (closed, ongoing) in beam.items():
            for letter, chance in choices:
                if letter == ALPHABET[_BLANK] or (letter == " " and text[-1:] in ("", " ")):
                    grown[text][0] += (closed + ongoing) * chance
                elif letter == text[-1:]:
                    grown[text][1] += ongoing * chance
                    grown[text + letter][1] += closed * chance
                else:
                    grown[text + letter][1] += (closed + ongoing) * chance
        kept = sorted(grown.items(), key=lambda item: -item[1][0] - item[1][1])[:_BEAM]
        least = sum(kept[0][1]) * _LEAST_LIKELY / 10
        beam = {text: (closed, ongoing) for text, (closed, ongoing) in kept if closed + ongoing > least}
    chances: defaultdict[str, float] = defaultdict(float)
    for text, both in beam.items():
        chances[text.strip()] += sum(both)
    return {text: _cost(chance) for text, chance in chances.items()}


def cost_of(text: str, letters: Pixels) -> float:
    """CTC's forward pass: how ill a text fits the frames. Spaces before and after it are free."""
    states = np.zeros(2 * len(text) + 1, int)
    states[1::2] = [ALPHABET.index(letter) for letter in text]
    chances = np.maximum(letters[:, states], _FLOOR)
    chances[:, [0, -1]] += letters[:, [_SPACE]]
    may_skip = states[2:] != states[:-2]
    reached = np.zeros(len(states))
    reached[0] = 1
    for frame in chances:
        onward = reached.copy()
        onward[1:] += reached[:-1]
        onward[2:] += reached[:-2] * may_skip
        reached = onward * frame
    return _cost(float(reached[-2:].sum()))


def blends(ours: str, theirs: str) -> set[str]:
    """The other reader's text, and each text with one of its differences from the other undone."""
    found = {theirs}
    for kind, start, end, their_start, their_end in Levenshtein.opcodes(ours, theirs).as_list():
        if kind != "equal":
            found.add(ours[:start] + theirs[their_start:their_end] + ours[end:])
            found.add(theirs[:their_start] + ours[start:end] + theirs[their_end:])
    return {" ".join(text.split()) for text in found if set(text) <= set(ALPHABET)}


def _cost(chance: float) -> float:
    return -log10(max(chance, 1e-99))
