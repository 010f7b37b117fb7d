"""Settings for reading scans."""

import re
from dataclasses import dataclass
from typing import Literal

_PAGE_RANGE = re.compile(r"\s*([1-9][0-9]{0,8})\s*(?:([-–])\s*([1-9][0-9]{0,8})?\s*)?")


@dataclass(frozen=True)
class OcrSettings:
    """`text_layer`: take a PDF's own text where it measures better (`auto`), wherever there is some, or never.

    `pages` is such as `2-3,7,10-`, and empty for all.
    """

    text_layer: Literal["auto", "always", "never"] = "auto"
    pages: str = ""
    language: str = "tur"

    def __post_init__(self) -> None:
        if self.text_layer not in ("auto", "always", "never"):
            raise ValueError(f"text_layer must be auto, always or never, not {self.text_layer}")
        if not re.fullmatch(r"[\w/-]+", self.language):
            raise ValueError(f"language must name one Tesseract model, such as tur, not {self.language!r}")
        self.page_ranges()

    def page_ranges(self) -> list[tuple[int, int | None]]:
        """First and last page of each range; None stands for the end."""
        ranges = []
        for part in (self.pages or "1-").split(","):
            match = _PAGE_RANGE.fullmatch(part)
            if match is None or (match[3] and int(match[3]) < int(match[1])):
                raise ValueError(f"pages must be such as 2 or 2-3,7,10- and count from 1, not {self.pages!r}")
            first, dash, last = match.groups()
            ranges.append((int(first), int(last) if last else None if dash else int(first)))
        return ranges
