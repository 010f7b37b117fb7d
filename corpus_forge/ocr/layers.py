"""A PDF's own text against OCR: which of them to take for a page."""

from typing import NamedTuple

from corpus_forge.cleanup.clean import clean
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.cleanup.word_model import word_model_for
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.pages import Layer
from corpus_forge.text.script import ARABIC_SCRIPT
from corpus_forge.text.tokens import WORD

# A layer with no scan under it is what the typesetter wrote, unless its font has no true letter codes.
_MOST_UNKNOWN_IF_TYPESET = 0.4
_MOST_UNKNOWN_OVER_SCAN = 0.01
_FEWEST_WORDS_OVER_SCAN = 50
_NAMES_IN_A_TITLE = 5
_LEAST_SHARE_OF_WORDS = 0.9


class Quality(NamedTuple):
    """Counts of words. Those that are `unknown` also count runs of signs that are no punctuation."""

    known: int
    unknown: int
    circumflexed: int


def measure(text: str, analyser: Analyser) -> Quality:
    """After the repairs that cleanup makes without guessing, so that a wrong code page is not held against a layer."""
    model = word_model_for(analyser)
    text = " ".join(paragraph.text for paragraph in clean(text, analyser, CleanupSettings("off")).paragraphs) or text
    words = [word for word in WORD.findall(text) if len(word) > 1]
    known = sum(map(model.knows, words))
    garbled = sum(not token.isprintable() or sum(map(_is_stray, token)) > 1 for token in text.split())
    return Quality(known, len(words) - known + garbled, sum("î" in word or "û" in word for word in words))


def _is_stray(character: str) -> bool:
    return character in "#$&+<=>@\\^_`{|}~\ufffd"


def is_arabic(layer: Layer) -> bool:
    return len(ARABIC_SCRIPT.findall(layer.text)) > 0.8 * sum(map(str.isalpha, layer.text))


def is_trusted(layer: Layer, analyser: Analyser) -> bool:
    """Whether the layer is so good that the page need not be read."""
    if not layer.text:
        return False
    known, unknown, _ = measure(layer.text, analyser)
    if layer.over_scan:
        return known >= _FEWEST_WORDS_OVER_SCAN and unknown <= _MOST_UNKNOWN_OVER_SCAN * (known + unknown)
    return _reads_as_turkish(known, unknown)


def is_usable(layer: Layer, analyser: Analyser) -> bool:
    """Whether it will do where Tesseract is missing."""
    known, unknown, _ = measure(layer.text, analyser)
    return known > 0 and _reads_as_turkish(known, unknown)


def _reads_as_turkish(known: int, unknown: int) -> bool:
    return unknown <= _MOST_UNKNOWN_IF_TYPESET * (known + unknown) + _NAMES_IN_A_TITLE


def beats(layer: Layer, read: str, analyser: Analyser) -> bool:
    """By faults: unknown words, and the î and û that OCR saw and the layer lacks. A layer must cover the page."""
    theirs, ours = measure(layer.text, analyser), measure(read, analyser)
    faults = theirs.unknown + max(ours.circumflexed - theirs.circumflexed, 0)
    covers = theirs.known > 0 and theirs.known >= _LEAST_SHARE_OF_WORDS * ours.known
    return covers and (faults <= ours.unknown or ours.known < _LEAST_SHARE_OF_WORDS * (theirs.known - faults))
