"""Words and tokens, the same for statistics, word vectors and translation."""

import re

from corpus_forge.text.casing import lower
from corpus_forge.text.characters import normalize

LETTER = r"[^\W\d_]"
WORD = re.compile(rf"{LETTER}+(?:['’]{LETTER}+)*")

_IN_TOKEN = r"[\w\u064b-\u0655\u200c]"
_TOKEN = re.compile(rf"{_IN_TOKEN}+(?:(?:['-]|(?<=\d)[.,/](?=\d)){_IN_TOKEN}+)*|\.\.\.|\S")


def tokenize(text: str) -> list[str]:
    """Lower-cased words, numbers and punctuation marks. `Harb-i`, `İzmir'e` and `23.4.1336` stay whole."""
    return _TOKEN.findall(lower(normalize(text)))


def count_letters(text: str) -> int:
    """Letters and digits: what stays the same however a text is cut or joined."""
    return sum(map(str.isalnum, text))
