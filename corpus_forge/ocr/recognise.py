"""One page's pixels -> the readings of each word. Nothing here depends on the lexicon, so the result can be cached."""

from typing import NamedTuple

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from corpus_forge.errors import InputError
from corpus_forge.ocr import lines, network, tesseract
from corpus_forge.ocr.agreement import agreement, guesses_by_word
from corpus_forge.ocr.pages import Page, PageError, Pixels, load_pixels
from corpus_forge.ocr.prepare import Leaf, prepare
from corpus_forge.ocr.readings import Readings, blends, cost_of, likeliest, word_spans
from corpus_forge.ocr.records import ARABIC, ARABIC_PAGE, BLANK, ILLEGIBLE, Box, Guess, ReadLine, ReadPage, ReadWord

_SHRINK = network.HEIGHT / lines.HEIGHT
_LATIN, _UPSIDE_DOWN, _ARABIC = range(len(network.SCRIPTS))
_LINES_TO_ORIENT = 6
# Tesseract reads the lines with a word whose best reading costs more than this, and the shortest lines.
_DOUBT = 0.05
_SHORT_LINE = 6
_MOST_READINGS = 16


class _Seen(NamedTuple):
    """A line as the network saw it."""

    line: lines.Line
    frames: network.Frames
    spans: list[tuple[int, int]]
    readings: list[Readings]

    @property
    def best(self) -> list[str]:
        return [min(readings, key=readings.__getitem__) for readings in self.readings]

    @property
    def costs(self) -> list[float]:
        return [min(readings.values()) for readings in self.readings]

    @property
    def is_arabic(self) -> bool:
        """An ornament may look so too, but is all of a piece."""
        blank = np.flatnonzero(np.pad(self.line.pixels.min(axis=0) > 128, 1, constant_values=True))
        return bool(self.frames.scripts[:, _ARABIC].mean() > 0.5 and np.diff(blank).max() < 0.3 * blank[-1])


def recognise(page: Page, language: str) -> str | PageError | InputError:
    """The packed page. An error is returned and not raised, so that it loses no other page."""
    try:
        cv2.setNumThreads(1)
        with threadpool_limits(1):
            return recognise_pixels(load_pixels(page), language).packed()
    except (PageError, InputError) as error:
        return type(error)(str(error))  # Without its traceback, which holds the pixels.
    except (cv2.error, MemoryError):
        return PageError("the image could not be processed")


def recognise_pixels(scan: Pixels, language: str) -> ReadPage:
    leaves = [(leaf, lines.find_lines(leaf.pixels)) for leaf in prepare(scan)]
    if not any(found for _, found in leaves):
        return ReadPage([], BLANK)
    if _is_upside_down([line for _, found in leaves for line in found]):
        turned = [leaf.upside_down() for leaf, _ in reversed(leaves)]
        leaves = [(leaf, lines.find_lines(leaf.pixels)) for leaf in turned]
    tesseract.require(language)
    seen = [[_see(line) for line in found] for _, found in leaves]
    asked = [line for leaf in seen for line in leaf if not line.is_arabic and (language != "tur" or _is_doubtful(line))]
    strips = [np.pad(line.line.pixels, ((2, 4), (0, 0)), constant_values=255) for line in asked]
    guesses = dict(zip(map(id, asked), tesseract.read_strips(strips, language), strict=True))
    read = [
        [_combine(line, guesses.get(id(line)), leaf) for line in found]
        for (leaf, _), found in zip(leaves, seen, strict=True)
    ]
    return _judge(read, [line for leaf in seen for line in leaf])


def _frames(line: lines.Line) -> network.Frames:
    size = round(line.pixels.shape[1] * _SHRINK), network.HEIGHT
    return network.read_frames(cv2.resize(line.pixels, size, interpolation=cv2.INTER_AREA))


