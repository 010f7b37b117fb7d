"""Which parts of a line are words to normalise, and which are copied."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import regex

TOKEN = regex.compile(r"\w+(?:['’-]\w+)*|\S")
MARK = regex.compile(r"\W")

_DOTTED = r"(?:\p{L}{1,3}\.){2,}"
_ADDRESS = r"(?:https?://|www\.|[\w.-]{1,64}@)\S+"
_PIECE = regex.compile(rf"(?P<kept>{_ADDRESS}|{_DOTTED})|{TOKEN.pattern}")
_GOES_ON = regex.compile(r"\.(?:[,;:]| ?[\p{Ll}\d])")
_ROMAN = regex.compile("(?=..)M{0,3}(?:C[MD]|D?C{0,4})(?:X[CL]|L?X{0,4})(?:I[XV]|V?I{0,4})")
_LONGEST_ABBREVIATION = 4
_LEAST_SINGLE_WORDS = 0.8


class Piece(NamedTuple):
    start: int
    end: int
    is_copied: bool


def is_word_list(lines: Sequence[str]) -> bool:
    sizes = [len(line.split(maxsplit=1)) for line in lines]
    return sizes.count(1) >= _LEAST_SINGLE_WORDS * (len(sizes) - sizes.count(0))


def is_numeral_or_initials(word: str) -> bool:
    return bool(_ROMAN.fullmatch(word) or (word[-1:] == "." and regex.fullmatch(_DOTTED, word)))


def pieces(line: str, seen: Container[str], abbreviations: Container[str]) -> Iterator[Piece]:
    """Words, and between them the numbers, abbreviations and punctuation. `seen` has the old words of training."""
    at, has_small_letters = 0, not line.isupper()
    while match := _PIECE.search(line, at):
        word, (start, at) = match[0], match.span()
        after = line[at : at + 1]
        if match["kept"] or not any(map(str.isalpha, word)) or any(map(str.isdigit, word)):
            yield Piece(start, at, True)
        elif after in ("'", "’") and word + after in seen and line[start - 1 : start] not in ("'", "‘"):
            yield Piece(start, at := at + 1, False)
        elif after == "." and (len(word) == 1 or word in abbreviations):
            yield Piece(start, at, True)
        else:
            is_short = len(word) <= _LONGEST_ABBREVIATION
            is_cut = after == "." and (word + after in seen or (is_short and bool(_GOES_ON.match(line, at))))
            is_acronym = is_short and len(word) > 1 and word.isupper() and has_small_letters
            yield Piece(start, at, (is_cut or is_acronym) and word not in seen)
