"""What can be wrong with the text of a single row, parallel or monolingual. A fault is a few words, or null."""

from collections.abc import Callable, Sequence

import polars as pl

from corpus_forge.text.numbers import numbers
from corpus_forge.validate.skeletons import mismatch

_NOT_LATIN = r"[\p{L}--\p{Latin}--\p{Common}]"
_NOT_OTTOMAN = r"[\p{L}--\p{Arabic}--\p{Common}]"
_MIXED_OR_ARABIC = rf"[\p{{Arabic}}&&\p{{L}}]+|\p{{Latin}}{_NOT_LATIN}|{_NOT_LATIN}\p{{Latin}}"
_NOT_TEXT = r"[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffd-\uffff]"
_MAY_NOT_BE_COMPOSED = r"[\p{M}\u0374-\u0387\u1f70-\u1fff\u2000\u2001\u2126-\u212b]"
_PRESENTATION_FORM = r"[\ufb00-\ufd3d\ufd50-\ufdef\ufe70-\ufefc]"
# Turkish, Arabic and typographic marks in UTF-8, read a byte at a time; then Windows-1254 read as Windows-1252.
_MISDECODED = (
    r"Ã[¢§®¶»¼‡–œ‚Ž›]|Ä[°±Ÿž]|Å[Ÿž]|â€|[ØÙ][§¨ª±¯³„…†‡ˆŠ][ØÙÚÛ]"
    r"|[a-zçöü][ýþð][a-zçöüýþð]|\bÝ[a-zçþð]{2}|[a-zçöü]{2}[ýþ]\b"
)
_MAY_BE_MISDECODED = "[ÃÄÅ€ØÙýþðÝ]"
_WORD = r"\S*[\p{L}\p{N}]\S*"
_LATIN_DIGITS = {digit: str(int(digit)) for digit in "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹"}


def character_faults(sides: Sequence[str]) -> dict[str, pl.Expr]:
    latin = [side for side in sides if side != "ottoman"]
    return {
        "empty_side": _first(sides, lambda text: pl.when(~text.str.contains(r"\p{L}")).then(pl.lit("no word"))),
        "not_latin": _first(latin, _not_latin),
        "other_script": _first(latin, lambda text: _found(text, f"{_NOT_LATIN}+")),
        "not_text": _first(sides, lambda text: _found(text, _NOT_TEXT)),
        "not_composed": _first(sides, _uncomposed),
        "misdecoded": _first(sides, lambda text: _found(text, _MISDECODED, hint=_MAY_BE_MISDECODED)),
        "lost_letters": pl.any_horizontal(pl.col(latin).str.contains(r"\p{L}\?+\p{Ll}")),
    }


def not_ottoman(latin: str | None, keeps_unknown: bool) -> pl.Expr:
    """With `unknown: keep`, a row that has unknown words may hold them as its Latin side has them."""
    ottoman = pl.col("ottoman")
    if not (keeps_unknown and latin):
        return _found(ottoman, f"{_NOT_OTTOMAN}+")
    words, own = (pl.col(side).str.extract_all(f"{_NOT_OTTOMAN}+") for side in ("ottoman", latin))
    strays = pl.when(pl.col("guessed") > 0).then(words.list.set_difference(own)).otherwise(words)
    is_typed = pl.col("review").str.contains("ottoman") if latin == "old" else pl.lit(False)
    return pl.when(~is_typed).then(strays.list.sort().list.first())


def spelling_faults(
    rows: pl.DataFrame, latin: str, latin_skeletons: Sequence[bytes], ottoman_skeletons: Sequence[bytes]
) -> pl.DataFrame:
    """How the Ottoman side departs from the Latin text that it spells."""
    spaces = [pl.col(side).str.count_matches(" ", literal=True) for side in (latin, "ottoman")]
    # Words are slow to count, so they are counted only where the spaces suggest a loss.
    words = [count_words(pl.when(spaces[0] > spaces[1]).then(side)) for side in (latin, "ottoman")]
    return rows.select(
        ottoman_mismatch=mismatch(latin_skeletons, ottoman_skeletons),
        ottoman_words_lost=(words[0] - words[1]).fill_null(0).clip(0),
        ottoman_numbers=_lost_numbers(rows, latin),
    )


def count_words(text: pl.Expr) -> pl.Expr:
    return text.str.count_matches(_WORD).cast(pl.Int64)


def _lost_numbers(rows: pl.DataFrame, latin: str) -> pl.Series:
    with_digits = rows.select(latin, "ottoman").with_row_index().filter(pl.col(latin).str.contains("[0-9]"))
    ours = pl.col(latin).str.extract_all("[0-9]+")
    theirs = pl.col("ottoman").fill_null("").str.replace_many(_LATIN_DIGITS).str.extract_all("[0-9]+")
    faults: list[str | None] = [None] * len(rows)
    for at, text, ottoman in with_digits.filter(ours.list.set_difference(theirs).list.len() > 0).iter_rows():
        if lost := set(numbers(text)) - set(numbers(ottoman or "")):
            faults[at] = f"the Ottoman lacks {min(lost)}"
    return pl.Series(faults, dtype=pl.String)


def _first(sides: Sequence[str], fault: Callable[[pl.Expr], pl.Expr]) -> pl.Expr:
    return pl.coalesce(*(pl.lit(f"{side} has ") + fault(pl.col(side)) for side in sides), pl.lit(None, pl.String))


def _found(text: pl.Expr, pattern: str, hint: str | None = None) -> pl.Expr:
    """Most rows are sound, and finding is much faster than extracting. `hint` is in every match, and faster still."""
    return pl.when(text.str.contains(hint or pattern)).then(text).str.extract(pattern, 0)


def _not_latin(text: pl.Expr) -> pl.Expr:
    doubtful = pl.when(text.str.contains(_NOT_LATIN)).then(text)
    lacks_latin = pl.when(~doubtful.str.contains(r"\p{Latin}")).then(pl.lit("no Latin letter"))
    return pl.coalesce(lacks_latin, doubtful.str.extract(_MIXED_OR_ARABIC, 0))


def _uncomposed(text: pl.Expr) -> pl.Expr:
    doubtful = pl.when(text.str.contains(_MAY_NOT_BE_COMPOSED)).then(text)
    return pl.coalesce(
        pl.when(doubtful.str.normalize("NFC") != doubtful).then(pl.lit("letters that are not in NFC")),
        pl.lit("the presentation form ") + _found(text, _PRESENTATION_FORM),
    )