def _is_upside_down(found: list[lines.Line]) -> bool:
    longest = sorted(found, key=lambda line: -len(line.track.letters))[:_LINES_TO_ORIENT]
    votes = np.concatenate([_frames(line).scripts for line in longest]).sum(axis=0)
    return bool(votes.argmax() == _UPSIDE_DOWN)


def _see(line: lines.Line) -> _Seen:
    frames = _frames(line)
    spans = word_spans(frames.letters)
    return _Seen(line, frames, spans, [likeliest(frames.letters[start:end]) for start, end in spans])


def _is_doubtful(seen: _Seen) -> bool:
    return bool(seen.spans) and (max(seen.costs) > _DOUBT or len("".join(seen.best)) < _SHORT_LINE)


def _combine(seen: _Seen, guesses: list[Guess] | None, leaf: Leaf) -> ReadLine:
    best = seen.best
    theirs = [Guess()] * len(best) if guesses is None else guesses_by_word(best, guesses)
    words = []
    for (start, end), readings, ours, guess in zip(seen.spans, seen.readings, best, theirs, strict=True):
        if guess.text:
            letters = seen.frames.letters[start:end]
            readings |= {text: cost_of(text, letters) for text in blends(ours, guess.text) - readings.keys()}
        kept = sorted((text != guess.text, round(cost, 2), text) for text, cost in readings.items())[:_MOST_READINGS]
        costs = [(text, cost) for _, cost, text in sorted(kept, key=lambda reading: reading[1:])]
        words.append(ReadWord(costs, guess.text, round(guess.confidence, 2), _box(seen.line, start, end, leaf)))
    left_out = ARABIC if seen.is_arabic else ILLEGIBLE if _is_illegible(seen, guesses) else ""
    return ReadLine(words, seen.line.opens_paragraph, left_out)


def _is_illegible(seen: _Seen, guesses: list[Guess] | None) -> bool:
    """In ornaments, pictures and dirt the two readers see different things, and neither is sure."""
    ours = " ".join(seen.best)
    letters = sum(map(str.isalnum, ours))
    if guesses is None or not letters:
        return not letters
    theirs = " ".join(guess.text for guess in guesses)
    theirs_is_sure = sum(len(guess.text) for guess in guesses if guess.confidence > 0.8) > max(letters / 2, 2)
    ours_is_sure = sum(seen.costs) < 0.04 * letters and (letters > 1 or any(map(str.isdigit, ours)))
    return not (theirs_is_sure or ours_is_sure or agreement(ours, theirs) >= 0.5)


def _box(line: lines.Line, start: int, end: int, leaf: Leaf) -> Box:
    """Around the ink between two frames, in the pixels of the scan."""
    first, last = (round(frame * network.FRAME_WIDTH / _SHRINK) for frame in (start, end))
    left, top, width, height = cv2.boundingRect((line.pixels[:, first:last] < 160).view(np.uint8))
    corners = line.track.on_leaf(first + left + np.array([0, width, 0, width]), top + np.array([0, 0, height, height]))
    across, down = leaf.to_scan[:2] @ np.vstack([*corners, np.ones(4)])
    return max(int(across.min()), 0), max(int(down.min()), 0), int(across.max()) + 1, int(down.max()) + 1


def _judge(leaves: list[list[ReadLine]], seen: list[_Seen]) -> ReadPage:
    arabic = [len(line.frames.scripts) for line in seen if line.is_arabic]
    if sum(arabic) > 0.8 * sum(len(line.frames.scripts) for line in seen):
        return ReadPage([], ARABIC_PAGE)
    read = [line for leaf in leaves for line in leaf]
    kept = sum(len(line.words) for line in read if not line.left_out)
    lost = sum(len(line.words) for line in read if line.left_out == ILLEGIBLE)
    problem = ""
    if not kept:
        problem = "the page has no legible text" if lost > 5 or arabic else BLANK
    elif arabic:
        problem = f"{len(arabic)} of its lines are in Arabic script and were left out"
    elif lost > max(kept / 4, 20):
        problem = "much of the page is illegible and was left out"
    return ReadPage(leaves, problem)
