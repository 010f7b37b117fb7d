"""Rewrites words letter by letter: an n-gram model over edits, each an old letter with what it becomes."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from corpus_forge.rewrite.normalize.automaton import Automaton, code_points, learn_automaton
from corpus_forge.stats.arrays import Floats, Ints, least_of_group, offsets, spread, stable_order
from corpus_forge.stats.ngram import END

_ORDER = 6
_BEAM = 12
_WIDEST_GAP = 3.5
_MOST_EDITS_A_LETTER = 14
_FIRST_SYMBOL = 0x10000
_UNSEEN = "\ufffd"


class Spellings(NamedTuple):
    """A row for each spelling, by word and then the likeliest first. `rows` finds one by its word's place and text."""

    rows: dict[tuple[int, str], int]
    owners: Ints
    texts: list[str]
    forward_costs: Floats
    backward_costs: Floats


class Transducer(NamedTuple):
    """An edit is written as its old letter followed by the new ones. Edits are in order of their old letters."""

    edits: list[str]
    forward: Automaton
    backward: Automaton

    def spellings(self, words: Sequence[str]) -> Spellings:
        """A letter that training never saw loses its accents, or else is copied."""
        known = {edit[0] for edit in self.edits}
        stand_ins = {ord(letter): _stand_in(letter, known) for letter in set("".join(words)) - known}
        readable = [word.translate(stand_ins) for word in words]
        new_letters = {_FIRST_SYMBOL + number: edit[1:] for number, edit in enumerate(self.edits)}
        rows: dict[tuple[int, str], int] = {}
        paths, costs = list[str](), list[float]()
        for owner, path, cost in sorted(self._search(readable), key=itemgetter(0)):
            text = path.translate(new_letters).strip()
            if _UNSEEN in text:
                copied = (old for old, read in zip(words[owner], readable[owner], strict=True) if read == _UNSEEN)
                text = "".join(next(copied, letter) if letter == _UNSEEN else letter for letter in text)
            if text and rows.setdefault((owner, text), len(paths)) == len(paths):
                paths.append(path[::-1])
                costs.append(cost)
        owners, texts = np.fromiter(map(itemgetter(0), rows), np.int64), [text for _, text in rows]
        return Spellings(rows, owners, texts, np.array(costs), self.backward.whole_costs(paths))

    def _search(self, words: Sequence[str]) -> Iterable[tuple[int, str, float]]:
        """A beam search through all words at once. Gives each word's place, edits as symbols, and cost."""
        old_letters = code_points("".join(edit[0] for edit in self.edits))
        letters, lengths = code_points("".join(words)), np.array([len(word) for word in words], np.int64)
        first_edit, last_edit = (np.searchsorted(old_letters, letters, side) for side in ("left", "right"))
        starts, owners = offsets(lengths), np.flatnonzero(lengths)
        states: Ints = np.zeros_like(owners)
        costs = np.zeros(len(owners))
        paths = np.zeros((len(owners), 0), np.uint32)
        while len(owners):
            places = starts[owners] + paths.shape[1]
            parents, edits = spread(first_edit[places], last_edit[places])
            steps, states = self.forward.step(states[parents], edits + _FIRST_SYMBOL)
            owners, costs = owners[parents], costs[parents] + steps
            ends = lengths[owners] == paths.shape[1] + 1
            costs[ends] += self.forward.step(states[ends], np.full(ends.sum(), ord(END)))[0]
            kept = _best_of_each(owners, costs)
            paths = np.column_stack([paths[parents[kept]], (edits[kept] + _FIRST_SYMBOL).astype(np.uint32)])
            owners, costs, states, ends = owners[kept], costs[kept], states[kept], ends[kept]
            texts = paths[ends].view(f"U{paths.shape[1]}").ravel().tolist()
            yield from zip(owners[ends].tolist(), texts, costs[ends].tolist(), strict=True)
            owners, costs, states, paths = owners[~ends], costs[~ends], states[~ends], paths[~ends]


def learn_transducer(links: Iterable[tuple[str, Sequence[str]]]) -> Transducer:
    """From old words, each with what its letters became."""
    words = [[letter + piece for letter, piece in zip(old, pieces, strict=True)] for old, pieces in links]
    counts = Counter(edit for word in words for edit in word)
    by_letter: dict[str, list[str]] = {_UNSEEN: [_UNSEEN * 2]}
    for edit, _ in counts.most_common():
        by_letter.setdefault(edit[0], []).append(edit)
    edits = sorted({edit for rivals in by_letter.values() for edit in rivals[:_MOST_EDITS_A_LETTER]})
    symbols = {edit: chr(_FIRST_SYMBOL + number) for number, edit in enumerate(edits)}
    paths = ["".join([symbols.get(edit, _UNSEEN) for edit in word]) for word in words]
    return Transducer(edits, learn_automaton(paths, _ORDER), learn_automaton((path[::-1] for path in paths), _ORDER))


def _stand_in(letter: str, known: set[str]) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base in known else _UNSEEN


def _best_of_each(owners: Ints, costs: Floats) -> Ints:
    """The places of the rows within each owner's beam, the cheapest first. Owners come in order."""
    gaps = costs - least_of_group(costs, owners)
    near = np.flatnonzero(gaps < _WIDEST_GAP)
    near = near[stable_order(owners[near] << 24 | (gaps[near] * 1e6).astype(np.int64))]
    return near[np.arange(len(near)) - np.searchsorted(owners[near], owners[near]) < _BEAM]
