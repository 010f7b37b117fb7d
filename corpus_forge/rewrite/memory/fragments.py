"""Translations of a run of words, from examples that have the same stems; suffixes that differ are swapped."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from math import log10
from operator import not_

from corpus_forge.rewrite.lattice import Measures, Words
from corpus_forge.rewrite.memory.bank import Bank, Linked, stem_key
from corpus_forge.rewrite.morphemes import Morphemes, Segmenter

Phrase = tuple[Morphemes, ...]

MEASURES = ("fragment", "share", "share by stems", "lexical", "lexical back", "adapted", "once", "copied", "izafet")

_REMEMBERED = 100_000
_MOST_EXAMPLES = 60
_MOST_WORDINGS = 12
_FREE_NEIGHBOUR_WEIGHT = 0.5
_ITS, _ACCUSATIVE = "+its", "+accusative"


class Fragments:
    def __init__(self, bank: Bank, segmenter: Segmenter) -> None:
        self.bank, self.segmenter = bank, segmenter
        self.wordings = lru_cache(_REMEMBERED)(self._wordings)
        self._links = bank.word_links()
        self._old_counts, self._new_counts = Counter[str](), Counter[str]()
        for (old, new), count in self._links.items():
            self._old_counts[old] += count
            self._new_counts[new] += count
        features = segmenter.inflector.features
        self._loan_endings = {f"+{name}" for suffix, name in features.items() if "loan" in suffix.follows}

    def split(self, word: str) -> Morphemes:
        return self.bank.morphemes.get(word) or self.segmenter.split(word)

    def stem(self, word: str) -> str:
        morphemes = self.split(word)
        return self.bank.keys.get(morphemes) or stem_key(morphemes)

    def inflected(self, word: Morphemes, old: Morphemes, new: Morphemes) -> list[str]:
        """The translation `word` of `old`, changed as `old` must be to give `new`."""
        shared = 1
        while shared < min(len(old), len(new)) and old[shared] == new[shared]:
            shared += 1
        kept, removed, added = word[: len(word) - len(old) + shared], old[shared:], new[shared:]
        if not kept or not word[0][-1].isalnum() or _vague(word[len(kept) :]) != _vague(removed):
            return []
        endings = [added]
        if added[-1:] == (_ITS,) and self.segmenter.form((*new[:-1], _ACCUSATIVE)) == self.segmenter.form(new):
            endings.append((*added[:-1], _ACCUSATIVE))
        return list(dict.fromkeys(filter(None, (self.segmenter.form(kept + ending) for ending in endings))))

    def _wordings(self, phrase: Phrase) -> dict[Words, Measures]:
        stems = tuple(map(stem_key, phrase))
        suffixes, occurrences = [word[1:] for word in phrase], self.bank.occurrences(stems)
        is_same = [example.source_suffixes[at : at + len(phrase)] == suffixes for example, at in occurrences]
        same, alike = list(compress(occurrences, is_same)), list(compress(occurrences, map(not_, is_same)))
        same, alike = (found[:: len(found) // _MOST_EXAMPLES + 1] for found in (same, alike))
        exact, adapted = defaultdict[Words, float](float), defaultdict[Words, float](float)
        for found, counts in ((same, exact), (alike if len(same) < _MOST_EXAMPLES / 4 else [], adapted)):
            for example, at in found:
                for words, weight in self._translations(phrase, example, at):
                    counts[words] += weight
        total = sum(exact.values()) + sum(adapted.values()) + 1
        by_stems = {words: (exact[words] + adapted[words]) / total for words in [*exact, *adapted]}
        shares = {words: (exact[words] + 2 * share) / (len(same) + 2) for words, share in by_stems.items()}
        wordings: dict[Words, Measures] = {}
        for words in sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_WORDINGS]:
            evidence = log10(shares[words]), log10(by_stems[words]), *self._lexical(stems, words)
            wordings[words] = (1, *evidence, not exact[words], exact[words] + adapted[words] <= 1, 0, 0)
        if len(phrase) == 1:
            word = (self.segmenter.word(phrase[0]),)
            wordings = wordings or self._by_shorter_word(phrase[0])
            wordings.setdefault(word, (1, -1, -1, *(self._lexical(stems, word) if wordings else (0, 0)), 0, 0, 1, 0))
        return dict(self._turned_round(*phrase)) | wordings if len(phrase) == 2 else wordings

    def _translations(self, phrase: Phrase, example: Linked, start: int) -> Iterator[tuple[Words, float]]:
        span = example.counterpart(start, start + len(phrase))
        if not span:
            if span is not None and not any(word[0][0].isalnum() for word in phrase):
                yield (), 1  # Only punctuation may vanish.
            return
        variants = [example.target_words[span.start : span.stop]]
        for old, new, links in zip(example.source[start:], phrase, example.forward[start:], strict=False):
            if old[1:] != new[1:]:
                if not links:
                    return
                at, forms = links[-1] - span.start, self.inflected(example.target[links[-1]], old, new)
                variants = [(*words[:at], form, *words[at + 1 :]) for words in variants for form in forms]
        before, after = (
            [(), (example.target_words[at],)] if 0 <= at < len(example.target) and not example.backward[at] else [()]
            for at in (span.start - 1, span.stop)
        )
        weight = _FREE_NEIGHBOUR_WEIGHT ** (len(before) + len(after) - 2) / max(len(variants), 1)
        yield from ((left + words + right, weight) for words in variants for left in before for right in after)

    def _by_shorter_word(self, word: Morphemes) -> dict[Words, Measures]:
        """The bank may have read the word's beginning another way: talebe as talep and a dative."""
        for end in range(len(word) - 1, 0, -1):
            shorter = self.bank.morphemes.get(self.segmenter.form(word[:end]) or "")
            if shorter and self.bank.occurrences((stem_key(shorter),)) and stem_key(shorter) != stem_key(word):
                return {
                    (*words[:-1], last): (*measures[:5], 1, *measures[6:])
                    for words, measures in self._best(shorter)
                    if (last := self.segmenter.form((*self.split(words[-1]), *word[end:])))
                }
        return {}

    def _turned_round(self, head: Morphemes, modifier: Morphemes) -> Iterator[tuple[Words, Measures]]:
        """An izafet in Turkish order, with the suffixes on its head: tarz-ı harekete -> hareket tarzına."""
        if not head[-1].startswith("+-") or modifier[-1].startswith("+-") or not modifier[0].isalpha():
            return
        own = 1 + sum(suffix in self._loan_endings for suffix in modifier[1:])
        for first, first_measures in self._best(modifier[:own]):
            for second, second_measures in self._best(head[:-1]):
                measures = (*map(sum, zip(first_measures[:-1], second_measures[:-1], strict=True)), 1)
                for marker in ((), (_ITS,)):
                    if last := self.segmenter.form((*self.split(second[-1]), *marker, *modifier[own:])):
                        yield (*first, *second[:-1], last), measures

    def _best(self, word: Morphemes) -> list[tuple[Words, Measures]]:
        return [wording for wording in self.wordings((word,)).items() if wording[0]][:2]

    def _lexical(self, olds: Sequence[str], words: Words) -> tuple[float, float]:
        """How well each new stem is explained by some old one, and each old stem by some new one."""
        links, news = self._links, [self.stem(word) for word in words]
        forward = (max((links[old, new] + 0.01) / (self._old_counts[old] + 1) for old in (*olds, "")) for new in news)
        back = (max((links[old, new] + 0.01) / (self._new_counts[new] + 1) for new in (*news, "")) for old in olds)
        return sum(map(log10, forward)), sum(map(log10, back))


def _vague(suffixes: Morphemes) -> list[str]:
    """After a consonant, the possessive and the accusative look the same."""
    return [_ITS if suffix == _ACCUSATIVE else suffix for suffix in suffixes]
