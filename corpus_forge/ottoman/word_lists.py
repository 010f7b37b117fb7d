"""The Arabic and Persian word lists of wordfreq, for judging the spelling of a loanword."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_SAME_LETTER = {
    "ک": "ك",
    "گ": "ك",
    "ي": "ی",
    "ى": "ی",
    "ة": "ه",
    "أ": "ا",
    "إ": "ا",
    "آ": "ا",
    "\u200c": "",
    "\u064b": "",
    " ": "",
}


def _plain(text: str) -> str:
    for letter, same in _SAME_LETTER.items():
        text = text.replace(letter, same)
    return text


@cache
def _zipf_frequencies(names: tuple[str, ...]) -> dict[str, float]:
    """Read straight from wordfreq's files, since importing it takes longer than spelling a sentence may."""
    import msgpack

    spec = find_spec("wordfreq")
    assert spec and spec.origin
    frequencies: dict[str, float] = {}
    for name in names:
        packed = (Path(spec.origin).parent / "data" / f"{name}.msgpack.gz").read_bytes()
        # After a header, the list at index n holds the words whose frequency is -n centibels.
        bins = msgpack.unpackb(gzip.decompress(packed))[1:]
        for centibels, words in reversed(list(enumerate(bins))):
            frequencies.update(dict.fromkeys(_plain("\n".join(words)).split(), 9 - centibels / 100))
    return frequencies


def listed_frequency(spelling: str, lists: tuple[str, ...] = ("small_ar", "small_fa")) -> float:
    """The Zipf frequency of the word in Arabic or Persian, with or without the article; 0 if neither list has it."""
    frequencies, word = _zipf_frequencies(lists), _plain(spelling)
    found = frequencies.get(word) or frequencies.get("ال" + word)
    if not found and word.endswith("ت"):  # Ottoman writes many a ta marbuta as te.
        found = frequencies.get(word[:-1] + "ه")
    return found or 0.0
