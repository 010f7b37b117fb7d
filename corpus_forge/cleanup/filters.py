"""Sentence filters: each is a score, a threshold and a reason. Scoring is apart from accepting."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from corpus_forge.cleanup.filters_settings import FilterSettings


class Filter(NamedTuple):
    setting: str
    reason: str


FILTERS = (
    Filter("min_words", "too short"),
    Filter("max_words", "too long"),
    Filter("max_guessed", "too many guessed words"),
)


def scores(sentences: Sequence[str] | pl.Series) -> pl.DataFrame:
    return pl.DataFrame({"text": sentences}, {"text": pl.String}).select(
        words=pl.col("text").str.count_matches(r"\p{L}+")
    )


def judge(scored: pl.DataFrame, settings: FilterSettings) -> pl.DataFrame:
    """The `reason` and `score` of the first filter that each row fails, or nulls. Only the scores given count."""
    failures = []
    for setting, reason in FILTERS:
        bound, name = setting.split("_")
        if name in scored.columns:
            score, limit = pl.col(name).cast(pl.Float64), getattr(settings, setting)
            failures.append((score > limit if bound == "max" else score < limit, reason, score))
    return scored.select(
        reason=pl.coalesce(pl.when(fails).then(pl.lit(reason)) for fails, reason, _ in failures),
        score=pl.coalesce(pl.when(fails).then(score.round(4)) for fails, _, score in failures),
    )
