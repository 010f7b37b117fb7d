"""The example bank: sentence pairs whose words are linked, searched by whole sentences or by runs of stems."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from corpus_forge.rewrite.examples import Example, Links, link_words
from corpus_forge.rewrite.lattice import Words
from corpus_forge.rewrite.morphemes import Morphemes, Segmenter
from corpus_forge.rewrite.writing import learn_forms
from corpus_forge.text.characters import fold
from corpus_forge.text.tokens import tokenize

_MOST_EXTRA_WORDS = 4


class Match(NamedTuple):
    """`similarity` is the share of the letters of both sentences that they have in common, in order."""

    similarity: float
    source: str
    target: str
    place: str


class Linked(NamedTuple):
    """An example's words, each source word's linked places, and each target word's."""

    source: list[Morphemes]
    target: list[Morphemes]
    target_words: Words
    source_suffixes: list[Morphemes]
    forward: list[list[int]]
    backward: list[list[int]]

    def counterpart(self, start: int, end: int) -> range | None:
        """The phrase link: the target words of these source words, unless other source words share them."""
        places = [to for links in self.forward[start:end] for to in links]
        if not places:
            return range(0)
        span = range(min(places), max(places) + 1)
        is_closed = all(start <= at < end for to in span for at in self.backward[to])
        return span if is_closed and len(span) <= end - start + _MOST_EXTRA_WORDS else None


def stem_key(word: Morphemes) -> str:
    """An izafet counts as part of the stem, since it turns the order of a phrase round."""
    return fold(word[0]) + "-" * word[-1].startswith("+-")


@dataclass
class Bank:
    examples: list[Example]
    links: list[Links]
    morphemes: dict[str, Morphemes]
    forms: dict[str, str]

    def matches(self, sentence: str, count: int = 3, least: float = 0.6) -> list[Match]:
        """Case, circumflexes and spacing do not count."""
        found = process.extract(
            _plain(sentence), self._plain_sources, scorer=Indel.normalized_similarity, limit=count, score_cutoff=least
        )
        return [Match(round(similarity, 3), *self.examples[at]) for _, similarity, at in found]

    def exact(self, sentence: str) -> str | None:
        """The commonest translation of this very sentence."""
        targets = self._targets.get(_plain(sentence))
        return targets.most_common(1)[0][0] if targets else None

    def occurrences(self, stems: Words) -> Sequence[tuple[Linked, int]]:
        """Each example that has these stems in a row, and where."""
        if stems not in self._index and len(stems) > 1:
            before, size = self.occurrences(stems[:-1]), len(stems) - 1
            if before and stems[:-1] not in self._extended:
                self._extended.add(stems[:-1])
                for example, at in before:
                    if at + size < len(example.source):
                        longer = (*stems[:-1], self.keys[example.source[at + size]])
                        self._index.setdefault(longer, []).append((example, at))
        return self._index.get(stems, ())

    def word_links(self) -> Counter[tuple[str, str]]:
        """Linked stems; a stem with no link is paired with an empty one."""
        pairs: list[tuple[str, str]] = []
        for example, links in zip(self.linked, self.links, strict=True):
            olds, news = ([*map(self.keys.__getitem__, side)] for side in (example.source, example.target))
            pairs += [(olds[at], news[to]) for at, to in links]
            pairs += [(old, "") for old, places in zip(olds, example.forward, strict=True) if not places]
            pairs += [("", new) for new, places in zip(news, example.backward, strict=True) if not places]
        return Counter(pairs)

    @cached_property
    def keys(self) -> dict[Morphemes, str]:
        return {word: stem_key(word) for word in self.morphemes.values()}

    @cached_property
    def linked(self) -> list[Linked]:
        linked = []
        for example, links in zip(self.examples, self.links, strict=True):
            olds, news = tokenize(example.source), tuple(tokenize(example.target))
            source, target = ([self.morphemes[word] for word in side] for side in (olds, news))
            suffixes = [word[1:] for word in source]
            linked.append(each := Linked(source, target, news, suffixes, [[] for _ in source], [[] for _ in target]))
            for at, to in links:
                each.forward[at].append(to)
                each.backward[to].append(at)
        return linked

    @cached_property
    def _index(self) -> dict[Words, list[tuple[Linked, int]]]:
        """Single stems at first; longer runs are added when they are first asked for."""
        index: dict[Words, list[tuple[Linked, int]]] = {}
        for example in self.linked:
            for at, word in enumerate(example.source):
                index.setdefault((self.keys[word],), []).append((example, at))
        return index

    @cached_property
    def _extended(self) -> set[Words]:
        return set()

    @cached_property
    def _plain_sources(self) -> list[str]:
        return [_plain(example.source) for example in self.examples]

    @cached_property
    def _targets(self) -> dict[str, Counter[str]]:
        targets: dict[str, Counter[str]] = {}
        for source, example in zip(self._plain_sources, self.examples, strict=True):
            targets.setdefault(source, Counter())[example.target] += 1
        return targets


def build_bank(examples: Sequence[Example], segmenter: Segmenter) -> Bank:
    sides = [[tokenize(text) for text in side] for side in list(zip(*examples, strict=True))[:2]]
    morphemes = {word: segmenter.split(word) for side in sides for words in side for word in words}
    stems = ([[morphemes[word][0] for word in words] for words in side] for side in sides)
    return Bank(list(examples), link_words(*stems), morphemes, learn_forms(example.target for example in examples))


def _plain(sentence: str) -> str:
    return fold(" ".join(tokenize(sentence)))
