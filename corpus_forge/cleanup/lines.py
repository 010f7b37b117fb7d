"""A text as numbered lines, with the record of what was changed in them or taken out."""

from bisect import bisect_right
from itertools import accumulate

from corpus_forge.text.records import Change, Reject

STAGE = "clean"


class Lines:
    """A line that is taken out becomes None, so that the others keep their numbers."""

    def __init__(self, text: str, source: str) -> None:
        pages = [page.split("\n") for page in text.split("\f")]
        self.texts: list[str | None] = [line for page in pages for line in page]
        self.page_starts = [0, *accumulate(map(len, pages[:-1]))]
        self.has_pages = len(pages) > 1
        self.source = source
        self.changes: list[Change] = []
        self.rejects: list[Reject] = []

    def place(self, index: int) -> tuple[str, int, int]:
        """Source, page, and line within the page."""
        if not self.has_pages:
            return self.source, 0, index + 1
        page = bisect_right(self.page_starts, index)
        return self.source, page, index - self.page_starts[page - 1] + 1

    def filled(self, start: int, end: int) -> dict[int, str]:
        """The lines of a range that hold something, trimmed, by their index."""
        numbered = enumerate(self.texts[start:end], start)
        return {index: trimmed for index, text in numbered if text and (trimmed := text.strip())}

    def log(self, index: int, before: str, after: str, reason: str) -> None:
        self.changes.append(Change(before, after, reason, *self.place(index)))

    def take_out(self, index: int, reason: str) -> None:
        text = self.texts[index] or ""
        self.rejects.append(Reject(" ".join(text.split()), STAGE, reason, *self.place(index)))
        self.texts[index] = None
