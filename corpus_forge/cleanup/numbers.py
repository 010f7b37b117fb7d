"""Numbers with letters for digits, and numbers run together with words. No digit is ever changed."""

import re
from collections.abc import Iterator

from corpus_forge.cleanup.draft import Draft, Edit
from corpus_forge.cleanup.hyphens import letters_at, letters_before
from corpus_forge.cleanup.spacing import is_suffix
from corpus_forge.cleanup.word_model import WordModel
from corpus_forge.text.tokens import LETTER

_AS_DIGITS = str.maketrans("lIİıOo", "111100")
_TOUCHING = re.compile(rf"[0-9](?:(?={LETTER})|(?<={LETTER}[0-9]))")
_NUMBER = re.compile(r"(?<![^\W_])(?:[0-9lIİıOo]+[./])*[0-9lIİıOo]+(?![^\W_])")
# At the edge of a number a letter may be a suffix, a unit or a list mark: 6ı, 5l, I2.
_MISREAD = re.compile(
    r"(?<![0-9./])[0-9]{1,2}[lIİıOo]+[0-9]{1,2}(?![0-9])|[./][0-9]{1,2}[lIİıOo]+[0-9]{1,2}$|(?<![^./])l[lO]?[0-9]|(?<![^./])[Iİ][0-9]{2}|[0-9]O|[0-9]{2}[lI]$|[0-9][lI][./]"
)


def number_faults(draft: Draft, words: WordModel) -> Iterator[Edit]:
    text, done = draft.text, 0
    for touch in _TOUCHING.finditer(text):
        if touch.start() < done:
            continue
        start = touch.start() - len(draft.word_before(touch.start()))
        done = touch.start() + len(draft.word_after(touch.start()))
        for number in _NUMBER.finditer(text, start, done):
            if _MISREAD.search(number[0]):
                yield Edit(*number.span(), number[0].translate(_AS_DIGITS), "letter for a digit")
        for digits in re.finditer("[0-9]+", text[start:done]):
            before, after = letters_before(draft, start + digits.start()), letters_at(text, start + digits.end())
            # A lone 1 or 0 beside letters is more often a letter itself.
            if len(digits[0]) > 1 and not (before and after):
                word, at = (before, digits.start()) if before else (after, digits.end())
                if (
                    len(word) > 2
                    and not word.isupper()
                    and words.knows(word)
                    and not (after and is_suffix(word, words))
                ):
                    yield Edit(start + at, start + at, " ", "run together")
