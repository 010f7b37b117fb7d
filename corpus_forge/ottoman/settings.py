from dataclasses import dataclass
from typing import Literal

Unknown = Literal["guess", "keep", "drop"]
Method = Literal["full", "thesis"]


@dataclass(frozen=True)
class OttomanSettings:
    """`unknown`: guess such a word, keep it in Latin letters, or drop its line. `plain_kaf` writes ك for گ and ڭ."""

    unknown: Unknown = "guess"
    method: Method = "full"
    plain_kaf: bool = False
