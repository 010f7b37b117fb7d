"""How Turkish a string of letters looks: a letter 4-gram model in one array, to weigh thousands of edits at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corpus_forge.text.casing import upper

Integers = NDArray[np.int64]

ORDER = 4
GAP = " " * (ORDER - 1)
# Costs are whole hundredths of -log10 p, so that a word's sum does not depend on the words scored with it.
UNIT = 100

_LETTERS = " abcçdefgğhıijklmnoöprsştuüvyzqwx'"
_SAME_AS = {"â": "a", "î": "i", "û": "u", "’": "'"}
_OTHER = len(_LETTERS)
_SIZE = _OTHER + 1
_LAST_POINT = 0x2100
_DISCOUNT = 0.8


def _code_table() -> Integers:
    table = np.full(_LAST_POINT + 1, _OTHER)
    for letter in [*_LETTERS, *_SAME_AS]:
        table[[ord(letter), ord(upper(letter))]] = _LETTERS.index(_SAME_AS.get(letter, letter))
    return table


_CODES = _code_table()


def code_points(text: str) -> Integers:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.int64)


def _codes(points: Integers) -> Integers:
    return _CODES[np.minimum(points, _LAST_POINT)]


def _grams(codes: Integers) -> Integers:
    """The number of the gram that ends at each letter."""
    padded = np.append(np.zeros(ORDER - 1, np.int64), codes)
    grams = padded[: len(codes)]
    for at in range(1, ORDER):
        grams = grams * _SIZE + padded[at : at + len(codes)]
    return grams


class LetterModel:
    """Interpolated Kneser-Ney over distinct words, without regard to case or circumflexes."""

    def __init__(self, words: Sequence[str]) -> None:
        grams = _grams(_codes(code_points(GAP.join(word for word in words if word.replace("'", "").isalpha()) + " ")))
        # Of the spaces after a word, only the first is a prediction.
        counts = [np.bincount(grams[grams % _SIZE**2 > 0], minlength=_SIZE**ORDER).astype(np.float32)]
        for _ in range(ORDER - 1):
            counts.append((counts[-1].reshape(_SIZE, -1) > 0).sum(0, dtype=np.float32))
        probabilities = np.full((1, _SIZE), 1 / _SIZE, np.float32)
        for flat in reversed(counts):
            table = flat.reshape(-1, _SIZE)
            totals = table.sum(1, keepdims=True)
            kept = np.maximum(table - _DISCOUNT, 0) / np.maximum(totals, 1)
            shorter = np.tile(probabilities, (len(table) // len(probabilities), 1))
            probabilities = kept + (1 - kept.sum(1, keepdims=True)) * shorter
        self._costs = np.rint(-UNIT * np.log10(probabilities.ravel())).astype(np.int16)
        self._costs[:: _SIZE**2] = 0

    def spelt(self, words: Sequence[str]) -> "Spelt":
        return Spelt(words, self._costs)


class Swaps:
    """Pairs of what may be taken out of a word and what is put in its place, as arrays with a column for each."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.old_lengths, self.old_points = _columns([old for old, _ in pairs])
        self.new_lengths, new_points = _columns([new.replace(" ", GAP) for _, new in pairs])
        self.new_codes = _codes(new_points)
        self.by_first_letter = np.argsort(self.old_points[0], kind="stable")


def _columns(texts: Sequence[str]) -> tuple[Integers, Integers]:
    """Their lengths, and a row for each letter; -1 past the end."""
    points = np.full((max([1, *map(len, texts)]), len(texts)), -1)
    for at, text in enumerate(texts):
        points[: len(text), at] = code_points(text)
    return (points >= 0).sum(0), points


class Spelt:
    """Words laid end to end. `starts` and `costs` have one entry a word."""

    def __init__(self, words: Sequence[str], table: NDArray[np.int16]) -> None:
        self._table = table
        self._points = code_points(GAP + GAP.join(word.replace(" ", GAP) for word in words) + GAP * 2)
        self._codes = _codes(self._points)
        self._grams = _grams(self._codes)
        self._sums = np.append(0, np.cumsum(table[self._grams]))
        bounds = np.cumsum([len(GAP), *(len(word.replace(" ", GAP)) + len(GAP) for word in words)])
        self.starts = bounds[:-1]
        self.costs = np.diff(self._sums[bounds])

    def places(self, swaps: Swaps) -> tuple[Integers, Integers]:
        """Each place where a swap fits, and its number. One that takes nothing out fits anywhere inside a word."""
        points = self._points
        letters = np.flatnonzero(points != ord(" "))
        inside = letters[points[letters - 1] != ord(" ")]
        found, firsts = np.append(points[letters], np.full(len(inside), -1)), swaps.old_points[0][swaps.by_first_letter]
        ends = np.searchsorted(firsts, found, "right")
        counts = ends - np.searchsorted(firsts, found)
        places = np.repeat(np.append(letters, inside), counts)
        numbers = swaps.by_first_letter[np.arange(len(places)) + np.repeat(ends - np.cumsum(counts), counts)]
        for at, row in enumerate(swaps.old_points[1:], 1):
            wanted = row[numbers]
            fits = (wanted < 0) | (wanted == points[places + at])
            places, numbers = places[fits], numbers[fits]
        return places, numbers

    def changes(self, swaps: Swaps, places: Integers, numbers: Integers) -> Integers:
        """What each swap adds to the cost of its word."""
        ends, new_lengths = places + swaps.old_lengths[numbers], swaps.new_lengths[numbers]
        totals: Integers = self._sums[places] - self._sums[ends + len(GAP)]
        for length in range(len(swaps.new_codes) + 1):
            these = np.flatnonzero(new_lengths == length)
            grams, after, total = self._grams[places[these] - 1], ends[these], np.zeros(len(these), np.int64)
            for codes in [
                *swaps.new_codes[:length, numbers[these]],
                *(self._codes[after + at] for at in range(len(GAP))),
            ]:
                grams = grams % _SIZE ** (ORDER - 1) * _SIZE + codes
                total += self._table[grams]
            totals[these] += total
        return totals
