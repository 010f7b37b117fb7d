"""Reads Ottoman letters after a stem as a chain of suffixes."""

from functools import cache, lru_cache
from heapq import nsmallest
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from corpus_forge.morphology.chains import Chain, ChainReader, Morph, Step
from corpus_forge.morphology.sounds import Ending, Needs, satisfies
from corpus_forge.morphology.suffix_table import states
from corpus_forge.ottoman.latin.skeleton import loose, skeleton
from corpus_forge.ottoman.spelling import spell_suffix

_CHAINS_KEPT = 4
_EDIT_COST = 1.2
_LONGEST_SUFFIX = 9
_REMEMBERED = 300_000


class EndingReader:
    def __init__(self, chains: ChainReader) -> None:
        self._chains = chains
        self.read = lru_cache(_REMEMBERED)(self._read)
        self._steps = cache(self._steps_by_skeleton)

    def _read(self, start: tuple[str, ...], ending: Ending, needs: Needs, letters: str) -> list[tuple[float, Chain]]:
        """The likeliest chains for these loose letters, each after its cost with the edits that it takes."""
        if not letters:
            return [(0.0, Chain(0.0, ()))] if satisfies(needs, "") and any(states()[each].final for each in start) else []
        found = []
        steps = self._steps(start, ending, needs)
        for end in range(min(len(letters), _LONGEST_SUFFIX) + 1):
            piece = letters[:end]
            for spelling, (morph, after, then, cost) in steps.get(skeleton(piece), ()):
                edits = Levenshtein.distance(spelling, piece) - _loses_its_ye(morph, piece, letters[end:])
                if edits <= 1 if len(piece) > 1 else edits <= (piece != "" and skeleton(piece) != ""):
                    for searched, tail in self.read((morph.suffix.gives,), after, then, letters[end:]):
                        chain = Chain(cost + tail.cost, (morph, *tail.morphs))
                        found.append((cost + _EDIT_COST * edits + searched, chain))
        return nsmallest(_CHAINS_KEPT, found, key=itemgetter(0))

    def _steps_by_skeleton(self, start: tuple[str, ...], ending: Ending, needs: Needs) -> dict[str, list[tuple[str, Step]]]:
        steps: dict[str, list[tuple[str, Step]]] = {}
        for step in self._chains.steps(start, ending):
            if satisfies(needs, step.morph.letters) and step.morph.suffix.name not in ("izafet", "and-also"):
                spelling = loose(spell_suffix(step.morph))
                steps.setdefault(skeleton(spelling), []).append((spelling, step))
        return steps


def _loses_its_ye(morph: Morph, piece: str, rest: str) -> bool:
    """The possessive of طرفنده has no letter."""
    return morph.suffix.name == "its" and not piece.endswith("ی") and rest.startswith(("ن", "ی"))
