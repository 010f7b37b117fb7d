"""Choosing each word's reading from what the two readers saw and what the language allows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from math import inf
from typing import NamedTuple

from corpus_forge.ocr.agreement import differences
from corpus_forge.ocr.language import Language
from corpus_forge.ocr.network import ALPHABET
from corpus_forge.ocr.records import ReadLine, ReadPage, ReadWord
from corpus_forge.text.tokens import WORD

_LANGUAGE_WEIGHT = 0.65
_DIFFERENCE_COST = 0.5
# The language never overrules more than this, so that what is plainly printed stays.
_WIDEST_MARGIN = 3.5
_SURE_MARGIN = 1.5
# Even the commonest words cost this, so a reading that is further behind need not be looked up.
_LEAST_COST_OF_A_LETTER = 0.5

_Costs = list[tuple[float, str]]


class Choice(NamedTuple):
    """`seen` is the reading that the image alone favours."""

    text: str
    seen: str
    confidence: float


def sure_words(pages: Iterable[ReadPage]) -> Counter[str]:
    """The words that the image shows beyond doubt; one that a line's end has broken, if it so shows both halves."""
    counts: Counter[str] = Counter()
    half, half_is_sure = "", True
    for line in (line for page in pages for leaf in page.leaves for line in leaf if not line.left_out):
        for at, costs in enumerate(map(_image_costs, line.words), 1):
            text = half + costs[0][1]
            is_sure = half_is_sure and (len(costs) == 1 or costs[1][0] - costs[0][0] > _SURE_MARGIN)
            half, half_is_sure = (text[:-1], is_sure) if at == len(line.words) and _is_half(text) else ("", True)
            if is_sure and not half:
                counts.update(WORD.findall(text))
    return counts


def choose(lines: list[ReadLine], language: Language) -> Iterator[list[Choice]]:
    """The words of each line. The halves of a word that a line's end may have broken are chosen together."""
    costs = [[_image_costs(word) for word in line.words] for line in lines]
    carried: Choice | None = None
    for words, following in zip(costs, [*costs[1:], []], strict=False):
        chosen = [carried] if carried else []
        waiting, carried = words[len(chosen) :], None
        may_be_broken = waiting and following and any(_is_half(text) for _, text in waiting[-1])
        chosen += [_best([word], language)[0] for word in (waiting[:-1] if may_be_broken else waiting)]
        if may_be_broken:
            last, carried = _best([waiting[-1], following[0]], language)
            chosen.append(last)
        yield chosen


def _image_costs(word: ReadWord) -> _Costs:
    if any(letter.isalpha() and letter not in ALPHABET for letter in word.guess) and word.guess_confidence > 0.6:
        return [(0, word.guess)]  # Only a model other than `tur` knows such letters.
    weight = _DIFFERENCE_COST * (0.3 + 0.7 * word.guess_confidence) if word.guess else 0
    costs = sorted((cost + (weight and weight * differences(text, word.guess)), text) for text, cost in word.readings)
    return [(cost, text) for cost, text in costs if cost <= costs[0][0] + _WIDEST_MARGIN]


def _is_half(text: str) -> bool:
    return text.endswith("-") and text[-2:-1].isalnum()


def _best(words: list[_Costs], language: Language) -> list[Choice]:
    if all(len(word) == 1 for word in words):
        return [Choice(word[0][1], word[0][1], 1) for word in words]
    totals, least = [], inf
    for readings in product(*words):
        texts, seen = [text for _, text in readings], sum(cost for cost, _ in readings)
        if seen + _LANGUAGE_WEIGHT * _LEAST_COST_OF_A_LETTER * min(len(texts[0]), 7) > least:
            continue
        if len(texts) == 2 and _is_half(texts[0]):
            cost = min(language.cost(texts[0][:-1] + texts[1]), language.cost("".join(texts))) + 0.5
        else:
            cost = language.cost(" ".join(texts))
        totals.append((seen + _LANGUAGE_WEIGHT * cost, texts))
        least = min(least, totals[-1][0])
    least, texts = min(totals)
    confidence = 1 / sum(10 ** (least - total) for total, _ in totals)
    return [Choice(text, word[0][1], confidence) for text, word in zip(texts, words, strict=True)]
