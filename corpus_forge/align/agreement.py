"""Whether the two sides of a pair say the same, apart from whether its bounds are right."""

from collections.abc import Sequence

import numpy as np

from corpus_forge.align.additions import added_words, has_a_stray_name
from corpus_forge.align.glossary import Glossary
from corpus_forge.align.word_links import WordLinks, Words, link_words
from corpus_forge.stats.arrays import Floats, Ints, spread, sums
from corpus_forge.text.numbers import numbers, spelled_numbers
from corpus_forge.text.sentences import split_sentences

_WITH_A_STRAY_NUMBER = 0.3
_WITH_A_STRAY_NAME = 0.5
_WITH_AN_UNANSWERED_SENTENCE = 0.4
_ADDED_WORDS_AT_EVEN_ODDS = 2.4
_USUAL_ADDITION = 0.9
_LEAST_ANSWERED = 0.25
_FAMILIAR_AT_EVEN_ODDS = 0.28
_STRAYS_AT_EVEN_ODDS = 9
_LEAST_STRAY = 0.5


def agreement(olds: Sequence[str], moderns: Sequence[str], glossary: Glossary) -> Floats:
    """Near 1 unless a side adds a number, name, phrase or sentence, or is unlike the other in length or words."""
    links = link_words([split_sentences(text) for text in olds], [split_sentences(text) for text in moderns], glossary)
    chances = _lengths_agree(links.old.pair_letters(), links.modern.pair_letters()) * _words_agree(links)
    stray_number, unanswered = np.zeros((2, len(olds)), bool)
    for words, own, other in ((links.old, olds, moderns), (links.modern, moderns, olds)):
        for at in np.unique(words.pair[words.is_number & (words.vouched < _LEAST_ANSWERED)]).tolist():
            stray_number[at] |= _has_a_stray_number(own[at], other[at])
        unanswered[_with_an_unanswered_sentence(words)] = True
    chances *= _WITH_A_STRAY_NUMBER**stray_number * _WITH_AN_UNANSWERED_SENTENCE**unanswered
    sides = (links.old, links.modern), (links.modern, links.old)
    stray_name = np.logical_or(*(has_a_stray_name(*each) for each in sides))
    nothing_added = _nothing_is_added(np.maximum(*(added_words(*each) for each in sides)))
    return chances * np.minimum(nothing_added, _WITH_A_STRAY_NAME**stray_name)


def _nothing_is_added(added: Floats) -> Floats:
    """A free edition, or a short book with few sure links, leaves more words unlinked in its good pairs too."""
    freedom = max(1.0, float(np.quantile(added, 0.9)) / _USUAL_ADDITION)
    chances: Floats = 1 / (1 + (added / freedom / _ADDED_WORDS_AT_EVEN_ODDS) ** 4)
    return chances


def _words_agree(links: WordLinks) -> Floats:
    """Two different sentences in the same place, such as each edition's own heading, share next to no familiar word."""
    sides = links.old, links.modern
    vouched = np.add(*(sums(words.pair, words.vouched, len(words.starts) - 1) for words in sides))
    shares = (vouched + 1) / (np.add(*(np.diff(words.starts) for words in sides)) + 1)
    chances: Floats = 1 / (1 + (_FAMILIAR_AT_EVEN_ODDS * np.median(shares) / shares) ** 4)
    return chances


def _lengths_agree(old: Floats, modern: Floats) -> Floats:
    """A pair's stray from the book's usual ratio of lengths, in units of the book's median stray."""
    expected = old * modern.sum() / max(1, old.sum())
    strays = abs(modern - expected) / np.sqrt((modern + expected) / 2 + 10)
    chances: Floats = 1 / (1 + (strays / max(_LEAST_STRAY, np.median(strays)) / _STRAYS_AT_EVEN_ODDS) ** 8)
    return chances


def _has_a_stray_number(own: str, other: str) -> bool:
    """`19` may stand for 1919, and 3 o'clock for 15.00."""
    given = {*numbers(other), *spelled_numbers(other)}
    known = {form for number in given for form in (number, number % 100, number + 1900, number + 12, number - 12)}
    return not set(numbers(own)) <= {0, *known}


def _with_an_unanswered_sentence(words: Words) -> Ints:
    pair = spread(words.first_segments[:-1], words.first_segments[1:])[0]
    is_one_of_several = np.diff(words.first_segments)[pair] > 1
    return pair[is_one_of_several & (words.per_segment(words.linked) < _LEAST_ANSWERED * np.diff(words.segment_starts))]
