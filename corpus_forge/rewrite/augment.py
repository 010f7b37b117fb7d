"""More training pairs from the same ones: their content words alone, and their source in reverse order."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from corpus_forge.morphology.analyser import Analyser
from corpus_forge.rewrite.morphemes import grouped, is_suffix
from corpus_forge.text.characters import fold
from corpus_forge.text.script import plain_kaf

TokenPair = tuple[list[str], list[str]]


def content_words(tokens: Iterable[str], analyser: Analyser) -> list[str]:
    """Without suffix tokens, punctuation, conjunctions and postpositions, in either script."""
    particles = _particles(analyser)
    words = (token for token in tokens if token[:1].isalnum() and not is_suffix(token))
    return [word for word in words if plain_kaf(fold(word)) not in particles]


def reversed_words(tokens: Iterable[str]) -> list[str]:
    """Suffix tokens stay behind their stem."""
    return [token for word in reversed(grouped(tokens)) for token in word]


def content_pairs(pairs: Sequence[TokenPair], analyser: Analyser) -> list[TokenPair]:
    reduced = ((content_words(source, analyser), content_words(target, analyser)) for source, target in pairs)
    return [pair for pair in reduced if all(pair)]


def reversed_pairs(pairs: Sequence[TokenPair]) -> list[TokenPair]:
    return [(reversed_words(source), target) for source, target in pairs]


@lru_cache(2)
def _particles(analyser: Analyser) -> frozenset[str]:
    stems = [stem for stem in analyser.stems if stem.word_class == "particle"]
    return frozenset(plain_kaf(fold(spelling)) for stem in stems for spelling in (stem.latin, stem.ottoman))
