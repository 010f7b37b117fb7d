"""The third side of each row, the last filters, and the files of the three corpora."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from corpus_forge.corpus.manifest import SIDES, SPLITS
from corpus_forge.corpus.rows import Row
from corpus_forge.corpus.selection import LeftOut
from corpus_forge.corpus.settings import PairSettings
from corpus_forge.corpus.tables import PAIRS, table, write_table
from corpus_forge.ottoman.ottomanizer import Line
from corpus_forge.text.script import ARABIC_SCRIPT
from corpus_forge.text.tokens import LETTER

_HAS_LETTER = re.compile(LETTER)
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069\ufffd]")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\u0600-\u06ff]")


def with_ottoman(
    rows: Sequence[Row], lines: Sequence[Line], settings: PairSettings, keeps_latin: bool
) -> tuple[pl.DataFrame, list[LeftOut]]:
    """`lines` has the Ottoman spelling of each row's old side, which a correction overrules."""
    kept, left_out = [], []
    for row, spelled in zip(rows, lines, strict=True):
        line = Line(row.ottoman, 0.0) if row.ottoman else spelled
        if reason := _fault(row, line, settings, keeps_latin):
            as_read = tuple(side for side in ("old", "modern") if side not in row.review.split())
            left_out.append(LeftOut(row, "filter", reason, as_read))
        else:
            texts = row.old.text, row.modern.text, line.text
            scores = round(row.score, 4), round(line.guessed, 4)
            kept.append((row.id, row.split, *texts, *scores, row.whole, row.review, *row.old[1:], *row.modern[1:]))
    return table(kept, PAIRS), left_out


def reject_rows(left_out: Sequence[LeftOut]) -> Iterator[tuple[object, ...]]:
    for row, stage, reason, sides in left_out:
        for side in sides:
            yield side, *getattr(row, side).rejected(stage, reason), row.id, round(row.score, 4)


def write_parallel(pairs: pl.DataFrame, folder: Path) -> None:
    write_table(pairs, folder / "pairs.parquet")
    (folder / "parallel").mkdir()
    for split in SPLITS:
        for side in SIDES:
            lines = pairs.filter(split=split)[side]
            (folder / "parallel" / f"{split}.{side}").write_bytes("".join(f"{line}\n" for line in lines).encode())


def _fault(row: Row, line: Line, settings: PairSettings, keeps_latin: bool) -> str | None:
    both = f"{row.old.text} {row.modern.text}"
    if not line.text:
        return "unknown word"
    if not all(_HAS_LETTER.search(text) for text in (row.old.text, row.modern.text, line.text)):
        return "no words"
    if _NOT_TEXT.search(both):
        return "broken characters"
    if ARABIC_SCRIPT.search(both) or (not keeps_latin and _OTHER_SCRIPT.search(line.text)):
        return "another script"
    if line.guessed > settings.max_guessed and not row.review:
        return "too many guessed words"
    return None
