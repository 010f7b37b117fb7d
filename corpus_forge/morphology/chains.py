"""Reads the letters after a stem as a chain of suffixes, in their order and in harmony."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from corpus_forge.morphology.sounds import FRONT, VOICELESS, VOWELS, Ending, Needs, ending_of, narrowed, satisfies
from corpus_forge.morphology.suffix_table import Suffix, states

_OLD_VOICING_COST = 1.5  # gitdi for gitti
_REMEMBERED_CHAINS = 60_000


class Morph(NamedTuple):
    """A suffix as one word has it. `harmony` is the high vowel that the letters before it ask for."""

    letters: str
    suffix: Suffix
    buffer: str
    harmony: str


class Chain(NamedTuple):
    cost: float
    morphs: tuple[Morph, ...]


class Step(NamedTuple):
    morph: Morph
    ending: Ending
    needs: Needs
    cost: float


# A way through the suffixes so far: the letters that remain of the last one, and the states and sound after it.
_Way = tuple[str, tuple[str, ...], Ending]


class Position(dict[str, "Position | None"]):
    """A state of an automaton that is built as it is used; `position[letter]` is the next, if there is one.

    Most letters that are tried as suffixes are none, and it tells so far sooner than a search for the chain does.
    """

    __slots__ = ("_after", "_is_final", "_ways")

    def __init__(self, ways: frozenset[_Way], after: Callable[[frozenset[_Way], str], "Position | None"]) -> None:
        self._ways, self._after = ways, after
        self._is_final = any(not rest and _is_final(start) for rest, start, _ in ways)

    def __missing__(self, letter: str) -> "Position | None":
        return self.setdefault(letter, self._after(self._ways, letter))

    def may_end_in(self, letters: str) -> bool:
        position = self
        for letter in letters:
            if (following := position[letter]) is None:
                return False
            position = following
        return position._is_final


class ChainReader:
    def __init__(self, suffixes: Sequence[Suffix]) -> None:
        self.suffixes = suffixes
        self.position = cache(lambda start, ending: self._position(frozenset([("", start, ending)])))
        self._position = cache(lambda ways: Position(ways, self._after))
        self.best = lru_cache(_REMEMBERED_CHAINS)(self._best_chain)
        self._steps = cache(self._steps_by_letter)
        self._candidates = cache(self._suffixes_by_letter)
        self._shapes = cache(_shapes)

    def steps(self, start: tuple[str, ...], ending: Ending) -> list[Step]:
        """Every suffix that may come next, in each shape that it has there."""
        reachable = _reachable(start)
        following = (suffix for suffix in self.suffixes if not reachable.isdisjoint(suffix.follows))
        return [step for suffix in following for step in self._shapes(suffix, ending)]

    def read(self, start: tuple[str, ...], ending: Ending, letters: str) -> Chain | None:
        """The likeliest chain that is exactly these letters. `best` is the same without asking the automaton first."""
        return self.best(start, ending, letters) if self.position(start, ending).may_end_in(letters) else None

    def _after(self, ways: frozenset[_Way], letter: str) -> Position | None:
        following = [(rest[1:], start, ending) for rest, start, ending in ways if rest[:1] == letter] + [
            (step.morph.letters[1:], (step.morph.suffix.gives,), step.ending)
            for rest, start, ending in ways
            if not rest
            for step in self._steps(start, ending, letter)
        ]
        return self._position(frozenset(following)) if following else None

    def _best_chain(self, start: tuple[str, ...], ending: Ending, letters: str) -> Chain | None:
        if not letters:
            return Chain(0.0, ()) if _is_final(start) else None
        best = None
        for morph, after, needs, cost in self._steps(start, ending, letters[0]):
            if letters.startswith(morph.letters) and satisfies(needs, rest := letters[len(morph.letters) :]):
                tail = self.best((morph.suffix.gives,), after, rest)
                if tail and (best is None or cost + tail.cost < best.cost):
                    best = Chain(cost + tail.cost, (morph, *tail.morphs))
        return best

    def _steps_by_letter(self, start: tuple[str, ...], ending: Ending, first: str) -> list[Step]:
        steps = (step for suffix in self._candidates(start, first) for step in self._shapes(suffix, ending))
        return [step for step in steps if step.morph.letters[0] == first]

    def _suffixes_by_letter(self, start: tuple[str, ...], first: str) -> list[Suffix]:
        reachable = _reachable(start)
        following = (suffix for suffix in self.suffixes if not reachable.isdisjoint(suffix.follows))
        return [suffix for suffix in following if first in _first_letters(suffix.latin)]


_STANDS_FOR = {"A": "ae", "E": "aeıiuü", "I": "ıiuü", "D": "dt", "C": "cç", "K": "kğ"}


@cache
def _first_letters(template: str) -> str:
    symbols = template[1] + template[3] if template[0] == "(" else template[0]
    return "".join(_STANDS_FOR.get(symbol, symbol) for symbol in symbols)


@cache
def _is_final(start: tuple[str, ...]) -> bool:
    return any(states()[state].final for state in start)


@cache
def _reachable(start: tuple[str, ...]) -> frozenset[str]:
    return frozenset(start).union(*(_reachable(states()[state].also) for state in start))


def _shapes(suffix: Suffix, before: Ending) -> list[Step]:
    after_vowel = before.last in VOWELS
    if suffix.after and before.last not in suffix.after and ("V" if after_vowel else "C") not in suffix.after:
        return []
    template, buffer = suffix.latin, ""
    if template[0] == "(":
        optional, template = template[1], template[3:]
        if optional == "I":
            template = template if after_vowel else optional + template
        elif after_vowel:
            buffer = optional
    if after_vowel and not buffer and not suffix.after and (template[0] in VOWELS or template[0] in "AEI"):
        return []
    return [
        Step(
            Morph(letters, suffix, buffer, before.harmony),
            ending_of(letters, before.harmony),
            needs,
            suffix.cost + cost,
        )
        for letters, needs, cost in _realised(template, buffer, before)
    ]


def _realised(template: str, done: str, before: Ending) -> Iterator[tuple[str, Needs, float]]:
    """Each way to say the rest of a template after the letters already `done`."""
    if not template:
        yield done, "anything", 0.0
        return
    now = ending_of(done, before.harmony) if done else before
    symbol, rest = template[0], template[1:]
    low = "e" if now.harmony in FRONT else "a"
    if symbol == "K":
        yield done + "k", "no vowel", 0.0
        yield done + "ğ", "vowel", 0.0
    elif symbol in "DC":
        voiced, voiceless = tuple(_STANDS_FOR[symbol])
        is_hard = now.last in VOICELESS
        if is_hard:
            yield from _realised(rest, done + voiceless, before)
        for letters, needs, cost in _realised(rest, done + voiced, before):
            yield letters, needs, cost + _OLD_VOICING_COST * is_hard
    else:
        yield from _realised(rest, done + {"A": low, "E": low, "I": now.harmony}.get(symbol, symbol), before)
        if symbol == "E" and not rest:
            yield from ((done + vowel, "y", 0.0) for vowel in narrowed(now))
