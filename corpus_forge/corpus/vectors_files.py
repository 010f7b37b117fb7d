"""The files in DIR/vectors: two spaces in word2vec's text format, and the record of what they learned from."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from corpus_forge.corpus.holdout import read_holdout
from corpus_forge.corpus.mono.shards import SCRIPTS
from corpus_forge.errors import InputError
from corpus_forge.store.atomic import write_atomically
from corpus_forge.store.hashes import hash_file
from corpus_forge.text.script import ARABIC_SCRIPT, bare_letters
from corpus_forge.text.tokens import tokenize

FORMAT = 1

_FOLDER, _RECORD = "vectors", "vectors.json"
_FILES = [f"{script}.txt" for script in SCRIPTS]
_ROWS_AT_ONCE = 20_000


class Space:
    """Words, the commonest first, and a row of `vectors` for each."""

    def __init__(self, words: Sequence[str], vectors: NDArray[np.float32]) -> None:
        self.words, self.vectors = words, vectors
        self.rows = {word: row for row, word in enumerate(words)}

    @cached_property
    def _lengths(self) -> NDArray[np.float32]:
        squares: NDArray[np.float32] = np.einsum("ij,ij->i", self.vectors, self.vectors)
        return np.sqrt(squares).clip(1e-9)

    def nearest(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """Other words and their cosines, the nearest first."""
        row = self.rows[word]
        cosines = self.vectors @ self.vectors[row] / (self._lengths * self._lengths[row])
        best = np.argpartition(-cosines, min(count, len(cosines) - 1))[: count + 1]
        ranked = sorted(best[best != row].tolist(), key=lambda at: (-cosines[at], at))
        return [(self.words[at], round(float(cosines[at]), 4)) for at in ranked[:count]]

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            file.write(f"{len(self.words)} {self.vectors.shape[1]}\n".encode())
            for first in range(0, len(self.words), _ROWS_AT_ONCE):
                part = slice(first, first + _ROWS_AT_ONCE)
                rows = pl.from_numpy(self.vectors[part], orient="row").insert_column(
                    0, pl.Series("word", self.words[part])
                )
                file.write(
                    rows.write_csv(include_header=False, separator=" ", quote_style="never", float_precision=4).encode()
                )


def read_space(folder: Path | str, script: str = "latin") -> Space:
    path = Path(folder) / _FOLDER / f"{script}.txt"
    if not path.is_file():
        raise InputError(f"{path}: missing; run corpus-forge embed {folder}")
    try:
        with path.open("rb") as file:
            _, size = map(int, file.readline().split())
        schema = {"word": pl.String(), **{str(at): pl.Float32() for at in range(size)}}
        rows = pl.read_csv(
            path, has_header=False, separator=" ", quote_char=None, skip_rows=1, schema=schema, glob=False
        )
    except (ValueError, pl.exceptions.PolarsError) as error:
        raise InputError(f"{path}: not in word2vec's text format; move it and run corpus-forge embed") from error
    return Space(rows["word"].to_list(), rows.drop("word").to_numpy())


def nearest(folder: Path | str, words: Sequence[str] | str, count: int = 10) -> pl.DataFrame:
    """The neighbours of each word in the space of its script. Ottoman may be typed on any keyboard."""
    spaces: dict[str, Space] = {}
    rows = []
    for word in [words] if isinstance(words, str) else words:
        script = "ottoman" if ARABIC_SCRIPT.search(word) else "latin"
        if script not in spaces:
            spaces[script] = read_space(folder, script)
        space, token = spaces[script], " ".join(tokenize(word))
        if token not in space.rows and script == "ottoman":
            token = next((other for other in space.words if bare_letters(other) == bare_letters(word)), token)
        if token not in space.rows:
            raise InputError(f"{word}: has no vector in {Path(folder) / _FOLDER / script}.txt")
        rows += [(token, *neighbour) for neighbour in space.nearest(token, count)]
    return pl.DataFrame(rows, {"word": pl.String, "neighbour": pl.String, "cosine": pl.Float64}, orient="row")


def stored_record(folder: Path) -> dict[str, Any] | None:
    try:
        record = json.loads((folder / _FOLDER / _RECORD).read_bytes())
        if not {"format", "key", "holdout", "files"} <= set(record):
            return None
    except (FileNotFoundError, ValueError, TypeError):
        return None
    if record["format"] != FORMAT:
        raise InputError(f"{folder / _FOLDER / _RECORD}: has format {record['format']}; upgrade corpus-forge")
    return dict(record)


def check_replaceable(folder: Path) -> bool:
    """Raises InputError for a file that `embed` did not write. Tells whether all that it wrote are there."""
    record = stored_record(folder)
    present = [name for name in (*_FILES, _RECORD) if (folder / _FOLDER / name).exists()]
    for name in present:
        if record is None or (name != _RECORD and hash_file(folder / _FOLDER / name) != record["files"][name]):
            raise InputError(f"{folder / _FOLDER / name}: not as corpus-forge wrote it, so it is not replaced; move it")
    return len(present) > len(_FILES)


def check_vectors(folder: Path | str) -> None:
    """Raises InputError if valid or test have changed since `embed`, which may then have learned from them."""
    record = stored_record(Path(folder))
    if record and record["holdout"] != read_holdout(folder).digest:
        raise InputError(
            f"{folder}: valid or test changed after the vectors were trained; run corpus-forge embed {folder}"
        )


def publish(staging: Path, folder: Path, record: dict[str, Any]) -> dict[str, Any]:
    """In an order that never leaves a file beside a record that is not its own."""
    check_replaceable(folder)
    record = {"format": FORMAT, **record, "files": {name: hash_file(staging / name) for name in _FILES}}
    for name in _FILES:
        (folder / _FOLDER / name).unlink(missing_ok=True)
    write_atomically(folder / _FOLDER / _RECORD, json.dumps(record, ensure_ascii=False, indent=1) + "\n")
    for name in _FILES:
        (staging / name).replace(folder / _FOLDER / name)
    return record
