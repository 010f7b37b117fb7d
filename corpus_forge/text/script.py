"""The Ottoman script in Unicode: one code point for each letter, digit and mark."""

import re
import unicodedata

NON_JOINER = "\u200c"
IZAFET_HAMZA = "\u0654"
ARABIC_SCRIPT = re.compile("[\u0620-\u064a\u066e-\u06d5\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]")

_STANDARD = str.maketrans(
    {"ک": "ك", "ݣ": "ڭ", "ي": "ی", "ى": "ی", "ە": f"ه{NON_JOINER}", "ۀ": f"ه{IZAFET_HAMZA}", "ھ": "ه", "ہ": "ه"}
)
_UNWRITTEN = re.compile("[\u0640\u064c-\u0652\u0670\u200d-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_FOREIGN = re.compile(f"[^ء-غف-وپچژگڭی\u064b{IZAFET_HAMZA}{NON_JOINER} ]")
_SIGNS = str.maketrans("0123456789,;?%", "٠١٢٣٤٥٦٧٨٩،؛؟٪")
_LATIN_SIGNS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹،؛؟٪۔", "01234567890123456789,;?%.")


def standard_letters(text: str) -> str:
    """Text as Arabic, Persian and Urdu keyboards type it, in our letters and without vowel points."""
    return _UNWRITTEN.sub("", text.translate(_STANDARD))


def ottoman_signs(text: str) -> str:
    """Digits and punctuation."""
    return text.translate(_SIGNS)


def latin_signs(text: str) -> str:
    return text.translate(_LATIN_SIGNS)


def plain_kaf(text: str) -> str:
    """ك for گ and ڭ, as most print has it."""
    return text.replace("گ", "ك").replace("ڭ", "ك")


def bare_letters(text: str) -> str:
    """What two spellings must share to be the same: their letters, however kaf, ye and he are typed or spaced."""
    return "".join(filter(str.isalpha, plain_kaf(standard_letters(unicodedata.normalize("NFKC", text)))))


def ottoman_problem(spelling: str) -> str | None:
    """Why a table's cell is not an Ottoman spelling."""
    if not spelling:
        return "is empty"
    if "?" in spelling or spelling.startswith("#"):
        return f"is {spelling}: the spreadsheet lost it; type it again and save as .xlsx or CSV UTF-8"
    if foreign := _FOREIGN.search(spelling):
        return f"holds {foreign[0]!r}, which is not an Ottoman letter"
    return None
