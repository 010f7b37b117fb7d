"""Spaces that do not belong around apostrophes, hyphens and punctuation, and spaces that are missing there."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf

from corpus_forge.cleanup.draft import Draft, Edit
from corpus_forge.cleanup.hyphens import IZAFET, IZAFET_AFTER_VOWEL, letters_at, letters_before
from corpus_forge.cleanup.word_model import WordModel
from corpus_forge.text.tokens import LETTER

_SMALL = "[a-zçğıöşüâîû]"
_CAPITAL = "[A-ZÇĞİÖŞÜÂÎÛ]"
# Each pattern begins with its mark and looks back from there, which is many times faster than the reverse.
_APOSTROPHE = re.compile(rf"['’](?:(?<=\w['’]) |(?<=\w ['’]) ?)({_SMALL}+)")
_HYPHEN = re.compile(rf"-(?:(?<={LETTER}-) |(?<={LETTER} -) ?)({_SMALL}+)")
_SPACE_BEFORE = re.compile(r"[,;:!?.)](?<=[\w)\"”»'’] .)(?:(?<=[,;:!?)])|(?<!\d \.)(?! \.))(?=[ \"”»),;]|(?<=\))[.:])")
_AFTER_IZAFET = re.compile(rf"-(?<={_SMALL}-)y?[iıuü](?={_CAPITAL}{_SMALL})")
_SPACE_AFTER = re.compile(r"\( (?=\w)")
_NO_SPACE = re.compile(
    rf"[,;:!?.](?:(?<={_SMALL}{{2}}[,;])(?=\w)|(?<=[\d)][,;])(?={LETTER}{{2}})"
    rf"|(?<={_SMALL}{{2}}.)(?={_CAPITAL}(?:{_SMALL}| )))"
)
_OPENING_QUOTE = re.compile(r" [\"(]?['‘]\w")
# Before a vowel, an apostrophe may be the letter ayn.
_STRAY = re.compile(r"['•·](?<= .)(?![aeıioöuüâîûAEIİOÖUÜÂÎÛ])(?<!\n .)[^\W\d_]{3}")
_CLOSING_QUOTE = re.compile(r"['’](?!\w)|^\S*(?: \S*)?['’]")
# A noun for each way that a name may end.
_HOSTS = ("ada", "dede", "kutu", "ütü", "at", "et", "ot", "süt", "dal", "el", "kol", "gül")
_HOSTS_WITH_POSSESSIVE = ("adası", "dedesi", "kolu", "gülü")
_COMMON = 4.0
_QUOTE_REACH = 80
_LONGEST_QUOTE = 600


def spacing_faults(draft: Draft, words: WordModel) -> list[Edit]:
    text = draft.text
    return [
        *_apostrophes(draft, words),
        *_hyphens(draft, words),
        *(Edit(m.start() - 1, m.start(), "", "space at punctuation") for m in _SPACE_BEFORE.finditer(text)),
        *(Edit(m.start() + 1, m.end(), "", "space at punctuation") for m in _SPACE_AFTER.finditer(text)),
        *(Edit(m.end(), m.end(), " ", "run together") for m in _AFTER_IZAFET.finditer(text)),
        *_missing_spaces(draft, words),
        *_stray_marks(draft),
    ]


@lru_cache(10_000)
def is_suffix(letters: str, words: WordModel) -> bool:
    """Whether the letters can follow the apostrophe of some name or number."""
    if re.match("[iıuü]?nc[iıuü]", letters):
        return True
    return any(
        len(reading.form.letters) <= len(host) and not reading.head and reading.stem.word_class != "verb"
        for host in _HOSTS + _HOSTS_WITH_POSSESSIVE
        for reading in words.analyser.analyses(host + letters)
    )


def _apostrophes(draft: Draft, words: WordModel) -> Iterator[Edit]:
    """`Paşa 'nın`, `İzmir' de`; but not `meşrû' bir`, nor the end of a quotation."""
    text, mended = draft.text, 0
    for match in _APOSTROPHE.finditer(text):
        at, suffix = match.start(), match[1]
        start = at - (text[at - 1] == " ")
        host = draft.word_before(start).lstrip('("“«')
        closes_quote = start == at and _OPENING_QUOTE.search(text, max(at - _QUOTE_REACH, mended), at)
        if closes_quote and suffix in ("de", "da", "ile", "ise", "idi", "ya"):
            continue
        is_name = not host.islower() or len(host) == 1 or (start < at and not words.knows(suffix))
        if is_name and is_suffix(suffix, words) and suffix not in ("ile", "ise", "idi", "iken", "imiş", "ki"):
            mended = match.end()
            yield Edit(start, match.start(1), text[at], "split apostrophe")


def _hyphens(draft: Draft, words: WordModel) -> Iterator[Edit]:
    """`Müdafaa- i`, and the hyphen of a line that was joined before it came here: `istas- yonda`."""
    text = draft.text
    for match in _HYPHEN.finditer(text):
        at, right = match.start(), match[1]
        start = at - (text[at - 1] == " ")
        left = letters_before(draft, start)
        if (right in IZAFET and text[match.end()] == " " and len(left) > 1) or (
            right in IZAFET_AFTER_VOWEL and left.istitle() and draft.word_after(match.end() + 1).istitle()
        ):
            yield Edit(start, match.start(1), "-", "split izafet")
        elif start == at and len(left) > 1 and _is_one_word(left, right, words, 0):
            yield Edit(start, match.start(1), "", "split word")


def _stray_marks(draft: Draft) -> Iterator[Edit]:
    """Dirt before a word, read as a bullet or as a quotation that never closes."""
    for match in _STRAY.finditer(draft.text):
        at = match.start()
        ahead = draft.text[at + 1 : at + _LONGEST_QUOTE]
        is_suffix_apart = ahead[0].islower() and not draft.word_before(at - 1).islower()
        if match[0][0] != "'" or not (is_suffix_apart or _CLOSING_QUOTE.search(ahead)):
            yield Edit(at, at + 1, "", "stray mark")


def _is_one_word(left: str, right: str, words: WordModel, margin: float) -> bool:
    if words.knows(left) and len(right) > 3 and words.cost(right) < _COMMON:
        return words.listed_cost(left + right) < inf
    return words.cost(left + right) + margin < words.cost(left) + words.cost(right)


def _missing_spaces(draft: Draft, words: WordModel) -> Iterator[Edit]:
    text = draft.text
    for match in _NO_SPACE.finditer(text):
        at = match.end()
        if draft.is_in_address(at):
            continue
        left, right = letters_before(draft, at - 1), letters_at(text, at)
        if left and right.islower() and _is_one_word(left, right, words, 3):
            yield Edit(at - 1, at, "", "speck in a word")
        elif not right.islower() or words.knows(left) or words.knows(right):
            yield Edit(at, at, " ", "space at punctuation")
