"""Hyphens at the ends of lines, and soft hyphens anywhere."""

import re
from collections import Counter
from functools import cached_property

from corpus_forge.cleanup.characters import SOFT_HYPHEN
from corpus_forge.cleanup.draft import Draft, Edit
from corpus_forge.cleanup.paragraphs import BROKEN, SPECK
from corpus_forge.cleanup.word_model import UNLISTED_COST, WordModel
from corpus_forge.text.casing import lower
from corpus_forge.text.tokens import LETTER, WORD

IZAFET = frozenset("iıuü")
IZAFET_AFTER_VOWEL = frozenset(["yi", "yı", "yu", "yü"])

# OCR reads the rule between two columns as a letter that begins each line, and dirt in the margin as punctuation.
_BREAK = re.compile(f"{BROKEN}(?:(?:[I|] |(?!'){SPECK}{{1,7}}|' {SPECK}{{0,3}})(?=[a-zçğıöşü]{{2}}))?({LETTER}*)")
_SOFT = re.compile(f"{SOFT_HYPHEN}+(?: (?=[a-zçğıöşü]{{2}})|(?=( )))?")
_HYPHEN = re.compile(rf"-(?<={LETTER}-)({LETTER}+)")
_FIRST_LETTERS = re.compile(f"{LETTER}*")
_COMMON = 4.0
_IZAFET_RATE = 1 / 4000  # For each character of an edition that marks izafet.


def letters_before(draft: Draft, at: int) -> str:
    before = draft.word_before(at)
    return before if before.isalpha() else letters_at(before[::-1], 0)[::-1]


def letters_at(text: str, at: int) -> str:
    match = _FIRST_LETTERS.match(text, at)
    return match[0] if match else ""


def join_broken_words(draft: Draft, words: WordModel) -> None:
    usage = _Usage(draft)
    edits = []
    for match in _BREAK.finditer(draft.text):
        at, right = match.start() - 1, match[1]
        is_soft = draft.text[at] == SOFT_HYPHEN
        if right not in IZAFET and is_soft and right.islower():
            stays = _is_stranger(letters_before(draft, at), right, words)
        else:
            following = draft.word_after(match.end() + 1) if draft.text[match.end()] == " " else ""
            stays = _hyphen_stays(letters_before(draft, at), right, following, usage, words)
            stays = stays and draft.text[at - 1] not in "'’" and draft.text[match.start(1)].isalnum()
        edits.append(Edit(at, match.start(1), "-" * stays, "hyphen kept" if stays else "line-end hyphen"))
    draft.apply(edits)
    draft.apply(map(_soft_hyphen, _SOFT.finditer(draft.text)))


def _is_stranger(left: str, right: str, words: WordModel) -> bool:
    """A whole word follows: the hyphen is that of a compound, or the columns are mixed up."""
    is_word = (len(right) > 3 or right == "ve") and words.listed_cost(right) < _COMMON and words.knows(right)
    return is_word and left.islower() and not words.knows(left + right) and not words.is_auxiliary(right)


def _soft_hyphen(match: re.Match[str]) -> Edit:
    """One whose word does not go on was printed, and is shown."""
    is_printed = match[1] is not None and match.string[match.start() - 1].isalpha()
    return Edit(*match.span(), "-" * is_printed, "soft hyphen")


class _Usage:
    """How the document writes its words where no line ends."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    @cached_property
    def hyphenated(self) -> Counter[tuple[str, str]]:
        found = _HYPHEN.finditer(self._draft.text)
        return Counter((lower(letters_before(self._draft, match.start())), lower(match[1])) for match in found)

    @cached_property
    def solid(self) -> Counter[str]:
        return Counter(WORD.findall(lower(self._draft.text)))

    @cached_property
    def marks_izafet(self) -> bool:
        marked = sum(count for (_, right), count in self.hyphenated.items() if right in IZAFET)
        return marked > _IZAFET_RATE * len(self._draft.text)


def _hyphen_stays(left: str, right: str, following: str, usage: _Usage, words: WordModel) -> bool:
    if not (left and right) or right in IZAFET:
        return True  # Numbers; and no printer carries over a single letter.
    if hyphenated := usage.hyphenated[lower(left), lower(right)]:
        return not words.knows(left + right) or hyphenated > usage.solid[lower(left + right)]
    if right in IZAFET_AFTER_VOWEL and lower(left[-1]) in "aeâiîuû" and following[:1].isalpha():
        return _is_izafet(left, right, following, usage, words)
    if left[-1].islower() and right[0].isupper():
        return right[0] not in "Iİ" or words.knows(right) or not words.knows(f"{left}l{right[1:]}")
    if words.knows(left + right):
        return False
    are_words = min(len(left), len(right)) > 3 and max(words.cost(left), words.cost(right)) <= UNLISTED_COST
    return are_words and not words.is_auxiliary(right) and words.listed_cost(left + right) > UNLISTED_COST


def _is_izafet(left: str, right: str, following: str, usage: _Usage, words: WordModel) -> bool:
    """`Kuva-yı Milliye` or `masayı kaldırdı`: a name would take an apostrophe, and an object comes before its verb."""
    readings = words.analyser.analyses(left)
    if not any(reading.stem.is_loan and not reading.suffixes for reading in readings) and words.knows(left + right):
        return False
    if left.istitle() and following.istitle():
        return usage.marks_izafet or not usage.solid[lower(left + right)]
    next_readings = words.analyser.analyses(letters_at(following, 0) or following)
    return usage.marks_izafet and (not next_readings or next_readings[0].stem.is_loan)
