"""Sentence filters: each is a score, a threshold and a reason. Scoring is apart from accepting."""

from collections.abc import Iterable, Sequence
from functools import cache

import polars as pl

from corpus_forge.cleanup.filters_settings import FilterSettings
from corpus_forge.text.casing import capitalize, upper
from corpus_forge.text.characters import without_circumflexes
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped

REASONS = {
    "max_broken": "broken characters",
    "max_addresses": "address",
    "max_dates": "date",
    "max_numbers": "numbers",
    "max_other_script": "another script",
    "min_words": "too short",
    "max_words": "too long",
    "max_capitals": "all capitals",
    "max_contents": "table of contents",
    "max_splices": "mixed columns",
    "max_names": "list of names or titles",
    "max_repeats": "repeats",
    "max_foreign": "not Turkish",
    "max_rubbish": "OCR rubbish",
    "min_unfinished": "heading or fragment",
    "max_guessed": "too many guessed words",
}
"""By the setting that holds each threshold, in the order in which they are tried."""

_REST_OF_WORD = r"\p{L}*(?:['’-]\p{L}+)*"
_NUMBER = r"\d+(?:[.,/:-]\d+)*"
_BROKEN = r"[\p{Cc}\p{Co}\p{Cn}\u{fffd}\u{202a}-\u{202e}\u{2066}-\u{2069}]|[ÃÄÅ][\u{80}-\u{bf}ŸžœƒŞ‡–]|â€"
# In `I5 Nisan` the I would be spelled as a digit of the number.
_ROMAN_IN_NUMBER = r"(?:^|\P{L})(?:I|[IVX]{2,})\d|\d(?:I|[IVX]{2,})(?:\P{L}|$)"
_WEB = r"://|www\.|\w@\w+\.\w|\w\.(?:com|org|net|gov|edu)(?:\W|$)"
_OTHER_SCRIPT = r"[\p{L}--[\p{Latin}ʼʻʾʿ]]+"
_STOP = r"""[.!?…:;][\s"”»'’)\]]*$"""
_LEADER = r"(?:\. ?){4,}\d+\W*$|(?:… ?){2,}\d+\W*$"
_FILE_NUMBER = r"\(\d+/\d+[\d,/ ]*\)"
# Where OCR reads across two columns, it leaves the hyphens of their line ends, and takes their rule for a letter.
_SPLICE = r"\p{Ll}-(?: \p{L}|$)|(?:^| )[I|j] "
_NOTES = r"(?:\W*\([^()]*\)?)*[\W\d]*$"
_RUBBISH = "|".join(
    [
        r"""[^\p{L}\p{N}\p{M} .,;:!?…'’‘"“”„«»()\[\]/%&+=*°§$€£₺–—-]+""",
        r"\p{Ll}\p{Lu}",
        r"\p{L}[\d!?;:*&%=+«»]+\p{Ll}",
        r"\p{Ll}- \p{L}",
        r" [\p{L}--[oOuüiıâ]] ",
        r"[.,;:'*-] [,;:'*]",
        r"[bcçdfgğhjklmnprsştvyz]{5}|[aeıioöuü]{4}",
    ]
)


