"""What recognition finds on a page, and its compact form for the cache."""

import base64
import json
import zlib
from typing import NamedTuple

Box = tuple[int, int, int, int]

BLANK = "the page is blank or holds no type"
ARABIC_PAGE = "the page is in Arabic script, which is not read"
ARABIC = "Arabic script or ornament"
ILLEGIBLE = "illegible line or ornament"


class Guess(NamedTuple):
    """A word as Tesseract read it. `confidence` runs from 0 to 1."""

    text: str = ""
    confidence: float = 0


class ReadWord(NamedTuple):
    """`readings` are texts with their cost by the network, the best first. `guess` is Tesseract's, if it was asked."""

    readings: list[tuple[str, float]]
    guess: str
    guess_confidence: float
    box: Box


class ReadLine(NamedTuple):
    """`left_out` says why the line is not text."""

    words: list[ReadWord]
    opens_paragraph: bool
    left_out: str


class ReadPage(NamedTuple):
    """A spread has two leaves."""

    leaves: list[list[ReadLine]]
    problem: str = ""

    def packed(self) -> str:
        """A few kilobytes, so that a whole book can wait in memory."""
        return base64.b64encode(zlib.compress(json.dumps(self).encode())).decode()


def unpack(packed: str) -> ReadPage:
    leaves, *rest = json.loads(zlib.decompress(base64.b64decode(packed)))
    lines = [[ReadLine([ReadWord(*word) for word in words], *flags) for words, *flags in leaf] for leaf in leaves]
    return ReadPage(lines, *rest)


class Word(NamedTuple):
    """A word before cleanup; `seen` is the reading that the image alone favours. The box is in pixels of the scan."""

    text: str
    page: int
    line: int
    left: int
    top: int
    right: int
    bottom: int
    confidence: float
    seen: str
