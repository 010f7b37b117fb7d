"""Reads Ottoman letters after a stem as a chain of suffixes."""

from functools import cache, lru_cache
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from corpus_forge.morphology.chains import Chain, ChainReader, Step
from corpus_forge.morphology.sounds import Ending, Needs, satisfies
from corpus_forge.morphology.suffix_table import states
from corpus_forge.ottoman.latin.skeleton import loose, skeleton
from corpus_forge.ottoman.spelling import BUFFERS, spell_suffix

_CHAINS_KEPT = 4
_EDIT_COST = 1.2
_LONGEST_SUFFIX = 9
_REMEMBERED = 300_000


class EndingReader:
    def __init__(self, chains: ChainReader) -> None:
        self._chains = chains
        self.read = lru_cache(_REMEMBERED)(self._read)
        self._steps = cache(self._steps_by_skeleton)
        self._cuts = lru_cache(_REMEMBERED)(self._possible_cuts)
        spellings = (
            spelling for suffix in chains.suffixes for spelling in (suffix.ottoman, suffix.front, suffix.rounded)
        )
        self._skeletons = {skeleton(loose(buffer + spelling)) for spelling in spellings for buffer in BUFFERS.values()}

    def may_be_ending(self, letters: str) -> bool:
        """Whether its consonants are those of suffixes in any order, which is far quicker to tell than a chain."""
        return not letters or bool(self._cuts(letters))

    def _read(self, start: tuple[str, ...], ending: Ending, needs: Needs, letters: str) -> list[tuple[float, Chain]]:
        """The likeliest chains for these loose letters, each after its cost with the edits that it takes."""
        if not letters:
            return (
                [(0.0, Chain(0.0, ()))] if satisfies(needs, "") and any(states()[each].final for each in start) else []
            )
        found = []
        steps = self._steps(start, ending, needs)
        for key, piece, rest in self._cuts(letters):
            most_edits = len(piece) > 1 or key != ""
            for spelling, (morph, after, then, cost) in steps.get(key, ()):
                edits = Levenshtein.distance(spelling, piece)
                if morph.suffix.name == "its" and not piece.endswith("ی") and rest.startswith(("ن", "ی")):
                    edits -= 1  # The possessive of طرفنده has no letter.
                if edits <= most_edits:
                    for searched, tail in self.read((morph.suffix.gives,), after, then, rest):
                        found.append((cost + _EDIT_COST * edits + searched, cost, morph, tail))
        found.sort(key=itemgetter(0))
        kept = found[:_CHAINS_KEPT]
        return [(searched, Chain(cost + tail.cost, (morph, *tail.morphs))) for searched, cost, morph, tail in kept]

    def _possible_cuts(self, letters: str) -> list[tuple[str, str, str]]:
        """Each beginning that could be one suffix, with its skeleton and what is left. It may have no letters."""
        cuts = [
            (key, letters[:end], letters[end:])
            for end in range(1, min(len(letters), _LONGEST_SUFFIX) + 1)
            if (key := skeleton(letters[:end])) in self._skeletons and self.may_be_ending(letters[end:])
        ]
        return [("", "", letters), *cuts] if cuts else []

    def _steps_by_skeleton(
        self, start: tuple[str, ...], ending: Ending, needs: Needs
    ) -> dict[str, list[tuple[str, Step]]]:
        steps: dict[str, list[tuple[str, Step]]] = {}
        for step in self._chains.steps(start, ending):
            if satisfies(needs, step.morph.letters) and step.morph.suffix.name not in ("izafet", "and-also"):
                spelling = loose(spell_suffix(step.morph))
                steps.setdefault(skeleton(spelling), []).append((spelling, step))
        return steps
