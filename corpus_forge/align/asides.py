"""Taking out of a pair what one edition alone has: remarks and glosses in brackets, footnote marks, item labels."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_forge.align.glossary import Glossary
from corpus_forge.align.terms import terms_of
from corpus_forge.align.word_links import Words, link_words
from corpus_forge.text.numbers import numbers

_LEAST_VOUCHED = 0.3
_KINDS = {
    "bracket": "bracketed text that one edition alone has",
    "footnote": "footnote mark",
    "label": "item label that one edition alone has",
}
_LETTERS, _CAPITAL = r"[^\W\d_]{3}", "[A-ZÇİÖŞÜ]"
_BRACKETED_MARK = r"\[ ?(?:\d{1,3}|\*+) ?\]|\( ?\*+ ?\)"
_RAISED_MARK = r"(?<!\bm)(?<!\b[ck]m)[⁰¹²³⁴-⁹]+|(?<=[^\s*])[*†‡]+(?![\w*])"
_GLUED_NUMBER = rf"(?:(?<={_LETTERS})|(?<={_LETTERS}[.,;:”\"]))\d{{1,3}}(?![\w'’]|[.,/]\d)"
_BRACKET = r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]"
_ITEM = rf"(?:^|(?<=[.:;!?] ))(?:(?:\d\d?|[a-zA-Zçğış]) ?[-–—)](?! ?\d\d? {_CAPITAL})(?= |{_CAPITAL})|[-–—](?= ))"
_ORDINAL_ITEM = rf"^(?:\d\d?|l)\.(?= {_CAPITAL})"
_ASIDE = re.compile(
    f"(?P<footnote>{_BRACKETED_MARK}|{_RAISED_MARK}|{_GLUED_NUMBER})"
    f"|(?P<bracket>{_BRACKET})|(?P<label>{_ITEM}|{_ORDINAL_ITEM}|[•·])"
)
_CITATION = re.compile(r"\((?:[^\W\d]+ ?:)?[\d ,-]+\)")
_GAP = "\0"
_GAP_BEFORE_A_MARK = re.compile(rf" ?(?:{_GAP} ?)+(?=[.,;:!?”»)]|['’]\w|$)")
_STOP_AFTER_A_STOP = re.compile(rf"(?:^|(?<=[.!?…:]))(?: ?{_GAP})+ ?[.,;]")


class Trimmed(NamedTuple):
    """One side of a pair, and (text, reason) for each thing taken out of it."""

    text: str
    removed: list[tuple[str, str]]


class _Segment(NamedTuple):
    text: str
    kind: str


def without_asides(olds: Sequence[str], moderns: Sequence[str], glossary: Glossary) -> list[tuple[Trimmed, Trimmed]]:
    """An aside stays if the other side has its words, its number, or an aside of its own in the same place."""
    segments = [[_segments(text) for text in side] for side in (olds, moderns)]
    old_texts, modern_texts = ([[each.text for each in pair] for pair in side] for side in segments)
    links = link_words(old_texts, modern_texts, glossary)
    old_shares, modern_shares = _vouched_shares(links.old), _vouched_shares(links.modern)
    return [
        (_trimmed(old, old_shares[at], modern), _trimmed(modern, modern_shares[at], old))
        for at, (old, modern) in enumerate(zip(*segments, strict=True))
    ]


def _segments(text: str) -> list[_Segment]:
    segments, start = [], 0
    for aside in _ASIDE.finditer(text):
        segments += [_Segment(text[start : aside.start()], ""), _Segment(aside[0], aside.lastgroup or "")]
        start = aside.end()
    return [*segments, _Segment(text[start:], "")]


def _vouched_shares(words: Words) -> list[list[float]]:
    shares = (words.per_segment(words.vouched) / np.maximum(1, np.diff(words.segment_starts))).tolist()
    return [shares[start:end] for start, end in pairwise(words.first_segments.tolist())]


def _trimmed(own: list[_Segment], shares: list[float], other: list[_Segment]) -> Trimmed:
    goes = [bool(each.kind) and not _is_answered(at, own, shares[at], other) for at, each in enumerate(own)]
    if not any(goes):
        return Trimmed("".join(each.text for each in own), [])
    text = "".join(_GAP if gone else each.text for each, gone in zip(own, goes, strict=True))
    text = _GAP_BEFORE_A_MARK.sub("", _STOP_AFTER_A_STOP.sub("", text)).replace(_GAP, " ")
    removed = [(each.text, _KINDS[each.kind]) for each, gone in zip(own, goes, strict=True) if gone]
    return Trimmed(" ".join(text.split()), removed)


def _is_answered(at: int, own: list[_Segment], vouched: float, other: list[_Segment]) -> bool:
    text, kind = own[at]
    shares_a_number = not set(numbers(text)).isdisjoint(numbers("".join(each.text for each in other)))
    if kind == "footnote":
        return shares_a_number and not text.startswith("[")
    kin = [to for to, each in enumerate(other) if each.kind == kind]
    if kind == "label" and numbers(text) and kin:
        return shares_a_number
    if kind == "label" and not numbers(text):
        return any(other[to].text[0].isalpha() == text[0].isalpha() and not numbers(other[to].text) for to in kin)
    if len(kin) == sum(each.kind == kind for each in own) and any(
        abs(_place(own, at) - _place(other, to)) < 0.2 for to in kin
    ):
        return True
    if _CITATION.fullmatch(text):
        return shares_a_number
    return vouched >= _LEAST_VOUCHED and (bool(kin) or not _respells(text, own[at - 1].text))


def _respells(aside: str, before: str) -> bool:
    """A name with its pronunciation, `Brunot (Brüno)`: the other side's one name would vouch for both."""
    words = terms_of([aside, before])
    inside, outside = (words.stems[words.is_word & (words.sentence == at)].tolist() for at in (0, 1))
    return bool(inside) and inside == outside[-len(inside) :]


def _place(segments: list[_Segment], at: int) -> float:
    """From 0 to 1, counting only the text outside asides."""
    sizes = [0 if each.kind else len(each.text) for each in segments]
    return sum(sizes[:at]) / max(1, sum(sizes))
