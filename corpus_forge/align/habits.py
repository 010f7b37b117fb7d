"""An edition's habits: which sentences share a bead with the next, and which have no counterpart."""

from collections.abc import Sequence

import numpy as np

from corpus_forge.stats.arrays import Flags, Floats, Ints, offsets, spread

_ENDINGS = {".": 0, **dict.fromkeys("?!؟…", 1), ":": 2, **dict.fromkeys(";,؛،", 3)}
_OPEN_END = 4
_CLOSERS = " \t\"”»'’)]"
_SIZES = [4, 12, 25, 50, 100]
_NEIGHBOURS = 4
_NEVER = -5000.0
_TRUST = 0.9


class Habits:
    """`apart` flags the sentences that may not join the next: the last of a file, say."""

    def __init__(self, sentences: Sequence[str], letters: Ints, apart: Flags) -> None:
        ending = np.array([_ENDINGS.get(text.rstrip(_CLOSERS)[-1:], _OPEN_END) for text in sentences])
        opening = np.array([text[:1].islower() + 2 * text[:1].isdigit() for text in sentences])
        size, sizes = np.searchsorted(_SIZES, letters), len(_SIZES) + 1
        self._join_kinds = [ending * sizes + size, np.roll(opening * sizes + size, -1)]
        self._alone_kinds = [((ending == _OPEN_END) + 2 * (opening == 2)) * sizes + size]
        self._apart = apart
        self._set(np.full(len(letters), -2.0), -2 - np.log(letters + 6) / 2)

    def learn(self, starts: Ints, ends: Ints, paired: Flags) -> None:
        """From this edition's side of a path."""
        joins, alone = np.zeros((2, len(self._apart)))
        joins[spread(starts[paired], ends[paired] - 1)[1]] = 1
        alone[spread(starts[~paired], ends[~paired])[1]] = 1
        alone_nearby = np.convolve(alone, np.ones(2 * _NEIGHBOURS + 1))[_NEIGHBOURS:-_NEIGHBOURS] - alone
        in_a_stretch = alone_nearby >= _NEIGHBOURS
        odds = _log_odds(alone, self._alone_kinds, ~in_a_stretch, 0.03)
        odds[in_a_stretch] = np.maximum(odds, alone_nearby / 2 - _NEIGHBOURS)[in_a_stretch]
        self._set(_TRUST * _log_odds(joins, self._join_kinds, alone == 0, 0.12), _TRUST * odds)

    def evidence(self, starts: Ints, ends: Ints, paired: Flags) -> Floats:
        """Log odds of this side of each bead, against one sentence that has a counterpart."""
        odds: Floats = np.where(
            paired, self._joins[ends - 1] - self._joins[starts], self._alone[ends] - self._alone[starts]
        )
        return odds

    def _set(self, joins: Floats, alone: Floats) -> None:
        self._joins, self._alone = offsets(np.where(self._apart, _NEVER, joins)), offsets(alone)


def _log_odds(events: Floats, kinds: list[Ints], counted: Flags, prior: float) -> Floats:
    """A logistic model with one term for each kind; kinds with few members stay near the average."""
    rate = (np.sum(events * counted) + 50 * prior) / (np.sum(counted) + 50)
    odds = np.full(len(events), np.log(rate / (1 - rate)))
    terms = [np.zeros(kind.max() + 1) for kind in kinds]
    for _ in range(5):
        for kind, term in zip(kinds, terms, strict=True):
            chance = 1 / (1 + np.exp(-odds))
            slope = np.bincount(kind, (events - chance) * counted) - term
            step = np.clip(slope / (np.bincount(kind, chance * (1 - chance) * counted) + 1), -1.5, 1.5)
            term += step
            odds += step[kind]
    capped: Floats = np.minimum(odds, 0)
    return capped
