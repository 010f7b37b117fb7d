"""What a user may choose about cleanup."""

from dataclasses import dataclass
from typing import Literal, get_args

Correction = Literal["auto", "on", "off"]


@dataclass(frozen=True)
class CleanupSettings:
    """`correction` is `auto` to correct words only where the text shows damage.

    `confusions` names a user's own tables, which are laid over the shipped one.
    """

    correction: Correction = "auto"
    confusions: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.correction not in get_args(Correction):
            raise ValueError(f"correction is {self.correction!r}; it must be auto, on or off")
