"""The joined text under repair, which remembers the line that each of its characters came from."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpus_forge.cleanup.lines import Lines
from corpus_forge.text.records import Passage

# With spaces around it, a paragraph's end needs no special case in any pattern.
PARAGRAPH_END = " \n "

_LONGEST_CONTEXT = 60
_ADDRESS = re.compile(r"www\.|://|\w@\w+\.|\.(?:com|org|net|gov|edu)\b")


class Edit(NamedTuple):
    start: int
    end: int
    after: str
    reason: str


class Draft:
    def __init__(
        self, text: str, offsets: Sequence[int], indexes: Sequence[int], lines: Lines, was_wrapped: bool
    ) -> None:
        """The line numbered `indexes[n]` starts at `offsets[n]` of the text, which begins and ends a paragraph."""
        self.text = text
        self._offsets = np.array(offsets, np.int64)
        self._indexes = np.array(indexes, np.int64)
        self._lines = lines
        self.was_wrapped = was_wrapped

    def word_before(self, at: int) -> str:
        """Back to the last space."""
        return self.text[max(at - _LONGEST_CONTEXT, 0) : at].rpartition(" ")[2]

    def word_after(self, at: int) -> str:
        return self.text[at : at + _LONGEST_CONTEXT].partition(" ")[0]

    def is_in_address(self, at: int) -> bool:
        """A web or mail address follows no rule of spelling or spacing."""
        return bool(_ADDRESS.search(self.word_before(at) + self.word_after(at)))

    def line_starts(self) -> set[int]:
        return set(self._offsets.tolist())

    def apply(self, edits: Iterable[Edit]) -> None:
        """Each is logged with the whole words that it touches. Of two that overlap, the first is made."""
        text, done, made = self.text, 0, []
        pieces: list[str] = []
        for edit in sorted(edits):
            if edit.start >= done:
                pieces += text[done : edit.start], edit.after
                done = edit.end
                made.append(edit)
        if not made:
            return
        for (start, end, after, reason), index in zip(made, self._line_of([edit.start for edit in made]), strict=True):
            left, right = self.word_before(start), self.word_after(end)
            before = f"{left}{text[start:end]}{right}".replace("\r", "\n")
            self._lines.log(index, before, f"{left}{after}{right}", reason)
        starts, ends, lengths = np.array([(edit.start, edit.end, len(edit.after)) for edit in made]).T
        shifts = np.cumsum([0, *(lengths - ends + starts).tolist()])
        passed = np.searchsorted(starts, self._offsets)
        # A line that began inside an edit now begins at its end.
        self._offsets = np.maximum(self._offsets, np.append(0, ends)[passed]) + shifts[passed]
        self.text = "".join([*pieces, text[done:]])

    def passages(self, texts: Sequence[str], offsets: Sequence[int]) -> list[Passage]:
        place = self._lines.place
        return [Passage(text, *place(index)) for text, index in zip(texts, self._line_of(offsets), strict=True)]

    def paragraphs(self) -> list[Passage]:
        texts = self.text.split(PARAGRAPH_END)
        offsets = np.cumsum([len(text) + len(PARAGRAPH_END) for text in texts])
        return self.passages(texts[1:-1], offsets[:-2].tolist())

    def _line_of(self, offsets: Sequence[int]) -> list[int]:
        found: list[int] = self._indexes[np.searchsorted(self._offsets, offsets, "right") - 1].tolist()
        return found
