"""The `files` table that rules are written on: hashes, schemas, and text files against their Parquet."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path

import polars as pl

from corpus_forge.corpus.manifest import MANIFEST, SIDES, SPLITS, Manifest
from corpus_forge.corpus.mono.shards import SCRIPTS, SHARD
from corpus_forge.corpus.tables import CHANGES, DOUBTFUL, PAIRS, REJECTS

_SCHEMAS = {
    "pairs.parquet": PAIRS,
    "rejects.parquet": REJECTS,
    "changes.parquet": CHANGES,
    "doubtful.parquet": DOUBTFUL,
}
_COLUMNS = dict.fromkeys(("source", "tampered", "schema_fault", "text_fault"), pl.String)


class Files:
    """The files of an output folder, given their hashes. Only the tables that have their schema are offered."""

    def __init__(self, folder: Path, manifest: Manifest, hashes: Mapping[str, str]) -> None:
        self.folder = folder
        listed = manifest["outputs"]
        self._tampered = {
            name: _tampered(digest, listed.get(name)) for name, digest in hashes.items() if name != MANIFEST
        }
        self._tampered |= {name: "is not in the manifest" for name in _required(manifest) if name not in listed}
        self._schema_faults = {
            name: _schema_fault(folder / name, schema, thorough=bool(self._tampered[name]))
            for name in listed
            if hashes[name] and (schema := SHARD if _is_shard(name) else _SCHEMAS.get(name))
        }
        self._sound = [name for name, fault in self._schema_faults.items() if fault is None]
        self.shards = [folder / name for name in self._sound if _is_shard(name)]
        self.pairs = self.scan("pairs").collect() if self.has("pairs") else None

    def has(self, table: str) -> bool:
        return f"{table}.parquet" in self._sound

    def scan(self, table: str) -> pl.LazyFrame:
        name = f"{table}.parquet"
        return scan(self.folder / name) if self.has(table) else pl.LazyFrame(schema=_SCHEMAS[name])

    def measured(self) -> pl.DataFrame:
        texts = {
            name: _text_fault(self.folder / name, lines) for name, lines in self._texts() if name in self._tampered
        }
        rows = [(name, fault, self._schema_faults.get(name), texts.get(name)) for name, fault in self._tampered.items()]
        return pl.DataFrame(rows, _COLUMNS, orient="row")

    def _texts(self) -> Iterator[tuple[str, Iterable[pl.Series]]]:
        if self.pairs is not None:
            for split in SPLITS:
                for side in SIDES:
                    yield f"parallel/{split}.{side}", [self.pairs.filter(split=split)[side]]
        for script in SCRIPTS:
            yield f"mono/{script}.txt", (scan(shard).select(script).collect()[script] for shard in self.shards)


def scan(path: Path | list[Path]) -> pl.LazyFrame:
    """Brackets and equals signs in a path are only characters."""
    return pl.scan_parquet(path, glob=False, hive_partitioning=False)


def _is_shard(name: str) -> bool:
    return name.startswith("mono/part-")


def _required(manifest: Manifest) -> list[str]:
    texts = [f"parallel/{split}.{side}" for split in SPLITS for side in SIDES]
    return ["rejects.parquet", *(["pairs.parquet", *texts] if "statistics" in manifest else [])]


def _tampered(digest: str, listed: str | None) -> str | None:
    if digest == listed:
        return None
    return "is missing" if not digest else "has changed since it was written" if listed else "is not in the manifest"


def _schema_fault(path: Path, expected: pl.Schema, thorough: bool) -> str | None:
    try:
        found = scan(path).collect_schema()
        if thorough:
            scan(path).select(pl.all().hash().max()).collect(engine="streaming")
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        return "cannot be read as Parquet"
    for name, kind in expected.items():
        if found.get(name) != kind:
            return f"has {name} as {found[name]}, not {kind}" if name in found else f"lacks the column {name}"
    return next((f"has the unknown column {name}" for name in found if name not in expected), None)


def _text_fault(path: Path, parts: Iterable[pl.Series]) -> str | None:
    if not path.is_file():
        return None
    lines = 0
    with path.open("rb") as file:
        for part in parts:
            expected = (part.fill_null("") + "\n").str.join("").item().encode()
            if (found := file.read(len(expected))) != expected:
                compared = zip_longest(found.splitlines(True), expected.splitlines(True))
                at, (line, _) = next((at, both) for at, both in enumerate(compared, lines + 1) if both[0] != both[1])
                return f"{'differs from' if line else 'ends before'} the Parquet table at line {at:,}"
            lines += len(part)
        return f"goes on after line {lines:,}, where the Parquet table ends" if file.read(1) else None
