"""Aligned pairs -> the rows of the corpus: held to the threshold, split, cut and corrected."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from corpus_forge.align.editions import Pair
from corpus_forge.corpus.corrections import Correction, corrected
from corpus_forge.corpus.rows import Row, pair_ids
from corpus_forge.corpus.settings import SplitSettings
from corpus_forge.corpus.splits import draw_splits, with_copies
from corpus_forge.text.records import Passage


class LeftOut(NamedTuple):
    """A row, or the sides of it that are named, that is not in the corpus."""

    row: Row
    stage: str
    reason: str
    sides: tuple[str, ...] = ("old", "modern")


class Selection(NamedTuple):
    rows: list[Row]
    left_out: list[LeftOut]
    unused: list[Correction]


def select_rows(
    pairs: Sequence[Pair],
    pieces: Sequence[Sequence[Pair]],
    corrections: Sequence[Correction],
    min_score: float,
    settings: SplitSettings,
) -> Selection:
    """`pieces` has the clauses of each pair. They take its place in train, unless a correction names it whole."""
    pending = {correction.id: correction for correction in corrections}
    wholes, clauses = _named(pairs, pieces)
    left_out, kept = [], []
    for whole, cut in zip(wholes, clauses, strict=True):
        if whole.score < min_score and pending.keys().isdisjoint(row.id for row in (whole, *cut)):
            left_out.append(LeftOut(whole, "threshold", "low alignment score"))
        else:
            kept.append((whole, [whole] if whole.id in pending else cut))
    rows = []
    for (whole, cut), split in zip(kept, _splits(kept, pending, settings), strict=True):
        for row in cut if split == "train" else [whole._replace(split=split)]:
            correction = pending.pop(row.id, None)
            if correction is None:
                rows.append(row)
            elif correction.decision == "reject":
                left_out.append(LeftOut(row, "review", "rejected in review"))
            else:
                rows.append(corrected(row, correction))
                if replaced := tuple(side for side in ("old", "modern") if side in rows[-1].review.split()):
                    left_out.append(LeftOut(row, "review", "replaced in review", replaced))
    return Selection(rows, left_out, list(pending.values()))


def _named(pairs: Sequence[Pair], pieces: Sequence[Sequence[Pair]]) -> tuple[list[Row], list[list[Row]]]:
    """Whole pairs are numbered first, so that their ids do not depend on how others are cut."""
    every = [*pairs, *(piece for cut in pieces if len(cut) > 1 for piece in cut)]
    ids = pair_ids((pair.old.text, pair.modern.text) for pair in every)
    wholes = [
        Row(name, pair.old, pair.modern, pair.score, name)
        for pair, name in zip(pairs, islice(ids, len(pairs)), strict=True)
    ]
    return wholes, [
        [Row(next(ids), piece.old, piece.modern, piece.score, whole.id) for piece in cut] if len(cut) > 1 else [whole]
        for whole, cut in zip(wholes, pieces, strict=True)
    ]


def _splits(
    kept: Sequence[tuple[Row, list[Row]]], corrections: Mapping[str, Correction], settings: SplitSettings
) -> list[str]:
    splits = draw_splits([whole.old for whole, _ in kept], settings)
    for side in ("old", "modern"):
        texts = [list(_texts(whole, cut, side, corrections)) for whole, cut in kept]
        for at in with_copies([at for at, split in enumerate(splits) if split != "train"], texts):
            splits[at] = "train"
    return splits


def _texts(whole: Row, cut: Sequence[Row], side: str, corrections: Mapping[str, Correction]) -> Iterator[str]:
    for row in (whole, *cut):
        passage: Passage = getattr(row, side)
        yield corrections[row.id].texts.get(side, passage.text) if row.id in corrections else passage.text
