"""What a user may choose about the parallel corpus."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SplitSettings:
    """`valid` and `test` are shares of the pairs, or numbers of pairs from 1 up. `block_size` is a mean, in pairs."""

    valid: float = 0.036
    test: float = 0.036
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
