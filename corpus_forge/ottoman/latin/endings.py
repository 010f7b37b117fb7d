"""Reads Ottoman letters after a stem as a chain of suffixes."""

from functools import cache, lru_cache
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from corpus_forge.morphology.chains import Chain, ChainReader, Step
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
            return (
                [(0.0, Chain(0.0, ()))] if satisfies(needs, "") and any(states()[each].final for each in start) else []
            )
        found = []
        steps = self._steps(start, ending, needs)
        for key, piece, rest in _cuts(letters):
            for spelling, (morph, after, then, cost) in steps.get(key, ()):
                edits = Levenshtein.distance(spelling, piece)
                if morph.suffix.name == "its" and not piece.endswith("ی") and rest.startswith(("ن", "ی")):
                    edits -= 1  # The possessive of طرفنده has no letter.
                if edits <= (len(piece) > 1 or key != ""):
                    for searched, tail in self.read((morph.suffix.gives,), after, then, rest):
                        chain = Chain(cost + tail.cost, (morph, *tail.morphs))
                        found.append((cost + _EDIT_COST * edits + searched, chain))
        found.sort(key=itemgetter(0))
        return found[:_CHAINS_KEPT]

    def _steps_by_skeleton(
        self, start: tuple[str, ...], ending: Ending, needs: Needs
    ) -> dict[str, list[tuple[str, Step]]]:
        steps: dict[str, list[tuple[str, Step]]] = {}
        for step in self._chains.steps(start, ending):
            if satisfies(needs, step.morph.letters) and step.morph.suffix.name not in ("izafet", "and-also"):
                spelling = loose(spell_suffix(step.morph))
                steps.setdefault(skeleton(spelling), []).append((spelling, step))
        return steps


@lru_cache(_REMEMBERED)
def _cuts(letters: str) -> list[tuple[str, str, str]]:
    """Each beginning that could be one suffix, with its skeleton and what is left."""
    return [
        (skeleton(letters[:end]), letters[:end], letters[end:]) for end in range(min(len(letters), _LONGEST_SUFFIX) + 1)
    ]
