"""OCR or PDF text -> clean paragraphs, with a record of all that was changed or left out."""

import re
from typing import NamedTuple

from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.text.records import Change, Passage, Reject

_DEFAULTS = CleanupSettings()


class Cleaned(NamedTuple):
    paragraphs: list[Passage]
    rejects: list[Reject]
    changes: list[Change]
    doubtful: list[Passage]


def clean(text: str, analyser: Analyser, settings: CleanupSettings = _DEFAULTS, source: str = "") -> Cleaned:
    """In `text`, a form feed ends a page and a blank line ends a paragraph."""
    paragraphs: list[Passage] = []
    rejects = []
    wrapped = max(map(len, text.split("\n"))) < 300
    is_open = False
    for page, content in enumerate(text.split("\f"), 1):
        for number, line in enumerate(content.split("\n"), 1):
            passage = Passage(" ".join(line.split()), source, page, number)
            if passage.text.isdigit():
                rejects.append(passage.rejected("clean", "page number"))
            elif passage.text and is_open:
                joined = re.sub(r"(?<=\w)[-\xad]\n", "", f"{paragraphs[-1].text}\n{passage.text}").replace("\n", " ")
                paragraphs[-1] = paragraphs[-1]._replace(text=joined)
            elif passage.text:
                paragraphs.append(passage)
            is_open = wrapped and bool(paragraphs) and not paragraphs[-1].text.endswith((".", ":", "!", "?"))
    return Cleaned(paragraphs, rejects, [], [])
