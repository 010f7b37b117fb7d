"""Learning a table of confusions from pages that someone has corrected."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from corpus_forge.cleanup.clean import clean
from corpus_forge.cleanup.confusions import LONGEST_SIDE, Confusion
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser

_PUNCTUATION = '.,;:!?…"“”«»()[]—–-'
_LONGEST_STRETCH = 3
_LEAST_SHARED = 0.5
_MOST_WORDS = 300_000
# As though this many more had been read rightly, so that one slip in a rare letter is not taken for a rule.
_UNSEEN_CHANCES = 20


def learn_confusions(read: str, true: str, analyser: Analyser) -> list[Confusion]:
    """What OCR confused in `read`, judging by the true text of the same pages; the commonest first."""
    read_words, true_words = _words(read, analyser), _words(true, analyser)
    if max(len(read_words), len(true_words)) > _MOST_WORDS:
        raise InputError(f"more than {_MOST_WORDS:,} words to learn from; a few pages are enough")
    slips: Counter[tuple[str, str]] = Counter()
    shared = len(true_words)
    for read_span, true_span in _differences(read_words, true_words):
        seen, meant = read_words[read_span], true_words[true_span]
        shared -= len(meant)
        if seen and meant and max(len(seen), len(meant)) <= _LONGEST_STRETCH:
            slips.update(_slips(" ".join(seen), " ".join(meant)))
    if shared <= _LEAST_SHARED * len(true_words):
        raise InputError("half the corrected words are not in the OCR text; give the same pages, before and after")
    printed = " ".join(true_words)
    return [
        Confusion(seen, meant, max(round((printed.count(meant) + _UNSEEN_CHANCES) / count), 1))
        for (seen, meant), count in sorted(slips.items(), key=lambda slip: (-slip[1], slip[0]))
    ]


def _words(text: str, analyser: Analyser) -> list[str]:
    paragraphs = clean(text, analyser, CleanupSettings("off")).paragraphs
    chunks = (chunk for paragraph in paragraphs for chunk in paragraph.text.replace("’", "'").split())
    return [word for chunk in chunks if (word := chunk.strip(_PUNCTUATION))]


def _differences(read: Sequence[Hashable], true: Sequence[Hashable]) -> Iterator[tuple[slice, slice]]:
    for is_same, group in groupby(Levenshtein.opcodes(read, true), lambda block: block.tag == "equal"):
        if not is_same:
            blocks = list(group)
            yield slice(blocks[0].src_start, blocks[-1].src_end), slice(blocks[0].dest_start, blocks[-1].dest_end)


def _slips(read: str, true: str) -> Iterator[tuple[str, str]]:
    if Levenshtein.normalized_similarity(read, true) >= _LEAST_SHARED:
        for read_span, true_span in _differences(read, true):
            seen, meant = read[read_span], true[true_span]
            is_letters = " " not in seen and (meant.isalpha() or not meant)
            if {seen, meant} == {"", " "} or (is_letters and max(len(seen), len(meant)) <= LONGEST_SIDE):
                yield seen, meant
