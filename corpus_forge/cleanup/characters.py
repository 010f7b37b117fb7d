"""Characters that were never on the page: wrong decodings, ligatures, loose accents, control and invisible marks."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from corpus_forge.cleanup.lines import Lines
from corpus_forge.text.characters import normalize
from corpus_forge.text.tokens import WORD

SOFT_HYPHEN = "\xad"

_TURKISH_ONLY = "ışğİŞĞ"
_READ_AS_LATIN_1 = "ýþðÝÞÐ"
_FROM_LATIN_1 = str.maketrans(_READ_AS_LATIN_1, _TURKISH_ONLY)
_ICELANDIC = re.compile("[áéíóúæÁÉÍÓÚÆ]")

# PDFium writes U+0002 or U+FFFE for a hyphen that ended a line; ABBYY writes ¬.
_OTHER_SOFT_HYPHEN = re.compile(r"(?<=[^\W\d_])(?:[\x02\ufffe]|¬(?= *$|[^\W\d_]))")
_CONTROLS = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u2066-\u2069\ue000-\uf8ff\ufdd0-\ufdef\ufff9-\ufffc\ufffe\uffff"
_CONTROL = re.compile(rf"\x1b\[[0-9;]*m|[{_CONTROLS}]")
_VARIANTS = r"\u0300-\u036f\u200b\u200d-\u2011\u202a-\u202e\u2060\ufb00-\ufb06\ufeff"
_VARIANT = re.compile(f".?[{_VARIANTS}]+")
_ODD = re.compile(f"[{_CONTROLS}{_VARIANTS}¬]")
_CHUNK = re.compile(r"[^ \t]+")


def _garbled(character: str, encoding: str) -> str:
    return "".join(bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in character.encode())


_FROM_GARBLED = {
    _garbled(character, encoding): character
    for character in f"{_TURKISH_ONLY}çöüÇÖÜâîûÂÎÛéô‘’“”–—…«»°\xa0{SOFT_HYPHEN}"
    for encoding in ("latin_1", "cp1252", "cp1254")
}
_GARBLED = re.compile("|".join(_FROM_GARBLED))


def repair_characters(text: str, lines: Lines, is_word: Callable[[str], bool]) -> None:
    """`text` is the whole of `lines`: one look at it spares a look at each line."""
    # Â alone proves nothing: HÂLÂ» is Turkish.
    if any(lead in text for lead in ("Ã", "Ä", "Å", "â€", "â\x80")):
        _rewrite(lines, _GARBLED, partial(_GARBLED.sub, lambda match: _FROM_GARBLED[match[0]]), "wrong encoding")
    if wrong := sum(text.count(letter) for letter in _READ_AS_LATIN_1 if letter in text):
        throughout = wrong > max(2, sum(map(text.count, _TURKISH_ONLY)))

        def redecoded(match: re.Match[str]) -> str:
            word = match[0].translate(_FROM_LATIN_1)
            fits = word != match[0] and not _ICELANDIC.search(word) and (throughout or is_word(word))
            return word if fits else match[0]

        _rewrite(lines, re.compile(f"[{_READ_AS_LATIN_1}]"), partial(WORD.sub, redecoded), "wrong encoding")
    if _ODD.search(text):
        _rewrite(lines, _ODD, _plain, "character form")


def _plain(chunk: str) -> str:
    chunk = _CONTROL.sub("", _OTHER_SOFT_HYPHEN.sub(SOFT_HYPHEN, chunk))
    # Apostrophes and soft hyphens stay as they are, although `normalize` would level them.
    chunk = _VARIANT.sub(lambda m: normalize(m[0]) if m[0][0].isalpha() else m[0][0] + normalize(m[0][1:]), f" {chunk}")
    return unicodedata.normalize("NFC", chunk[1:])


def _rewrite(lines: Lines, sign: re.Pattern[str], repair: Callable[[str], str], reason: str) -> None:
    def logged(index: int, match: re.Match[str]) -> str:
        after = repair(match[0]) if sign.search(match[0]) else match[0]
        if after != match[0]:
            lines.log(index, match[0], after, reason)
        return after

    for index, text in enumerate(lines.texts):
        if text and sign.search(text):
            lines.texts[index] = _CHUNK.sub(partial(logged, index), text)
