"""An edition as flat arrays of terms: stems, numbers and marks, spelled so that editions agree."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from corpus_forge.stats.arrays import Flags, Ints, offsets
from corpus_forge.text.numbers import with_comparable_numbers

STEM_LETTERS = 5
GRAM_LETTERS = 7

_SENTENCES_AT_A_TIME = 1000
_LINE, _SILENT = 1, 255
# Editions disagree on final voicing (Ferid, Ferit), languages on c and k, and OCR on I and l.
_LOOK_ALIKES = str.maketrans("ıbdcqw", "iptkkv")
_MARKS = {**{mark: mark for mark in ".,;:?!()%/"}, **dict.fromkeys('"“”«»„', '"'), "،": ",", "؛": ";", "؟": "?"}


class Terms(NamedTuple):
    """Sentence `n` holds `stems[starts[n]:starts[n + 1]]`.

    A stem is a word's first letters packed into one number, and a gram is more letters from the same place, running on
    over spaces. `letters` counts each sentence's letters and digits.
    """

    stems: Ints
    grams: Ints
    is_word: Flags
    is_capital: Flags
    sentence: Ints
    starts: Ints
    letters: Ints


def terms_of(sentences: Sequence[str]) -> Terms:
    batches = (
        sentences[at : at + _SENTENCES_AT_A_TIME] for at in range(0, max(1, len(sentences)), _SENTENCES_AT_A_TIME)
    )
    stems, grams, is_word, is_capital, sizes, letters = map(np.concatenate, zip(*map(_columns, batches), strict=True))
    return Terms(
        stems, grams, is_word, is_capital, np.repeat(np.arange(len(sentences)), sizes), offsets(sizes), letters
    )


def _columns(sentences: Sequence[str]) -> tuple[Ints, Ints, Flags, Flags, Ints, Ints]:
    """Each term's stem, gram, kind and case; each sentence's number of terms and of letters."""
    text = with_comparable_numbers("\n".join(sentence.replace("\n", " ") for sentence in sentences))
    codes, is_capital = _encode(f"\n{text}\n" if sentences else "\n")
    is_letter, is_digit = codes >= ord("a"), (codes >= ord("0")) & (codes <= ord("9"))
    begins = codes > _LINE
    # A capital after a small letter begins a word even where the space was lost.
    begins[1:] &= ~(is_letter[1:] & is_letter[:-1] & (is_capital[:-1] | ~is_capital[1:]) | is_digit[1:] & is_digit[:-1])
    kept = codes > _LINE
    kept[1:] &= begins[1:] | is_digit[1:] | (codes[1:] != codes[:-1])  # Doubled letters count once.
    at = np.flatnonzero(kept)
    first = np.flatnonzero(begins[at])
    sizes = np.diff(first, append=len(at))
    starts = np.searchsorted(at[first], np.flatnonzero(codes == _LINE))
    packed = codes[at]
    stems = _pack(packed, first, np.minimum(sizes, STEM_LETTERS))
    grams = _pack(packed, first, np.full(len(first), GRAM_LETTERS))
    is_word = (is_letter | is_digit)[at[first]]
    letters = np.diff(offsets(sizes * is_word)[starts])
    return stems, grams, is_word, is_capital[at[first]], np.diff(starts), letters


def _pack(codes: Ints, starts: Ints, sizes: Ints) -> Ints:
    """Up to seven bytes from each start as one number, the first byte lowest."""
    padded = codes.tobytes() + bytes(8)
    windows: Ints = np.ndarray(len(codes) + 1, "<i8", padded, strides=(1,))
    return windows[starts] & (1 << 8 * sizes) - 1


def _encode(text: str) -> tuple[Ints, Flags]:
    """A byte for each character that counts, and whether it is a capital."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    counts = np.bincount(points)
    table = np.zeros(len(counts), np.uint16)
    for point in np.flatnonzero(counts).tolist():
        table[point] = _code(chr(point)) | chr(point).isupper() << 8
    coded = table.take(points)
    coded = coded[coded != _SILENT]
    return coded.astype(np.uint8), coded > 255


@cache
def _code(character: str) -> int:
    if character == "\n":
        return _LINE
    if unicodedata.category(character) in ("Mn", "Cf"):
        return _SILENT
    if character.isdecimal():
        return ord("0") + int(character)
    if character.isalpha():
        bare = ord(unicodedata.normalize("NFKD", character)[0].casefold()[0].translate(_LOOK_ALIKES))
        return bare if ord("a") <= bare <= ord("z") else 128 + bare % 127
    return ord(_MARKS.get(character, "\0"))
