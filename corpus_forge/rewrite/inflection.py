"""The analyser turned round: a stem and the names of suffixes -> the word, in harmony."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Prefix

from corpus_forge.morphology.analyser import Analyser
from corpus_forge.morphology.chains import Chain, Step
from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.sounds import Ending, satisfies
from corpus_forge.morphology.stem_forms import StemForm, forms_of, lookup_key
from corpus_forge.morphology.suffix_table import Suffix, states

_UNKNOWN_STEM_COST = 20.0


def name_features(suffixes: Sequence[Suffix]) -> dict[Suffix, str]:
    """The shapes of a suffix share a name (-a and -na are `dative`); rivals for one place do not (`optative-alim`)."""
    features, first = {}, dict[object, str]()
    for suffix in suffixes:
        name = re.sub("-(n|r|yor)$", "", suffix.name)
        if first.setdefault((suffix.name, suffix.follows, suffix.after), suffix.latin) != suffix.latin:
            name += " " + re.sub(r"\(.\)", "", suffix.latin).lower()
        features[suffix] = "-".join(re.findall(r"\w+", name))
    return features


def reshaped(stem: str, shape: str, new_shape: str) -> str:
    """Changes the end of a stem as one of its shapes turns into another, and keeps the rest as it was written."""
    shared = Prefix.similarity(shape, new_shape)
    return stem[: len(stem) - len(shape) + shared] + new_shape[shared:]


class Inflector:
    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self.features = name_features(analyser.chains.suffixes)
        self._chains = cache(self._write)
        self._steps = cache(self._steps_by_feature)
        self._forms = cache(lambda stem: list(self._stem_forms(stem)))

    def word(self, stem: str, features: Sequence[str], apostrophe: str = "") -> str | None:
        """None if no word has these suffixes in this order. A stem keeps its shape before an apostrophe."""
        words = [
            (cost + chain.cost, shape + apostrophe + letters)
            for cost, shape, form in self._forms(stem)
            if not apostrophe or shape == stem
            for chain in self._chains(form.states, form.ending, tuple(features))
            if satisfies(form.needs, letters := "".join(morph.letters for morph in chain.morphs)) or apostrophe
        ]
        return min(words, key=lambda word: word[0])[1] if words else None

    def _stem_forms(self, stem: str) -> Iterator[tuple[float, str, StemForm]]:
        bare = [analysis for analysis in self.analyser.analyses(stem) if not analysis.suffixes]
        readings = [(analysis.cost, analysis.form.letters, analysis.stem) for analysis in bare]
        if key := lookup_key(stem):
            readings += [(_UNKNOWN_STEM_COST, key, Stem(key, "ا", kind, kind="turkish")) for kind in ("noun", "verb")]
        for cost, written, reading in readings:
            for form in forms_of(reading):
                # şehri before şehiri, but başlayacak before başlıyacak.
                change = 0 if form.needs.startswith("vowel") else 0.1 if form.letters == written else 0.5
                yield cost + change + form.cost / 100, reshaped(stem, written, form.letters), form

    def _write(self, start: tuple[str, ...], ending: Ending, features: tuple[str, ...]) -> list[Chain]:
        if not features:
            return [Chain(0.0, ())] if any(states()[state].final for state in start) else []
        chains = [
            Chain(cost + tail.cost, (morph, *tail.morphs))
            for morph, after, needs, cost in self._steps(start, ending).get(features[0], ())
            for tail in self._chains((morph.suffix.gives,), after, features[1:])
            if satisfies(needs, tail.morphs[0].letters if tail.morphs else "")
        ]
        best_by_letter: dict[str, Chain] = {}  # What comes before looks at the first letter only.
        for chain in sorted(chains, key=lambda chain: chain.cost):
            best_by_letter.setdefault(chain.morphs[0].letters[0], chain)
        return list(best_by_letter.values())

    def _steps_by_feature(self, start: tuple[str, ...], ending: Ending) -> dict[str, list[Step]]:
        steps: dict[str, list[Step]] = {}
        for step in self.analyser.chains.steps(start, ending):
            steps.setdefault(self.features[step.morph.suffix], []).append(step)
        return steps
