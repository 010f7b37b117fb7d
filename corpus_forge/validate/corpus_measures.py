"""The `corpus` table that rules are written on: one row of figures about the whole."""

import polars as pl

from corpus_forge.corpus.manifest import SPLITS, Manifest
from corpus_forge.ottoman.check import check
from corpus_forge.text.tokens import count_letters
from corpus_forge.validate.file_measures import Files, scan
from corpus_forge.validate.inputs import Lexicon

_SENTENCE_STAGES = ("align", "threshold", "review", "filter", "duplicate", "holdout")
"""The stages that reject whole sentences. What cleanup rejects was never counted as one."""


def measure_corpus(files: Files, manifest: Manifest, lexicon: Lexicon) -> pl.DataFrame:
    figures = _of_lexicon(lexicon)
    if files.pairs is not None:
        figures |= _of_pairs(files.pairs, files.scan("rejects"), manifest)
    if "mono" in manifest:
        figures |= _of_mono(files, manifest)
    return pl.DataFrame([figures])


def _of_lexicon(lexicon: Lexicon) -> dict[str, object]:
    own = check(lexicons=lexicon.lexicons, suffixes=lexicon.suffixes)
    shipped_errors = check()["errors"] if lexicon.lexicons or lexicon.suffixes else own["errors"]
    changes = (error for error in own["errors"] if error not in shipped_errors)
    respelled = dict.fromkeys(f"{error['latin']} is {error['ours']}, not {error['gold']}" for error in changes)
    return {
        "regression_accuracy": own["accuracy"],
        "respelled": "; ".join(respelled) or None,
        "other_lexicon": lexicon.difference,
    }


def _of_pairs(pairs: pl.DataFrame, rejects: pl.LazyFrame, manifest: Manifest) -> dict[str, object]:
    sizes = {split: int((pairs["split"] == split).sum()) for split in SPLITS}
    stated = {row["split"]: row["sentences"] for row in manifest["statistics"]}
    faults = [
        f"{split} has {size:,} pairs, and the manifest says {stated[split]:,}"
        for split, size in sizes.items()
        if size != stated[split]
    ]
    for side in ("old", "modern"):
        kept = pairs.filter(~pl.col("review").str.contains(side))[side]
        left_out = rejects.filter(pl.col("stage").is_in(_SENTENCE_STAGES), side=side).select("text").collect()["text"]
        found = count_letters(pl.concat([kept, left_out]).str.join("").item())
        if found != (read := manifest["counts"][side]["letters"]):
            faults.append(f"the {side} edition has {read:,} letters, and its pairs and rejects have {found:,}")
    empty = [split for split in ("valid", "test") if not sizes[split] and manifest["settings"]["split"][split]]
    return {
        "pairs": len(pairs),
        **sizes,
        "empty_splits": " and ".join(empty) or None,
        "unaccounted": "; ".join(faults) or None,
        "guessed_share": pairs.select(_guessed_share("old")).item(),
    }


def _of_mono(files: Files, manifest: Manifest) -> dict[str, object]:
    figures = [scan(shard).select(pl.len(), pl.col("guessed").sum()).collect().row(0) for shard in files.shards]
    rows, guessed = sum(rows for rows, _ in figures), sum(guessed for _, guessed in figures)
    stages = files.scan("rejects").filter(side="mono").group_by("stage").len().collect(engine="streaming")
    left_out = stages.filter(pl.col("stage").is_in(_SENTENCE_STAGES))["len"].sum()
    counts = manifest["mono"]["counts"]
    fault = (
        f"{counts['read']:,} were read and {counts['kept']:,} kept; the shards have {rows:,}, the rejects {left_out:,}"
    )
    is_balanced = rows == counts["kept"] and rows + left_out == counts["read"]
    return {
        "mono_sentences": rows,
        "mono_unaccounted": None if is_balanced else fault,
        "mono_guessed_share": guessed / max(rows, 1),
    }


def _guessed_share(side: str) -> pl.Expr:
    words = pl.col(side).str.count_matches(" ", literal=True) + 1
    return (pl.col("guessed") * words).sum() / words.sum().clip(1)
