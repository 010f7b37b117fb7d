"""What a user may choose about alignment."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AlignSettings:
    """Pairs with a confidence under `min_score` are rejected.

    `glossaries` names a user's own old -> modern tables, which are laid over the shipped one. `remove_asides` takes
    out bracketed remarks and marks that one edition alone has. Pairs of more than `cut_above` words are cut into
    clauses of at least `shortest_clause` words.
    """

    min_score: float = 0.8
    glossaries: tuple[str, ...] = ()
    remove_asides: bool = True
    cut_above: int = 12
    shortest_clause: int = 4

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise ValueError(f"min_score is {self.min_score}; it must be between 0 and 1")
        for name in ("cut_above", "shortest_clause"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} is {getattr(self, name)}; it must be at least 1")
