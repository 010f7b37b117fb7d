"""One way to type each character."""

import re
import unicodedata

from corpus_forge.text.casing import lower

_SAME_AS = {
    **dict.fromkeys("’‘ʼʻʾʿ`´′", "'"),
    **dict.fromkeys("\t\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("\u00ad\u200b\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff", ""),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
    # What is left of İ after lower-casing by rules other than Turkish.
    "i\u0307": "i",
}
_VARIANT = re.compile(f"[{''.join(key for key in _SAME_AS if len(key) == 1)}]|i\u0307")


def normalize(text: str) -> str:
    """Composed accents, plain apostrophes, hyphens and spaces; no ligatures or invisible marks."""
    return _VARIANT.sub(lambda match: _SAME_AS[match[0]], unicodedata.normalize("NFC", text))


def without_circumflexes(lower_case: str) -> str:
    return lower_case.replace("â", "a").replace("î", "i").replace("û", "u")


def fold(word: str) -> str:
    """The letters that editions agree on: lower case, with no circumflex or apostrophe."""
    return without_circumflexes(lower(word)).replace("'", "")
