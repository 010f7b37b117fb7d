"""Rejoining wrapped lines into paragraphs, over columns and pages."""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from corpus_forge.cleanup.characters import SOFT_HYPHEN
from corpus_forge.cleanup.draft import PARAGRAPH_END, Draft
from corpus_forge.cleanup.lines import Lines

# Stands between a line-end hyphen and the rest of its word until `hyphens` has judged it.
BROKEN = "\r"

_ITEM = re.compile(
    r"(?:\d{1,3}|[IVX]{1,5}|[^\W\d_])(?:\.? ?[-–—]+ ?(?=[^\W\d_]{2}|[\"“(])|\.? ?[-–—]+ |\) )"
    r"|[-–—•*] |(?:MADDE|Madde) \d+\.? ?[-–—]"
)
_NUMBERED = re.compile(r"(?:\d{1,3}|[IVX]{1,5}|[a-zç])\. ")
_SPEAKER = re.compile(r"[A-ZÇĞİÖŞÜÂÎÛ]{3}[^—]{0,60} (?:—|--)")
_ALPHANUMERIC = re.compile(r"[^\W_]")
SPECK = r"[^\w\n()\"“”«»…—–]"
_SPECKLED_END = re.compile(rf"[a-zçğıöşüâîû]-({SPECK}{{0,3}})$")
_SPECKLED_START = re.compile(rf"{SPECK}{{0,3}}[a-zçğıöşü]{{2}}")
_CLOSERS = "\"”»'’)] "
_TRAILING = '.,;:!?…"”»)'
_STOPS = (".", "!", "?", "…", ":")

_NARROWEST, _WIDEST = 24, 200
_NEIGHBOURS = 7
_FEW_LINES = 8
_LEAST_SHARE_WRAPPED = 0.08


class _Line(NamedTuple):
    text: str
    number: int
    after_blank: bool
    after_page: bool
    indented: bool


def join_paragraphs(lines: Lines) -> Draft:
    kept = _kept(lines)
    if is_wrapped := _is_wrapped([line.text for line in kept]):
        kept = _without_specks(kept, lines)
    widths = _widths(kept)
    pieces = [PARAGRAPH_END]
    for line, following, width in zip(kept, kept[1:], widths, strict=False):
        if _is_broken_word(line.text, following):
            pieces.append(line.text + BROKEN)
        elif (
            "-" in line.text[-4:]
            and (end := _SPECKLED_END.search(line.text[-6:]))
            and _SPECKLED_START.match(following.text)
        ):
            specks = end[1]
            pieces.append(f"{line.text.removesuffix(specks)}{BROKEN}{specks} ")
        elif is_wrapped or following.after_page:
            pieces.append(line.text + (" " if _runs_on(line.text, following, width) else PARAGRAPH_END))
        else:
            pieces.append(line.text + PARAGRAPH_END)
    pieces += [line.text + PARAGRAPH_END for line in kept[-1:]]
    offsets = list(accumulate(map(len, pieces[:-1])))
    return Draft("".join(pieces), offsets, [line.number for line in kept], lines, is_wrapped)


def _kept(lines: Lines) -> list[_Line]:
    kept = []
    page_starts = set(lines.page_starts)
    after_blank = after_page = False
    for number, text in enumerate(lines.texts):
        after_page = after_page or text is None or number in page_starts
        if text and (words := text.split()):
            kept.append(_Line(" ".join(words), number, after_blank, after_page, text[0] in " \t"))
            after_blank = after_page = False
        else:
            after_blank = True
    return kept


def _is_wrapped(texts: list[str]) -> bool:
    """Whether lines often end inside a sentence. A few lines are given the benefit of the doubt."""
    if len(texts) < _FEW_LINES:
        return len(texts) > 1 and max(map(len, texts)) <= _WIDEST
    cut = sum(
        _NARROWEST <= len(text) <= _WIDEST
        and following[0].islower()
        and text[-1] not in _STOPS
        and following[1:2] != ")"
        for text, following in pairwise(texts)
    )
    return cut >= _LEAST_SHARE_WRAPPED * sum(len(text) >= _NARROWEST for text in texts) and cut > 0


def _without_specks(kept: list[_Line], lines: Lines) -> list[_Line]:
    """Rules and specks go; a stop that was wrapped on to a line of its own stays."""
    result = []
    interrupted = False
    for line in kept:
        text = line.text
        if text[0].isalnum() or _ALPHANUMERIC.search(text) or not (line.after_blank or text.strip(_TRAILING)):
            result.append(line._replace(after_blank=True) if interrupted else line)
            interrupted = False
        else:
            lines.take_out(line.number, "no letters or digits")
            interrupted = True
    return result


def _widths(kept: list[_Line]) -> list[int]:
    """The width of the column at each line: the third longest nearby, since PDF tools run some lines together."""
    lengths = [len(line.text) for line in kept]
    if len(kept) < _FEW_LINES:
        return [max(lengths, default=0)] * len(kept)
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(lengths, _NEIGHBOURS, "reflect"), 2 * _NEIGHBOURS + 1)
    usual = np.quantile(lengths, 0.75)
    widths: list[int] = np.maximum(np.sort(nearby)[:, -3], int(0.7 * usual)).tolist()
    return widths


def _is_broken_word(text: str, following: _Line) -> bool:
    if text[-1] not in ("-", SOFT_HYPHEN) or not (text[-2:-1].isalnum() or text[-2:-1] in ("'", "’")):
        return False
    first = following.text[0]
    if first.islower():
        return not _ITEM.match(following.text)
    if following.after_blank and not following.after_page:
        return False
    if text[-1] == SOFT_HYPHEN and text[-2].islower():
        return (
            first in "I1|'’" and following.text[1:3].strip().isalpha()
        )  # Anything else means that the rest of the word is in another column.
    return (first.isalnum() or first in "'’") and not _ITEM.match(following.text)


def _runs_on(text: str, following: _Line, width: int) -> bool:
    next_text = following.text
    first = next_text[0]
    end = text.rstrip(_CLOSERS)[-1:]
    stopped = end in _STOPS
    if first.islower() and not stopped and next_text[1:2].isalpha():
        return not following.after_blank or following.after_page or len(text) >= max(0.6 * width, _NARROWEST)
    if first in ",;:.!?)”»" and next_text[:2] != "..":
        return not following.after_blank
    if width < _NARROWEST or (following.after_blank and not following.after_page):
        return False
    if len(text) > _WIDEST and not following.after_page:
        return False
    # How much of the column the line would fill with the next word on it.
    fill = (len(text) + len(next_text.partition(" ")[0]) + 1) / width
    if first == "—" and "—" not in text[-60:] and _SPEAKER.match(f"{text} —") and (stopped or not text.isupper()):
        return True
    if _ITEM.match(next_text) and (stopped or end in ",;" or fill < 0.95 or first.isalnum()):
        return False
    if first.islower():
        return fill > 0.75 or not stopped
    is_heading, is_next_heading = text.isupper(), next_text.isupper() and len(next_text) > 6
    if is_heading and text[-1] != "—":
        return next_text.isupper() and fill > 0.8 and not stopped
    if stopped or end in ",;":
        if _NUMBERED.match(next_text) or _SPEAKER.match(next_text) or following.indented or is_next_heading:
            return False
        return fill > 0.85 if end in ",;" else fill > 1.0 and end != ":" and len(text) <= _WIDEST
    last_word = text.rpartition(" ")[2]
    return (
        fill > (0.7 if last_word.islower() and last_word.isalpha() else 0.88)
        and not _SPEAKER.match(next_text)
        and not (is_next_heading and text[-1] in _CLOSERS)
    )
