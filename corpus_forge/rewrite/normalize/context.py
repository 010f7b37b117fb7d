"""The choices that running words pose: which candidate, and then which capitals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corpus_forge.rewrite.normalize.automaton import code_points
from corpus_forge.rewrite.normalize.candidates import Candidates
from corpus_forge.rewrite.normalize.ranker import Choices, facts_of, hashed
from corpus_forge.stats.arrays import Ints, offsets, spread
from corpus_forge.text import casing
from corpus_forge.text.characters import normalize

_SOURCE_CASE_SCORE = 2.0
_LETTER_BASE = 1_000_003


class Casing(NamedTuple):
    """`capitals` has each word's commonest form with capitals, and how often it has any."""

    is_turkish: bool
    capitals: Mapping[str, tuple[str, int]]

    def key(self, word: str) -> str:
        return casing.lower(normalize(word)) if self.is_turkish else normalize(word).lower()

    def forms(self, old: str, new: str) -> tuple[str, str, str]:
        """With the old word's capitals, with none, and with the new word's own."""
        upper = casing.upper if self.is_turkish else str.upper
        title = upper(new[:1]) + new[1:]
        like_old = old if self.key(old) == new else (new, title, upper(new))[_shape(old)]
        return like_old, new, self.capitals[new][0] if new in self.capitals else title


def word_choices(
    words: Sequence[str], candidates: Candidates, *, known_only: bool = False
) -> tuple[Choices, list[str]]:
    """Of lower-case words; an empty one stands between texts. Also gives the candidate of each line of measures."""
    numbers: dict[str, int] = {}
    tokens = np.array([numbers.setdefault(word, len(numbers)) for word in words])
    owners, news, measures = candidates.of(list(numbers), known_only=known_only)
    bounds = offsets(np.bincount(owners))
    groups, lines = spread(bounds[tokens], bounds[tokens + 1])
    # Neighbours are known by their likeliest candidate, which varies less than their spelling.
    likely = [news[start] for start in bounds[:-1].tolist()]
    word, ending = (each[tokens] for each in _endings(likely, 2))
    before, after, second_before, second_after = (_shifted(word, by)[groups] for by in (1, -1, 2, -2))
    ending_before, ending_after = (_shifted(ending, by)[groups] for by in (1, -1))
    old, old_end = (each[tokens][groups] for each in _endings(list(numbers), 2))
    new, last, end, long_end = (each[lines] for each in _endings(news, 1, 2, 3))
    neighbours = (before, after, ending_before, ending_after)
    templates: list[tuple[Ints, ...]] = [(new, near) for near in (old, *neighbours, second_before, second_after)]
    templates += [(end, near) for near in (old_end, *neighbours)]
    templates += [(last, old_end, near) for near in neighbours]
    return Choices(groups, facts_of([*templates, (long_end,)]), lines, measures), news


def case_choices(
    olds: Sequence[str], news: Sequence[str], case: Casing, known: Mapping[str, int]
) -> tuple[Choices, list[str]]:
    """Three rows a word. Every fact names the old word's capitals, so a kind that training lacked is kept."""
    numbers: dict[tuple[str, str], int] = {}
    tokens = np.array([numbers.setdefault(pair, len(numbers)) for pair in zip(olds, news, strict=True)])
    forms = [case.forms(*pair) for pair in numbers]
    shape = np.array([_shape(old) for old, _ in numbers])[tokens]
    habit = hashed(_habit(case.capitals.get(new, ("", 0))[1], known.get(new, 0)) for _, new in numbers)[tokens]
    word, *endings = (each[tokens] for each in _endings([new for _, new in numbers], 2, 3, 5))
    before, after = _shifted(word, 1), _shifted(word, -1)
    facts = [(habit,), (word,), (before,), (after,), (habit, before), *((ending,) for ending in endings)]
    facts += [(habit, _shifted(part, by)) for part in (shape, habit, endings[0]) for by in (1, -1)]
    groups, options = np.divmod(np.arange(3 * len(tokens)), 3)
    kind = shape[groups] * 3 + options
    columns = facts_of([(kind,), *((kind, *(part[groups] for part in parts)) for parts in facts)])
    measures = np.array([[_SOURCE_CASE_SCORE], [0]], np.float32)
    rows = [form for token in tokens.tolist() for form in forms[token]]
    return Choices(groups, columns, np.minimum(options, 1), measures), rows


def _endings(words: Sequence[str], *sizes: int) -> list[Ints]:
    """Hashes of the words, then of their last letters for each size."""
    letters, bounds = code_points("\0" + "".join(words)), offsets(np.fromiter(map(len, words), int))
    endings = [np.zeros(len(words), np.int64)]
    for back in range(max(sizes)):
        places = bounds[1:] - back
        endings.append(endings[-1] * _LETTER_BASE + letters[places * (places > bounds[:-1])])
    return [hashed(words), *(endings[size] for size in sizes)]


def _shape(word: str) -> int:
    """0: lower case, 1: a first capital, 2: all capitals."""
    return word[:1].isupper() + (len(word) > 1 and word[0].isupper() and word.isupper())


def _habit(with_capitals: int, count: int) -> str:
    return f"{min(count, 3)} {round(4 * with_capitals / max(count, 1))}"


def _shifted(values: Ints, by: int) -> Ints:
    """Each place's neighbour; beyond the ends, that of an empty word."""
    return np.pad(values, abs(by))[abs(by) - by :][: len(values)]
