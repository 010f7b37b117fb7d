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
_LONE_CAPITAL = re.compile(r"\W[A-ZÇĞİÖŞÜÂ] ")
_ALPHABET = "abcçdefgğhıijklmnoöprsştuüvyz abcdefghijklmnopqrstuvwxyz"
_LONGEST_WORD = 24
_LONGEST_RUN = 300
_COMMON = 3.5
_WORD_COST = 1.0
_NAME_COST, _LETTER_COST = 3.0, 1.3
_LISTED_ONLY_COST = 1.5
_TAIL_COST = 2.0
_GLUED_COST = 2.5
_LOOK_ALIKE_COST = 1.5


def letter_spaced(draft: Draft, words: WordModel) -> Iterator[Edit]:
    text = draft.text
    for match in _RUN.finditer(text):
        first = letters_before(draft, match.start())
        start, end = match.start() - len(first), match.end()
        if len(first) == 2 and _LONE_CAPITAL.fullmatch(text, start - 3, start):
            start -= 2
        elif not _begins_run(first, text[start - 2 : start], text[match.start() + 1], words):
            start = match.start() + 1
        if text.startswith(" B.", end - 2):
            end -= 2  # The B. of Bey.
        if not 2 <= text.count(" ", start, end) <= _LONGEST_RUN:
            continue
        last = letters_at(text, end + 1) if text[end] == " " else ""
        if last and not _stands_alone(last, words):
            end += len(last) + 1
        run = text[start:end]
        if lower(run.replace(" ", "")) not in _ALPHABET and (closed := _closed_up(run, words)):
            yield Edit(start, end, closed, "letter-spaced")


def _begins_run(word: str, before: str, next_letter: str, words: WordModel) -> bool:
    """A word before the run may hold its first letters: `olanR a u f`, `Ko m i s y o n`."""
    if word.islower() and before[-1:] in ("-", "'", "’") and before[:1].isalnum():
        return False  # An izafet or a suffix.
    if len(word) == 1:
        return True
    return next_letter.islower() and (word[-1].isupper() or (len(word) <= 3 and not _stands_alone(word, words)))


def _stands_alone(word: str, words: WordModel) -> bool:
    if len(word) <= 2:
        return word.islower() and words.cost(word) < _COMMON
    return words.knows(word) or (word.istitle() and len(word) > 3)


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
                (best[start][0] + cost + _WORD_COST + glued + _tail_cost(word, pieces), (*best[start][1], word))
                for start in range(max(end - _LONGEST_WORD, 0), end)
                for cost, word in _readings(letters[start:end], words)
            )
        )
    found = best[-1][1]
    is_text = any(len(word) > 2 and (words.knows(word) or (len(word) > 3 and word[0].isupper())) for word in found)
    return " ".join(found) if is_text and 2 * len(found) <= len(letters) else None


def _readings(letters: str, words: WordModel) -> Iterator[tuple[float, str]]:
    yield _cost(letters, words), letters
    if "I" in letters or "l" in letters:
        capitals = letters.replace("l", "").isupper() and len(letters) > 3
        other = letters.replace("l", "İ") if capitals else letters[0] + letters[1:].replace("I", "l")
        yield _cost(other, words) + _LOOK_ALIKE_COST, other


def _cost(word: str, words: WordModel) -> float:
    if len(word) == 1:
        return 2.5 if word in "oO" else 6.0
    if not is_well_formed(word):
        return inf
    unknown = _LETTER_COST * len(word) + _NAME_COST * (1 if word[0].isupper() else 2)
    return min(words.cost(word), words.listed_cost(word) + _LISTED_ONLY_COST, unknown)


def _tail_cost(word: str, pieces: list[str]) -> float:
    """Spaced letters after a name, without a capital, are most often more of the name; in capitals, too."""
    return 0.0 if word.istitle() or (len(word) > 1 and word in pieces) else _TAIL_COST
