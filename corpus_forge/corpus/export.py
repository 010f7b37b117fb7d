"""A corpus in the formats of other tools: TMX, JSONL, a workbook, and a folder for Hugging Face `datasets`."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import polars as pl

from corpus_forge.corpus.export_card import HUB_SPLITS, data_card
from corpus_forge.corpus.manifest import SIDES, SPLITS, Manifest
from corpus_forge.corpus.mono.shards import read_shards, shard_paths
from corpus_forge.corpus.tables import read_output, write_table
from corpus_forge.errors import InputError
from corpus_forge.text.sheets import workbook
from corpus_forge.text.tmx import LANGUAGE_TAGS, Unit, tmx_lines

_PLACES = [f"{side}_{part}" for side in ("old", "modern") for part in ("source", "page", "line")]
_TEXT_WIDTH, _OTHER_WIDTH = 60, 17


@dataclass(frozen=True)
class Selection:
    """What to export. With `mono`, the monolingual sentences take the place of the pairs."""

    splits: Sequence[str] = SPLITS
    sides: Sequence[str] = SIDES
    mono: bool = False

    def __post_init__(self) -> None:
        for kind, chosen, known in (("split", self.splits, SPLITS), ("side", self.sides, SIDES)):
            if unknown := [name for name in chosen if name not in known]:
                raise InputError(f"unknown {kind} {unknown[0]}; use {', '.join(known)}")
        if len(set(self.sides)) != len(self.sides) or len(self.sides) < 2:
            raise InputError("name two or three different sides, such as old,modern")
        if self.mono and (tuple(self.splits), tuple(self.sides)) != (SPLITS, SIDES):
            raise InputError("the monolingual corpus has no splits or sides to choose from")


def write_file(folder: Path, format: str, selection: Selection, file: BinaryIO) -> int:
    """`format` is `jsonl`, `tmx` or `xlsx`. Returns the number of rows."""
    if selection.mono:
        if format != "jsonl":
            raise InputError(f"{folder}: a monolingual corpus is exported as jsonl or hf")
        return sum(_write_jsonl(shard, file) for shard in read_shards(folder))
    pairs = _pairs(folder, selection)
    if format == "jsonl":
        _write_jsonl(pairs, file)
    elif format == "tmx":
        languages = [LANGUAGE_TAGS[side] for side in selection.sides]
        file.writelines(f"{line}\n".encode() for line in tmx_lines(languages, _units(pairs, selection.sides)))
    else:
        widths = {name: _TEXT_WIDTH if name in SIDES else _OTHER_WIDTH for name in pairs.columns}
        file.write(workbook(widths, pairs.iter_rows()))
    return len(pairs)


def write_dataset(folder: Path, manifest: Manifest, validation: str, selection: Selection, out: Path) -> int:
    """Fills the empty folder `out`. `validation` is a line for the data card. Returns the number of rows."""
    files: dict[str, dict[str, str]] = {}
    pairs = pl.DataFrame() if selection.mono else _pairs(folder, selection)
    for split in SPLITS if len(pairs) else ():
        if len(rows := pairs.filter(split=split).drop("split")):  # `datasets` refuses an empty split.
            name = files.setdefault("parallel", {})[split] = f"parallel/{HUB_SPLITS[split]}.parquet"
            write_table(rows, out / name)
    for shard in shard_paths(folder):
        (out / "mono").mkdir(exist_ok=True)
        shutil.copyfile(shard, out / "mono" / shard.name)
        files["mono"] = {"train": "mono/part-*.parquet"}
    (out / "README.md").write_bytes(data_card(manifest, validation, files, pairs).encode())
    return len(pairs) + (manifest["mono"]["counts"]["kept"] if "mono" in files else 0)


def _pairs(folder: Path, selection: Selection) -> pl.DataFrame:
    """Each row says who wrote its Ottoman, so that the fact travels with it."""
    by = pl.when(pl.col("review").str.contains("ottoman")).then(pl.lit("review")).otherwise(pl.lit("machine"))
    about_ottoman = [by.alias("ottoman_by"), pl.col("guessed")] if "ottoman" in selection.sides else []
    pairs = read_output(folder).filter(pl.col("split").is_in(list(selection.splits)))
    if pairs.is_empty():
        raise InputError(f"{folder}: has no pairs in {' or '.join(selection.splits)}")
    return pairs.select("id", "split", *selection.sides, "score", *about_ottoman, "review", "whole", *_PLACES)


def _write_jsonl(rows: pl.DataFrame, file: BinaryIO) -> int:
    file.write(rows.write_ndjson().encode())
    return len(rows)


def _units(pairs: pl.DataFrame, sides: Sequence[str]) -> Iterator[Unit]:
    names = [name for name in ("split", "score", "ottoman_by", "guessed") if name in pairs.columns]
    for row in pairs.iter_rows(named=True):
        yield Unit([row[side] for side in sides], row["id"], {name.replace("_", "-"): row[name] for name in names})
