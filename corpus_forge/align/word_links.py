"""Links between the words of finished pairs, which a caller has cut into segments."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_forge.align.dictionary import Vocabulary
from corpus_forge.align.glossary import Glossary
from corpus_forge.align.terms import terms_of
from corpus_forge.stats.arrays import Floats, Ints, numbered, offsets, sums
from corpus_forge.stats.word_alignment import Links, Sentences, link_tokens

_REACH = 14
_ROUNDS = 4
_LINKS_THAT_MAKE_A_HABIT = 2.5
_SHARE_THAT_MAKES_A_HABIT = 0.03

Segmented = Sequence[Sequence[str]]


class Words:
    """One side's words, pair after pair. Segments are numbered through the whole side.

    `linked` is each word's chance of having a counterpart, and `vouched` that of having a familiar one: an
    equal stem, or one that the book often links with its own. `partner` is its likeliest counterpart.
    """

    def __init__(self, pairs: Segmented) -> None:
        terms = terms_of([segment for pair in pairs for segment in pair])
        self.stems, self.segment = terms.stems[terms.is_word], terms.sentence[terms.is_word]
        self.letters, self.is_capital = terms.letters, terms.is_capital[terms.is_word]
        self.first_segments = offsets(np.array([len(pair) for pair in pairs], int))
        self.segment_starts = offsets(np.bincount(self.segment, minlength=len(self.letters)))
        self.starts = self.segment_starts[self.first_segments]
        self.pair = np.repeat(np.arange(len(pairs)), np.diff(self.starts))
        self.is_number = self.stems & 0xFF <= ord("9")
        self.linked: Floats = np.zeros(len(self.stems))
        self.vouched: Floats = np.zeros(len(self.stems))
        self.partner: Ints = np.zeros(len(self.stems), int)

    def per_segment(self, values: Floats) -> Floats:
        return sums(self.segment, values, len(self.letters))

    def pair_letters(self) -> Floats:
        letters: Floats = np.diff(offsets(self.letters)[self.first_segments]).astype(float)
        return letters


class WordLinks(NamedTuple):
    old: Words
    modern: Words
    links: Links


def link_words(old_pairs: Segmented, modern_pairs: Segmented, glossary: Glossary) -> WordLinks:
    """The glossary's rows are learned from as if they were pairs of the book, each met twice."""
    old, modern = Words(old_pairs), Words(modern_pairs)
    glosses = [Words([[gloss[side]] for gloss in glossary] * 2) for side in (0, 1)]
    vocabulary = Vocabulary(np.r_[old.stems, glosses[0].stems], np.r_[modern.stems, glosses[1].stems])
    sides = _sentences(vocabulary.old, old, glosses[0]), _sentences(vocabulary.modern, modern, glosses[1])
    links = link_tokens(*sides, reach=_REACH, rounds=_ROUNDS)
    stems, counterparts = vocabulary.old[links.source], vocabulary.modern[links.target]
    entry = numbered(stems * len(vocabulary.stems) + counterparts)[1]
    occurrences = np.sqrt(vocabulary.old_counts[stems] * vocabulary.modern_counts[counterparts])
    habit = np.maximum(_LINKS_THAT_MAKE_A_HABIT, _SHARE_THAT_MAKES_A_HABIT * occurrences)
    in_the_book = links.source < len(old.stems)
    is_familiar = ((stems == counterparts) | (np.bincount(entry, links.probability)[entry] > habit))[in_the_book]
    links = Links(links.source[in_the_book], links.target[in_the_book], links.probability[in_the_book])
    for words, at, to in ((old, links.source, links.target), (modern, links.target, links.source)):
        best = np.zeros(len(words.stems), links.probability.dtype)
        np.maximum.at(best, at, links.probability)
        is_best = links.probability == best[at]
        words.partner[at[is_best]] = to[is_best]
        words.linked = sums(at, links.probability, len(words.stems))
        words.vouched = sums(at, links.probability * is_familiar, len(words.stems))
    return WordLinks(old, modern, links)


def _sentences(tokens: Ints, book: Words, glosses: Words) -> Sentences:
    bounds = np.r_[book.starts[:-1], len(book.stems) + glosses.starts]
    return Sentences(tokens, bounds[:-1], bounds[1:])
