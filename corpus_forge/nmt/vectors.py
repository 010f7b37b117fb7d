"""The word vectors from `embed`, cut down to a model's vocabulary."""

import random
from collections.abc import Sequence
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.nmt.reading import tokens_of
from corpus_forge.store.atomic import write_atomically

_START_RANGE = 0.1


def vectors_file(folder: Path, side: str, size: int) -> Path:
    """OpenNMT would silently cut or pad vectors of another size."""
    path = folder / "vectors" / ("ottoman.txt" if side == "ottoman" else "latin.txt")
    if not path.is_file():
        raise InputError(
            f"{path}: missing, and the preset starts from word vectors; run corpus-forge embed {folder} --size {size}"
        )
    with path.open(encoding="utf-8") as file:
        if file.readline().split()[1:] != [str(size)]:
            raise InputError(
                f"{path}: the preset needs vectors of size {size}; run corpus-forge embed {folder} --size {size}"
            )
    return path


def write_vectors(path: Path, side: str, vocabulary: Sequence[str], output: Path) -> float:
    """Returns the share of the vocabulary that has a vector. The rest start at random, not at OpenNMT's zeros."""
    wanted, found = set(vocabulary), dict[str, str]()
    with path.open(encoding="utf-8") as file:
        size = int(file.readline().split()[1])
        for line in file:
            word, _, numbers = line.rstrip().partition(" ")
            if (token := " ".join(tokens_of(word, side))) in wanted:
                found.setdefault(token, numbers)
    chance = random.Random(0)

    def at_random() -> str:
        return " ".join(f"{chance.uniform(-_START_RANGE, _START_RANGE):.4f}" for _ in range(size))

    rows = (f"{token} {found.get(token) or at_random()}\n" for token in vocabulary)
    write_atomically(output, f"{len(vocabulary)} {size}\n{''.join(rows)}")
    return len(found) / len(vocabulary)