def scores(sentences: Sequence[str] | pl.Series) -> pl.DataFrame:
    """A column for each filter but `guessed`, which comes from the Ottomanizer."""
    text, words, numbers = pl.col("text"), pl.col("words"), pl.col("numbers")
    count, chunks = text.str.count_matches, text.str.split(" ")
    frame = pl.DataFrame({"text": sentences}, {"text": pl.String}).with_columns(
        words=count(rf"\p{{L}}{_REST_OF_WORD}"),
        numbers=count(_NUMBER),
        capitalised=count(rf"\p{{Lu}}{_REST_OF_WORD}"),
        has_stop=text.str.contains(_STOP),
        breaks_off=text.str.contains(rf"(?: {_any_of(_listed('unfinished'))}\W*|[,-]| \d+)$"),
    )
    each_word, capitalised, has_stop = 1 / words.clip(1), pl.col("capitalised").cast(pl.Int32), pl.col("has_stop")
    # Turkish puts its verb last, so a sentence, however many names it has, seldom ends in one.
    ends_in_verb = has_stop & text.str.contains(rf"(?: \p{{Ll}}{_REST_OF_WORD}|['’]y?[dt][ıiuü]r?)\W*$")
    entry = f" {_any_of(_listed('entry'))}"
    entry_runs_on = rf"{entry}\.? {_FILE_NUMBER} \p{{Lu}}|^\d+\.,? — .*{entry} {_FILE_NUMBER}"
    # The first word of a sentence has its capital anyway, and a title leaves its conjunctions without one.
    telling = words.cast(pl.Int32) - has_stop - count(" (?:ve|ile) ")
    share_of_names = ((capitalised - has_stop) / telling.clip(1)).clip(0, 1)
    return frame.select(
        broken=count(_BROKEN) + count(_ROMAN_IN_NUMBER),
        addresses=count(_WEB) + count(_any_of(_listed("address"))) // 3,
        dates=1 - text.str.replace_all(_date(), "").str.len_chars() / text.str.len_chars().clip(1),
        numbers=numbers / (numbers + words).clip(1),
        other_script=count(_OTHER_SCRIPT),
        words=words,
        capitals=(count(r"\p{Lu}(?:[\p{Lu}'’-]*\p{Lu}|\.)") * each_word).clip(0, 1),
        contents=count(f"{_LEADER}|(?:{entry}|{_FILE_NUMBER}){_NOTES}|{entry_runs_on}"),
        splices=count(_SPLICE) + count(r"^[I|] \p{Ll}"),
        names=pl.when(ends_in_verb).then(0.0).otherwise(share_of_names),
        repeats=1 - chunks.list.n_unique() / chunks.list.len(),
        foreign=count(f"(?:^| ){_any_of(_listed('foreign'))} ") * each_word,
        rubbish=(count(_RUBBISH) * each_word).clip(0, 1),
        unfinished=pl.when("breaks_off").then(0).when(~has_stop).then((words - capitalised).clip(0)),
    )


def judge(scored: pl.DataFrame, settings: FilterSettings) -> pl.DataFrame:
    """The `reason` and `score` of the first filter that each row fails, or nulls. Only the scores given count."""
    failures = []
    for setting, reason in REASONS.items():
        bound, _, name = setting.partition("_")
        if name in scored.columns:
            score, limit = pl.col(name).cast(pl.Float64).round(4), getattr(settings, setting)
            failures.append((score > limit if bound == "max" else score < limit, reason, score))
    return scored.select(
        reason=pl.coalesce(pl.when(fails).then(pl.lit(reason)) for fails, reason, _ in failures),
        score=pl.coalesce(pl.when(fails).then(score) for fails, _, score in failures),
    )


@cache
def _listed(kind: str) -> list[str]:
    return [row["word"] for _, row in read_shipped(shipped("lexicons") / "filter_words.tsv") if row["kind"] == kind]


@cache
def _date() -> str:
    month = _any_of(row["name"] for _, row in read_shipped(shipped("lexicons") / "months.tsv"))
    day_and_month = rf"\d\d? ?(?:[./-] ?\d\d? ?[./-]|{month}(?: sene)?) ?"
    return rf"{day_and_month}\d{{2,4}}(?:,? {_any_of(_listed('weekday'))})?(?:,? (?:[Ss]aat:? )?\d\d?[.:]\d\d)?"


def _any_of(words: Iterable[str]) -> str:
    """In any case, and with or without circumflexes."""
    plain = {form for word in words for form in (word, without_circumflexes(word))}
    forms = {form for word in plain for form in (word, capitalize(word), upper(word))}
    return f"(?:{'|'.join(map(pl.escape_regex, sorted(forms, reverse=True)))})"
