"""Ottoman script -> old Turkish, a line at a time."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.ottoman.latin import context
from corpus_forge.ottoman.latin.readings import Reading
from corpus_forge.ottoman.latin.units import LineReader, Unit, neighbours
from corpus_forge.ottoman.latin.written import before_auxiliary, cased, in_harmony, pair_key, shipped_usual, written
from corpus_forge.store.garbage import without_garbage_collection
from corpus_forge.text.casing import capitalize

_SENTENCE_START = re.compile(r"(^\W*|[.!?] +[\"“(]?)([^\W\d_])")


class Latinizer:
    def __init__(self, analyser: Analyser) -> None:
        self._reader = LineReader(analyser)
        self._weights, self._usual = context.shipped_weights(), shipped_usual()

    def line(self, ottoman: str) -> str:
        units, rest = self._reader.units(ottoman)
        pieces: list[str] = []
        last: Reading | None = None
        for at, (before, _) in enumerate(units):
            reading = self._chosen(units, at)
            word = written(reading, self._usual)
            if last and before == " ":
                if kind := self._usual.get(pair_key(last, reading)):
                    word = cased(word, reading, kind == "name")
                word = in_harmony(reading, last) or word
                if fused := before_auxiliary(last, reading):
                    pieces[-1], before = fused, ""
            pieces += [before, word]
            last = reading
        text = "".join([*pieces, rest]).replace("'", "’")
        return _SENTENCE_START.sub(lambda start: start[1] + capitalize(start[2]), text)

    def _chosen(self, units: Sequence[Unit], at: int) -> Reading:
        readings, around = units[at].readings, neighbours(units, at)

        def score(reading: Reading) -> float:
            evidence = sum([self._weights.get(name, 0.0) for name in context.features(reading, around)])
            return evidence - context.COST_WEIGHT * reading.cost

        return max(readings, key=score) if readings[1:] else readings[0]


@lru_cache(2)
def latinizer_for(analyser: Analyser) -> Latinizer:
    return Latinizer(analyser)


@without_garbage_collection()
def latinize(
    lines: Iterable[str], lexicons: Sequence[Path | str] = (), suffixes: Sequence[Path | str] = ()
) -> list[str]:
    """Line N in is line N out."""
    latinizer = latinizer_for(load_analyser(lexicons, suffixes))
    return [latinizer.line(line) for line in ([lines] if isinstance(lines, str) else lines)]
