"""What a user may choose about the parallel corpus and the word vectors."""

from dataclasses import dataclass
from typing import Literal, get_args

VectorMethod = Literal["word2vec", "fasttext"]


@dataclass(frozen=True)
class SplitSettings:
    """`valid` and `test` are shares of the pairs, or numbers of pairs from 1 up. `block_size` is a mean, in pairs."""

    valid: float = 0.031
    test: float = 0.031
    by: Literal["sentence", "block", "document"] = "sentence"
    block_size: int = 20
    seed: int = 0

    def __post_init__(self) -> None:
        if not (self.valid >= 0 and self.test >= 0) or sum(size for size in (self.valid, self.test) if size < 1) >= 1:
            raise ValueError("valid and test must be numbers of pairs, or shares that leave some for train")
        if self.block_size < 1:
            raise ValueError("block_size must be at least 1")


@dataclass(frozen=True)
class PairSettings:
    """`max_guessed` is the largest share of guessed words that a pair may have. `cut` cuts train at clauses."""

    max_guessed: float = 1.0
    cut: bool = True

    def __post_init__(self) -> None:
        if not 0 <= self.max_guessed <= 1:
            raise ValueError("max_guessed must be a share from 0 to 1")


@dataclass(frozen=True)
class VectorSettings:
    """`min_count` applies to monolingual text: every word of train gets a vector. `epochs` 0 suits the corpus's size.

    `interleave` shuffles each train pair's two wordings into one sentence; without it they are merely mixed texts.
    """

    method: VectorMethod = "word2vec"
    size: int = 256
    window: int = 5
    epochs: int = 0
    min_count: int = 5
    interleave: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        if min(self.size, self.window, self.min_count) < 1 or min(self.epochs, self.seed) < 0:
            raise ValueError("size, window and min_count must be at least 1, and epochs and seed at least 0")
        if self.size > 4096 or self.seed >= 2**32:
            raise ValueError("size must be at most 4096, and seed under 2**32")
        if self.method not in get_args(VectorMethod):
            raise ValueError(f"method is {self.method!r}; it must be word2vec or fasttext")
