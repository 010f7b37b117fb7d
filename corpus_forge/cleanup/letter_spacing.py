"""Letter-spaced words: `K â z ı m P a ş a`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf

from corpus_forge.cleanup.draft import Draft, Edit
from corpus_forge.cleanup.hyphens import letters_at, letters_before
from corpus_forge.cleanup.word_model import WordModel, is_well_formed
from corpus_forge.text.casing import lower
from corpus_forge.text.tokens import LETTER

# Single letters; a pair that lost its space may stand among them.
_RUN = re.compile(rf" (?<={LETTER} ){LETTER} {LETTER}(?: (?:{LETTER}{{2}} )?{LETTER}(?!{LETTER}))*(?!{LETTER})")
_ALPHABET = "abcçdefgğhıijklmnoöprsştuüvyz abcdefghijklmnopqrstuvwxyz"
_LONGEST_WORD = 24
_LONGEST_RUN = 300
_WORD_COST = 1.0
_NAME_COST, _LETTER_COST = 3.0, 1.3
_GLUED_COST = 2.5
_LOOK_ALIKE_COST = 1.5


def letter_spaced(draft: Draft, words: WordModel) -> Iterator[Edit]:
    text = draft.text
    for match in _RUN.finditer(text):
        start, end = match.start() - len(letters_before(draft, match.start())), match.end()
        first, *rest = text[start:end].split(" ")
        # A word before the run is a part of it only if it holds its first letter: `olanR a u f`.
        is_izafet = first in "iıuü" and text[start - 1] == "-"
        if (
            is_izafet
            or text[start - 1] in "'’"
            and text[start - 2] != " "
            or (len(first) > 1 and _stands_alone(first, rest[0], words))
        ):
            start += len(first) + 1
        after = letters_at(text, end + 1) if text[end] == " " else ""
        if after and not _stands_alone(after, "", words):
            end += len(after) + 1
        run = text[start:end]
        if 2 <= run.count(" ") <= _LONGEST_RUN and lower(run.replace(" ", "")) not in _ALPHABET:
            closed = _closed_up(run, words)
            if closed and closed != run:
                yield Edit(start, end, closed, "letter-spaced")


def _stands_alone(word: str, next_letter: str, words: WordModel) -> bool:
    if len(word) == 2 and word.istitle() and next_letter.islower():
        return False
    return words.knows(word) and (len(word) > 2 or words.cost(word) < 4) or (word.istitle() and len(word) > 3)


@lru_cache(10_000)
def _closed_up(run: str, words: WordModel) -> str | None:
    """The likeliest words in the letters; None unless they are words or names."""
    letters = run.replace(" ", "")
    pieces = run.split(" ")
    spaces = {len("".join(pieces[:count])) for count in range(len(pieces) + 1)}
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for end in range(1, len(letters) + 1):
        glued = 0.0 if end in spaces else _GLUED_COST
        best.append(
            min(
                (best[start][0] + cost + _WORD_COST + glued, (*best[start][1], word))
                for start in range(max(end - _LONGEST_WORD, 0), end)
                for cost, word in _readings(letters[start:end], words)
            )
        )
    found = best[-1][1]
    is_text = len(letters) > 4 or all(len(word) > 2 and (words.knows(word) or word.istitle()) for word in found)
    return " ".join(found) if is_text and 2 * len(found) <= len(letters) else None


def _readings(letters: str, words: WordModel) -> Iterator[tuple[float, str]]:
    yield _cost(letters, words), letters
    if letters[0] == "I" or "I" in letters or "l" in letters:
        capitals = letters.replace("l", "").isupper() and len(letters) > 3
        other = letters.replace("l", "İ") if capitals else letters[0] + letters[1:].replace("I", "l")
        yield _cost(other, words) + _LOOK_ALIKE_COST, other


def _cost(word: str, words: WordModel) -> float:
    if len(word) == 1:
        return 2.5 if word in "oO" else 6.0
    if not is_well_formed(word):
        return inf
    unknown = _NAME_COST + _LETTER_COST * len(word) + (0 if word.istitle() else 3)
    # What follows a name without a capital is most often more of the name.
    return min(words.cost(word), words.listed_cost(word) + 1.5, unknown) + (0 if word[0].isupper() else 2)
