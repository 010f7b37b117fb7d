"""Ordinary text as the tokens that a model reads."""

import random
import re
import unicodedata

from corpus_forge.text.script import IZAFET_HAMZA, NON_JOINER, ottoman_signs, plain_kaf, standard_letters
from corpus_forge.text.tokens import tokenize

_SIGNS = "0123456789,;?%"
_ONE_FORM = str.maketrans(
    f"{ottoman_signs(_SIGNS)}۰۱۲۳۴۵۶۷۸۹۔آأإٱةےۂ",
    f"{_SIGNS}0123456789.ااااهیه",
    f"{NON_JOINER}{IZAFET_HAMZA}\u064b\u0653",
)
_PRESENTATION_FORMS = re.compile("[\ufb50-\ufdff\ufe70-\ufefc]+")
_GAP_THAT_PRINT_MAY_CLOSE = re.compile("(?<=[اآدذرزژو]) (?=[ء-ی])")
_SHARE_OF_GAPS_CLOSED = 0.15
# OpenNMT parts a token from its features at this character, and SentencePiece marks a word's start with the other.
_RESERVED = str.maketrans("￨▁", "|_")


def tokens_of(text: str, side: str) -> list[str]:
    """Ottoman is read in the letters that all print shares: one kaf, one ye, one alef, and no vowel points."""
    if side == "ottoman":
        letters = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
        text = plain_kaf(standard_letters(letters)).translate(_ONE_FORM)
    return tokenize(text.translate(_RESERVED))


def respaced(ottoman: str, chance: random.Random) -> str:
    """As a printer might space it: open where letters merely do not join, and closed after some that never do."""
    closed = _GAP_THAT_PRINT_MAY_CLOSE.sub(lambda _: "" if chance.random() < _SHARE_OF_GAPS_CLOSED else " ", ottoman)
    return closed.replace(NON_JOINER, " ")
