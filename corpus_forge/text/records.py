"""The small records that flow between stages. Pages and lines count from 1; 0 means there is none."""

from typing import NamedTuple


class Passage(NamedTuple):
    """A line, paragraph or sentence, and where it starts in its source."""

    text: str
    source: str = ""
    page: int = 0
    line: int = 0

    def rejected(self, stage: str, reason: str) -> "Reject":
        return Reject(self.text, stage, reason, self.source, self.page, self.line)


class Reject(NamedTuple):
    """Text that a stage left out."""

    text: str
    stage: str
    reason: str
    source: str = ""
    page: int = 0
    line: int = 0


class Change(NamedTuple):
    """One edit that cleanup made."""

    before: str
    after: str
    reason: str
    source: str = ""
    page: int = 0
    line: int = 0


def place(source: str, page: int, line: int) -> str:
    """A place as messages name it: `book.pdf, page 3, line 12`."""
    parts = [source, f"page {page}" if page else "", f"line {line}" if line else ""]
    return ", ".join(filter(None, parts))
