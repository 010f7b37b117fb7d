"""The `pairs` table that rules are written on: each pair, with what was measured on it."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from corpus_forge.corpus.copies import near_copies
from corpus_forge.corpus.holdout import Holdout
from corpus_forge.corpus.manifest import SIDES
from corpus_forge.corpus.splits import copy_keys
from corpus_forge.text.numbers import numbers
from corpus_forge.validate.skeletons import likeness, skeletons
from corpus_forge.validate.text_faults import character_faults, count_words, not_ottoman, spelling_faults

_OFFSETS = (-2, -1, 1, 2)
_SHORT_RUN, _LONG_RUN, _LEAST_LONG_RUN = 4, 20, 8
_LIKENESS_BY_CHANCE = 0.6
_CONSONANTS_TO_TRUST = 20
_ADDED_CHARACTERS, _ADDED_WORDS = 10, 2
_ROUNDING = 1e-4


def measure_pairs(pairs: pl.DataFrame, manifest: dict[str, Any] | None = None) -> pl.DataFrame:
    """A corpus made elsewhere has no manifest and may lack a side; it gets the columns that it allows."""
    sides = [side for side in SIDES if side in pairs.columns]
    pairs = pairs.with_columns(pl.col(sides).fill_null(""))
    bare = {side: skeletons(pairs[side]) for side in sides}
    source = "old" if "old" in sides else "ottoman"
    columns = character_faults(sides) | _repeats(sides)
    if "ottoman" in sides:
        keeps_unknown = bool(manifest and manifest["settings"]["ottoman"]["unknown"] == "keep")
        columns["not_ottoman"] = not_ottoman("old", keeps_unknown)
    measured = [pairs, pairs.select(**columns)]
    if {"old", "ottoman"} <= set(sides):
        spelling = spelling_faults(pairs, "old", bare["old"], bare["ottoman"])
        measured.append(_where_machine_made(spelling, pairs) if manifest else spelling.drop("ottoman_words_lost"))
    if "modern" in sides:
        measured += [_agreement(pairs, source), _order(pairs["split"], bare[source], bare["modern"])]
    if (pairs["split"] != "train").any():
        measured.append(_leaks(pairs, [side for side in sides if side != "ottoman" or source == side]).to_frame())
    if manifest:
        measured.append(_against_settings(pairs, manifest))
    return pl.concat(measured, how="horizontal")


def _where_machine_made(spelling: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """What a user typed in review is theirs to answer for."""
    return spelling.select(pl.when(~pairs["review"].fill_null("").str.contains("ottoman")).then(pl.all()).name.keep())


def _repeats(sides: Sequence[str]) -> dict[str, pl.Expr]:
    is_repeat = ~pl.struct(*sides).is_first_distinct()
    return {"repeat": is_repeat, "repeat_held_out": is_repeat & (pl.col("split") != "train")}


def _agreement(pairs: pl.DataFrame, source: str) -> pl.DataFrame:
    """A little is added to each length, so that very short pairs do not make wild ratios."""
    ours, modern = pl.col(source), pl.col("modern")
    return pairs.select(
        length_ratio=(modern.str.len_chars() + _ADDED_CHARACTERS) / (ours.str.len_chars() + _ADDED_CHARACTERS),
        word_ratio=(count_words(modern) + _ADDED_WORDS) / (count_words(ours) + _ADDED_WORDS),
        same_wording=ours == modern,
        numbers=pl.Series(
            [_numbers(source, *texts) for texts in pairs.select(ours, modern).iter_rows()], dtype=pl.String
        ),
    )


def _numbers(source: str, text: str, modern: str) -> str | None:
    """One edition often writes a number in words, so the sides disagree only if each has one that the other lacks."""
    ours = set(numbers(text))
    if not ours or not (theirs := set(numbers(modern))):
        return None
    ours, theirs = ours - _readings(theirs), theirs - _readings(ours)
    return f"{source} has {min(ours)}, modern has {min(theirs)}" if ours and theirs else "agree"


def _readings(written: set[int]) -> set[int]:
    """With each hour on the other clock, and each year with or without its century."""
    hours = {(number + 12) % 24 for number in written if number <= 24}
    years = {number + 1900 if number < 100 else number - 1900 for number in written if number // 100 in (0, 19)}
    return written | hours | years


def _order(splits: pl.Series, source: Sequence[bytes], modern: Sequence[bytes]) -> pl.DataFrame:
    """Whether each line is more like its own modern line than like those around it, in the files of its split."""
    rows = pl.DataFrame({"split": splits, "own": likeness(source, modern), "length": list(map(len, source))})
    rows = rows.with_row_index()
    for offset in _OFFSETS:
        others = rows.select(pl.col("index").shift(offset).over("split").fill_null(pl.col("index")))["index"]
        scores = pl.Series(likeness(source, [modern[at] for at in others.to_list()]))
        rows = rows.with_columns(pl.when(others != pl.col("index")).then(scores).alias(str(offset)))
    own = pl.col("own")
    trust = (pl.col("length") / _CONSONANTS_TO_TRUST).clip(0, 1)
    gains = [(pl.col(str(offset)) - own) * trust for offset in _OFFSETS]
    margin = pl.max_horizontal(own - pl.mean_horizontal(map(str, _OFFSETS)), own - _LIKENESS_BY_CHANCE)
    return rows.select(
        likeness=own,
        misplaced=pl.max_horizontal(gains),
        shifted=pl.max_horizontal(_ahead(gain, _SHORT_RUN, _SHORT_RUN) for gain in gains),
        relatedness=_ahead(margin, _LONG_RUN, _LEAST_LONG_RUN, whole_windows=True),
    ).select(pl.all().round(3))


def _ahead(value: pl.Expr, rows: int, least: int, whole_windows: bool = False) -> pl.Expr:
    """The mean over a row and those after it in its split, so that the first row to fail is where the fault starts."""
    mean = value.reverse().rolling_mean(rows, min_samples=least).reverse()
    if whole_windows:  # Only a split that is shorter than the window is judged on fewer rows.
        at = pl.int_range(pl.len())
        mean = pl.when((at == 0) | (at + rows <= pl.len())).then(mean)
    return mean.over("split")


def _leaks(pairs: pl.DataFrame, sides: Sequence[str]) -> pl.Series:
    """For each row of valid and test: the line of another split that has it, one of its sentences, or nearly so."""
    splits = pairs["split"].to_list()
    lines = pairs.select(pl.int_range(1, pl.len() + 1).over("split")).to_series().to_list()
    leaks: list[str | None] = [None] * len(pairs)
    for side in sides:
        keys = [sorted(copy_keys([text])) for text in pairs[side]]
        firsts: dict[str, dict[str, int]] = {}
        for at, own in enumerate(keys):
            for key in own:
                firsts.setdefault(key, {}).setdefault(splits[at], at)
        held = [(at, key) for at, own in enumerate(keys) if splits[at] != "train" for key in own]
        holdout = Holdout(tuple(sorted({key for _, key in held if key}, key=len)))
        every = pl.DataFrame({"latin": list(firsts)})
        known = every.filter(holdout.copies(every))["latin"].to_list()  # Quick, but it does not say of what.
        for query, found in near_copies([key for _, key in held], known):
            at = held[query][0]
            for split, other in firsts[known[found]].items():
                if split != splits[at] and leaks[at] is None:
                    leaks[at] = f"its {side} side is also line {lines[other]:,} of {split}: {pairs[side][other]}"
    return pl.Series("leak", leaks, pl.String)


def _against_settings(pairs: pl.DataFrame, manifest: dict[str, Any]) -> pl.DataFrame:
    settings, unreviewed = manifest["settings"], pl.col("review") == ""
    # A decision on one clause keeps the other clauses of its pair, whatever their score.
    by_score = (pl.col("whole") == pl.col("id")) | (not manifest["inputs"].get("corrections"))
    return pairs.select(
        incomplete=pl.any_horizontal(pl.all().is_null(), pl.col("score", "guessed").is_nan()),
        under_threshold=unreviewed & by_score & (pl.col("score") < settings["align"]["min_score"] - _ROUNDING),
        over_max_guessed=unreviewed & (pl.col("guessed") > settings["pairs"]["max_guessed"] + _ROUNDING),
        splits_of_whole=pl.col("split").n_unique().over("whole"),
    )
