"""The best way through a sentence, where each stretch of it offers several wordings."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import nlargest
from itertools import chain
from operator import itemgetter, mul
from typing import NamedTuple

from corpus_forge.stats.ngram import END, START, NGramModel, count_ngrams

Words = tuple[str, ...]
Measures = tuple[float, ...]

_BEAM = 8
_OPTIONS_A_STRETCH = 8
_FIRST_SYMBOL = 0xE000
_UNSEEN = "?"


class Option(NamedTuple):
    start: int
    end: int
    words: Words
    measures: Measures


class Lattice(NamedTuple):
    """A stretch is a list of options with one start and end. `of_trigram` measures a word after the two before it.

    A list of weights has those of an option's measures, then those of a trigram's.
    """

    length: int
    stretches: list[list[Option]]
    of_trigram: Callable[[Words], Measures]


class TrigramModel:
    """The n-gram model over words, or over what `key` keeps of them."""

    def __init__(self, sentences: Sequence[Sequence[str]], key: Callable[[str], str] = str) -> None:
        words = dict.fromkeys(chain.from_iterable(sentences))
        symbols = {each: chr(_FIRST_SYMBOL + at) for at, each in enumerate(dict.fromkeys(map(key, words)))}
        self._symbol = cache(lambda word: word if word in (START, END) else symbols.get(key(word), _UNSEEN))
        spelled = ["".join(map(self._symbol, sentence)) for sentence in sentences]
        self._model = NGramModel(count_ngrams(spelled or [""], 3))

    def cost(self, trigram: Words) -> float:
        return self._model.cost("".join(map(self._symbol, trigram)))


class _Way(NamedTuple):
    score: float
    option: Option | None
    last_two: Words


def best_paths(lattice: Lattice, weights: Sequence[float], count: int = 1) -> list[list[Option]]:
    """The best path, then those that leave it once and lose least by that."""
    if not lattice.stretches:
        return [[]]
    width = len(lattice.stretches[0][0].measures)
    trigram_weights = weights[width:]
    of_trigram = cache(lambda trigram: sum(map(mul, trigram_weights, lattice.of_trigram(trigram))))
    leaving: list[list[tuple[float, Option]]] = [[] for _ in range(lattice.length + 1)]
    for stretch in [*lattice.stretches, [Option(lattice.length, lattice.length + 1, (END, END), (0,) * width)]]:
        scored = ((sum(map(mul, weights, option.measures)), option) for option in stretch)
        leaving[stretch[0].start] += nlargest(_OPTIONS_A_STRETCH, scored, key=itemgetter(0))
    arriving: list[dict[Words, list[_Way]]] = [{} for _ in range(lattice.length + 2)]
    arriving[0][START, START] = [_Way(0, None, ())]
    for place, options in enumerate(leaving):
        for ways in arriving[place].values():
            ways.sort(key=itemgetter(0), reverse=True)
        for last_two, ways in nlargest(_BEAM, arriving[place].items(), key=lambda state: state[1][0].score):
            for score, option in options:
                words = last_two + option.words
                score += ways[0].score
                for at in range(len(option.words) - (option.end > lattice.length)):
                    score += of_trigram(words[at : at + 3])
                arriving[option.end].setdefault(words[-2:], []).append(_Way(score, option, last_two))

    def back_from(way: _Way) -> list[_Way]:
        path = []
        while way.option:
            path.append(way)
            way = arriving[way.option.start][way.last_two][0]
        return path

    last = sorted(arriving[-1][END, END], key=itemgetter(0), reverse=True)
    best = back_from(last[0])
    rivals = [last, *(arriving[way.option.start][way.last_two] for way in best if way.option)]
    detours = [(way.score - ways[0].score, at, way) for at, ways in enumerate(rivals) for way in ways[1:]]
    paths = [best, *(best[:at] + back_from(way) for _, at, way in nlargest(count - 1, detours, key=itemgetter(0)))]
    return [[way.option for way in reversed(path[1:]) if way.option] for path in paths]


def words_of(path: Iterable[Option]) -> Words:
    return tuple(word for option in path for word in option.words)
