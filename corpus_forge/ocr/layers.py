"""A PDF's own text against OCR: which of them to take for a page."""

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from corpus_forge.cleanup.clean import clean
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.cleanup.word_model import word_model_for
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.pages import Layer
from corpus_forge.text.characters import fold
from corpus_forge.text.script import ARABIC_SCRIPT
from corpus_forge.text.tokens import WORD

# A layer with no scan under it is what the typesetter wrote, unless its font has no true letter codes.
_MOST_UNKNOWN_IF_TYPESET = 0.4
_NAMES_IN_A_TITLE = 5


class Quality(NamedTuple):
    """`known` words are folded and in order. `unknown` also counts runs of signs that are no punctuation."""

    known: list[str]
    unknown: int
    circumflexes: int


def measure(text: str, analyser: Analyser) -> Quality:
    """After the repairs that cleanup makes without guessing, so that a wrong code page is not held against a layer."""
    model = word_model_for(analyser)
    text = " ".join(paragraph.text for paragraph in clean(text, analyser, CleanupSettings("off")).paragraphs) or text
    words = [word for word in WORD.findall(text) if len(word) > 1]
    known = [fold(word) for word in words if model.knows(word)]
    garbled = sum(not token.isprintable() or sum(map(_is_stray, token)) > 1 for token in text.split())
    return Quality(known, len(words) - len(known) + garbled, sum(map(text.count, "âîû")))


def _is_stray(character: str) -> bool:
    return character in "#$&+<=>@\\^_`{|}~\ufffd"


def is_arabic(layer: Layer) -> bool:
    return len(ARABIC_SCRIPT.findall(layer.text)) > 0.8 * sum(map(str.isalpha, layer.text))


def is_trusted(layer: Layer, analyser: Analyser) -> bool:
    """Whether the page need not be read. A layer over a scan came from OCR, and may be in the wrong order too."""
    return not layer.over_scan and _reads_as_turkish(*measure(layer.text, analyser)[:2])


def is_usable(layer: Layer, analyser: Analyser) -> bool:
    """Whether it will do where Tesseract is missing."""
    known, unknown, _ = measure(layer.text, analyser)
    return bool(known) and _reads_as_turkish(known, unknown)


def _reads_as_turkish(known: list[str], unknown: int) -> bool:
    return unknown <= _MOST_UNKNOWN_IF_TYPESET * (len(known) + unknown) + _NAMES_IN_A_TITLE


def beats(layer: Layer, read: str, analyser: Analyser) -> bool:
    """A layer's faults are its unknown words, and the known words, circumflexes and order that only OCR has."""
    theirs, ours = measure(layer.text, analyser), measure(read, analyser)
    shared = (Counter(theirs.known) & Counter(ours.known)).total()
    out_of_order = shared - LCSseq.similarity(theirs.known, ours.known)
    their_faults = theirs.unknown + len(ours.known) - shared + out_of_order
    our_faults = ours.unknown + len(theirs.known) - shared
    return bool(theirs.known) and their_faults + max(ours.circumflexes - theirs.circumflexes, 0) <= our_faults
