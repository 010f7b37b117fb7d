"""What the lexicon says of one word."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman.ottomanizer import ottomanizer_for
from corpus_forge.ottoman.spelling import spell
from corpus_forge.text.script import ARABIC_SCRIPT, bare_letters


class Reading(NamedTuple):
    """`source` is the shipped file of the stem, `user`, `guess` or `unknown`."""

    latin: str
    ottoman: str
    source: str
    analysis: str


def lookup(word: str, lexicons: Sequence[Path | str] = (), suffixes: Sequence[Path | str] = ()) -> list[Reading]:
    """The readings of a word in Latin letters, the likeliest first, or the stems that an Ottoman spelling has."""
    analyser = load_analyser(lexicons, suffixes)
    if ARABIC_SCRIPT.search(word):
        letters = bare_letters(word)
        stems = sorted(
            (stem for stem in analyser.stems if bare_letters(stem.ottoman) == letters), key=lambda stem: -stem.frequency
        )
        found = [Reading(stem.latin, stem.ottoman, stem.kind, stem.word_class) for stem in stems]
        return found or [Reading("", word, "unknown", "")]
    if "-" not in word and (analyses := analyser.analyses(word)):
        return list(dict.fromkeys(Reading(word, spell(each), each.stem.kind, str(each)) for each in analyses))
    return [
        Reading(each.latin, each.ottoman, each.source, each.explanation)
        for each in ottomanizer_for(analyser).words(word)
    ]
