"""Sentence splitting for old and modern Turkish."""

import re
from collections.abc import Iterable
from functools import cache

from corpus_forge.text.casing import upper
from corpus_forge.text.characters import fold
from corpus_forge.text.files import shipped
from corpus_forge.text.records import Passage
from corpus_forge.text.tables import read_shipped

_CLOSERS = "\"”»'’)\\]"
_OPENERS = "\"“«'‘(\\["
_END = re.compile(rf"(?P<mark>[.!?…](?<![.!?…]{{2}})[.!?…]*+)(?P<closers>(?:[{_CLOSERS}]| [”»)])*)\s+(?=\S)")
_NEXT = re.compile(rf"(?P<lead>[{_OPENERS}\-–—.…* ]{{0,40}})(?P<word>\w+)(?P<after>.?.?)")
_ROMAN = re.compile(r"(?=.)X{0,3}(IX|IV|V?I{0,3})")
_CITATION = re.compile(r"\((?:Ves|Belge|Bkz|Bk)\w*\.? ?:? ?\d[^()]{0,30}\)")
_SPACED_DATE = re.compile(r"\d{1,2} ?\. ?(?:(?:\d{1,2}|[IVX]{1,4}) ?\. ?)?\d{3,4}\b")
_NOT_IN_WORD = re.compile(r"[^\w'’]")
_LONGEST_BRACKET = 120
_LONGEST_ORDINAL = 3
_LOOK_BACK = 24


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of one paragraph. Nothing but the space between them is lost."""
    sentences, start = [], 0
    for end in _END.finditer(paragraph):
        if _is_boundary(paragraph, start, end):
            sentences.append(paragraph[start : end.end()].strip())
            start = end.end()
    rest = paragraph[start:].strip()
    return [*sentences, rest] if rest else sentences


def split_passages(paragraphs: Iterable[Passage]) -> list[Passage]:
    """Each sentence has the place of its paragraph."""
    return [Passage(text, *paragraph[1:]) for paragraph in paragraphs for text in split_sentences(paragraph.text)]


def _is_boundary(text: str, start: int, end: re.Match[str]) -> bool:
    following = _NEXT.match(text, end.end())
    if following is None or _CITATION.match(text, end.end()):
        return False
    word = following["word"]
    is_list_letter = len(word) == 1 and following["after"] == ") "
    if not (word[0].isupper() or word[0].isdigit() or is_list_letter):
        return False
    at = end.start()
    if text[at - 1 : at] == "(" or _is_inside_brackets(text, start, end.end()):
        return False
    if end["mark"] != "." or end["closers"]:
        return any(character.isalnum() for character in text[start : min(at, start + _LOOK_BACK)])
    before = text[max(start, at - _LOOK_BACK) : at].rstrip()
    last = _NOT_IN_WORD.split(before)[-1]
    opens_sentence = at - start < _LOOK_BACK and not any(map(str.isalnum, before.removesuffix(last)))
    if last.isdigit():
        return not opens_sentence and _number_ends_sentence(text, at, before, last, word)
    if _ROMAN.fullmatch(last):
        return False
    return _word_ends_sentence(last, word, opens_sentence)


def _number_ends_sentence(text: str, at: int, before: str, number: str, next_word: str) -> bool:
    if next_word[0].isdigit() or _ROMAN.fullmatch(next_word):
        return not _SPACED_DATE.match(text, at - len(number) - (text[at - 1] == " "))
    if len(number) > _LONGEST_ORDINAL or before[: -len(number)].endswith((".", "/")):
        return True
    return not (before[: -len(number)].rstrip().endswith(":") or fold(next_word).startswith(_numbered_words()))


def _word_ends_sentence(word: str, next_word: str, opens_sentence: bool) -> bool:
    ends = abbreviations().get(word)
    if len(word) == 1 and (word.isupper() or opens_sentence):
        return False  # An initial, or the letter of a list item.
    return not next_word[0].isdigit() if ends == "before-words" else ends != "never"


def _is_inside_brackets(text: str, start: int, at: int) -> bool:
    """Only a bracket that opens inside the sentence and closes soon counts: OCR leaves many unclosed."""
    opened = text.rfind("(", max(start + 1, at - _LONGEST_BRACKET), at)
    if opened < 0:
        return False
    closed = text.find(")", opened, at + _LONGEST_BRACKET)
    return closed >= at and "(" not in text[at:closed]


@cache
def abbreviations() -> dict[str, str]:
    rows = [cells for _, cells in read_shipped(shipped("lexicons") / "abbreviations.tsv")]
    return {form: row["ends"] for row in rows for form in (upper(row["abbreviation"]), row["abbreviation"])}


@cache
def _numbered_words() -> tuple[str, ...]:
    return tuple(fold(cells["word"]) for _, cells in read_shipped(shipped("lexicons") / "numbered.tsv"))
