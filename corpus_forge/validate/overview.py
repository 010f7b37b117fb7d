"""The report's account of a corpus: its size, what became of the editions' text, and its plots."""

import math
from typing import Any, NamedTuple

import polars as pl

from corpus_forge.corpus.manifest import Manifest
from corpus_forge.text.tokens import count_letters
from corpus_forge.validate.charts import Chart, histogram, scatter

# Table 3.2 of Bakırcı (2019): tokens, distinct tokens, sentences and mean length.
_THESIS = {
    ("train", "old"): (364_493, 29_868, 29_670, 12.28),
    ("train", "modern"): (353_984, 31_481, 29_670, 11.93),
    ("valid", "old"): (3_767, 1_991, 305, 12.35),
    ("valid", "modern"): (3_674, 1_947, 305, 12.04),
    ("test", "old"): (3_753, 1_991, 312, 12.02),
    ("test", "modern"): (3_638, 1_888, 312, 11.66),
    ("mono", "latin"): (74_973_993, 1_339_187, 7_175_443, 10.44),
}
_FIGURES = ("tokens", "distinct", "sentences", "mean_length")
_STEPS = {
    "In sentences": ("read", "clean"),
    "Aligned": ("align",),
    "Over the threshold": ("threshold",),
    "In the corpus": ("review", "filter"),
}


class Step(NamedTuple):
    """The share of the whole that is left after a step, and how often it left something out for each reason."""

    name: str
    share: float
    reasons: list[tuple[str, int]]


class Funnel(NamedTuple):
    title: str
    counts: dict[str, int]
    unit: str
    steps: list[Step]


def beside_the_thesis(statistics: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        row | {"ours": [row[name] for name in _FIGURES], "thesis": _THESIS.get((row["split"], row["side"]))}
        for row in statistics
    ]


def edition_funnel(side: str, rejects: pl.DataFrame, manifest: Manifest) -> Funnel:
    """In letters, which stay the same however sentences are joined or cut."""
    counts, rejects = manifest["counts"][side], rejects.filter(side=side)
    parts = {name: rejects.filter(pl.col("stage").is_in(stages)) for name, stages in _STEPS.items()}
    lost = {name: count_letters(part["text"].str.join("").item()) for name, part in parts.items()}
    left = whole = counts["letters"] + lost["In sentences"]
    steps = [Step("Read", 1.0, [])]
    for name, part in parts.items():
        left -= lost[name]
        steps.append(Step(name, max(left, 0) / max(whole, 1), commonest(part, ["reason"]).rows()))
    sizes = {name: counts[name] for name in ("pages", "paragraphs", "sentences") if counts[name]}
    return Funnel(f"The {side} edition", sizes | {"pairs": manifest["counts"]["pairs"]}, "letters", steps)


def mono_funnel(mono: dict[str, Any]) -> Funnel:
    counts = mono["counts"]
    steps: list[Step] = []
    left = counts["read"]
    for name, stage in (
        ("In sentences", "clean"),
        ("Filtered", "filter"),
        ("Distinct", "duplicate"),
        ("In the corpus", "holdout"),
    ):
        reasons = [(row["reason"], row["count"]) for row in mono["rejects"] if row["stage"] == stage]
        left -= sum(count for _, count in reasons) if steps else 0
        steps.append(Step(name, left / max(counts["read"], 1), reasons))
    sizes = {"files": counts["files"], "sentences": counts["read"], "kept": counts["kept"]}
    return Funnel("The monolingual text", sizes, "sentences", steps)


def commonest(rows: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    return rows.group_by(by, maintain_order=True).len().sort("len", descending=True, maintain_order=True)


def plots(pairs: pl.DataFrame, rejects: pl.DataFrame | None) -> list[Chart]:
    """A corpus made elsewhere has no rejects, and no scores."""
    charts = []
    if rejects is not None:
        old, modern = (_positions(pairs, rejects, side) for side in ("old", "modern"))
        charts.append(
            scatter("Alignment path", ("place in the old edition", "place in the modern"), old, modern, 100, "%")
        )
        lowest = min(
            math.floor(5 * pairs.select(pl.col("score").fill_nan(0).fill_null(0).clip(0, 1).min()).item()) / 5, 0.8
        )
        charts.append(histogram("Alignment scores", "score", pairs["score"], lowest, 1))
    elif "likeness" in pairs.columns:
        charts.append(histogram("Likeness of the sides", "share of consonants in common", pairs["likeness"], 0, 1))
    sides = [side for side in ("ottoman", "old", "modern") if side in pairs.columns][-2:]
    lengths = pairs.select(pl.col(sides).str.count_matches(" ", literal=True) + 1)
    highest = 20 * math.ceil(lengths.select(pl.max_horizontal(sides).quantile(0.999)).item() / 20)
    labels = f"words in {sides[0]}", f"words in {sides[1]}"
    return [
        *charts,
        scatter(f"Lengths, capped at {highest} words", labels, lengths[sides[0]], lengths[sides[1]], highest),
    ]


def _positions(pairs: pl.DataFrame, rejects: pl.DataFrame, side: str) -> pl.Series:
    """How far into its edition each pair stands, in percent. Unpaired text counts, and so leaves a gap."""
    places = {name: pl.col(f"{side}_{name}") for name in ("source", "page", "line")}
    paired = pairs.select(**places, text=side).with_row_index()
    unpaired = rejects.filter(pl.col("stage").is_in(["align", "threshold"]), side=side).select(*places, "text")
    reading_order = (
        pl.col("source").str.to_lowercase().str.replace_all(r"\d+", "0000000000$0").str.replace_all(r"0*(\d{10})", "$1")
    )
    rows = pl.concat([paired, unpaired], how="diagonal").sort(reading_order, "page", "line", maintain_order=True)
    size = pl.col("text").str.len_chars().fill_null(0) + 1
    placed = rows.select("index", at=100 * (size.cum_sum() - size / 2) / size.sum())
    return placed.drop_nulls("index").sort("index")["at"]
