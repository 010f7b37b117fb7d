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
_UPSIDE_DOWN, _ARABIC = map(network.SCRIPTS.index, ("upside down", "arabic"))
_LINES_TO_ORIENT = 6
# Tesseract reads the lines with a word whose best reading costs more than this, and the shortest lines.
_DOUBT = 0.035
_SHORT_LINE = 6
_MOST_READINGS = 16
_FEWEST_STRAYS = 200
_MOST_ORNAMENTS = 2
_NOT_LEGIBLE = "the page has no legible text"
_PARTLY_LEGIBLE = "much of the page is a picture or illegible, and was left out"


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
    def arabic(self) -> float:
        """From 0 to 1. An ornament or a smudge may look so too, but is all of a piece."""
        blank = np.flatnonzero(np.pad(self.line.pixels.min(axis=0) > 128, 1, constant_values=True))
        return float(self.frames.scripts[:, _ARABIC].mean()) if np.diff(blank).max() < 0.4 * blank[-1] else 0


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
    leaves = prepare(scan)
    found = [lines.find_lines(leaf.pixels) for leaf in leaves]
    if _is_upside_down([line for on_leaf, _ in found for line in on_leaf]):
        leaves = [leaf.upside_down() for leaf in reversed(leaves)]
        found = [lines.find_lines(leaf.pixels) for leaf in leaves]
    letters = sum(len(line.track.letters) for on_leaf, _ in found for line in on_leaf)
    is_murky = sum(strays for _, strays in found) > max(letters, _FEWEST_STRAYS)
    page = _read(leaves, [on_leaf for on_leaf, _ in found], language) if letters else ReadPage([], BLANK)
    if is_murky:
        has_text = any(not line.left_out for leaf in page.leaves for line in leaf)
        return page._replace(problem=_PARTLY_LEGIBLE if has_text else _NOT_LEGIBLE)
    return page


def _read(leaves: list[Leaf], found: list[list[lines.Line]], language: str) -> ReadPage:
    seen = [[_see(line) for line in on_leaf] for on_leaf in found]
    every = [line for on_leaf in seen for line in on_leaf]
    arabic = _arabic_lines(every)
    widths = {id(line): len(line.frames.scripts) for line in every}
    if sum(widths[line] for line in arabic) > 0.8 * sum(widths.values()):
        return ReadPage([], ARABIC_PAGE)
    tesseract.require(language)
    asked = [line for line in every if id(line) not in arabic and (language != "tur" or _is_doubtful(line))]
    strips = [np.pad(line.line.pixels, ((2, 4), (0, 0)), constant_values=255) for line in asked]
    guesses = dict(zip(map(id, asked), tesseract.read_strips(strips, language), strict=True))
    read = [
        [_combine(line, guesses.get(id(line)), leaf, id(line) in arabic) for line in on_leaf]
        for leaf, on_leaf in zip(leaves, seen, strict=True)
    ]
    return _judge(read)


def _arabic_lines(seen: list[_Seen]) -> set[int]:
    """On a page that has many, it takes less to be one."""
    shares = np.array([line.arabic for line in seen])
    least = 0.1 if (shares > 0.5).mean() > 0.3 else 0.5
    return {id(line) for line, share in zip(seen, shares, strict=True) if share > least and len(line.spans) > 0}


def _frames(line: lines.Line) -> network.Frames:
    size = round(line.pixels.shape[1] * _SHRINK), network.HEIGHT
    return network.read_frames(cv2.resize(line.pixels, size, interpolation=cv2.INTER_AREA))


def _is_upside_down(found: list[lines.Line]) -> bool:
    longest = sorted(found, key=lambda line: -len(line.track.letters))[:_LINES_TO_ORIENT]
    votes = sum((_frames(line).scripts.sum(axis=0) for line in longest), np.zeros(len(network.SCRIPTS)))
    return bool(votes.argmax() == _UPSIDE_DOWN)


def _see(line: lines.Line) -> _Seen:
    frames = _frames(line)
    spans = word_spans(frames.letters)
    return _Seen(line, frames, spans, [likeliest(frames.letters[start:end]) for start, end in spans])


def _is_doubtful(seen: _Seen) -> bool:
    return bool(seen.spans) and (max(seen.costs) > _DOUBT or len("".join(seen.best)) < _SHORT_LINE)


def _combine(seen: _Seen, guesses: list[Guess] | None, leaf: Leaf, is_arabic: bool) -> ReadLine:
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
    left_out = ARABIC if is_arabic else ILLEGIBLE if _is_illegible(seen, guesses) else ""
    return ReadLine(words, seen.line.opens_paragraph, left_out)


def _is_illegible(seen: _Seen, guesses: list[Guess] | None) -> bool:
    """In ornaments, pictures and dirt the two readers see different things, and neither is sure."""
    ours = " ".join(seen.best)
    letters = sum(letter.isalpha() or letter.isdecimal() for letter in ours)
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


def _judge(leaves: list[list[ReadLine]]) -> ReadPage:
    read = [line for leaf in leaves for line in leaf]
    kept, lost = (sum(len(line.words) for line in read if line.left_out == why) for why in ("", ILLEGIBLE))
    arabic = sum(line.left_out == ARABIC for line in read)
    if lost > max(5 * kept, 5):
        return ReadPage([], _NOT_LEGIBLE)
    if arabic > _MOST_ORNAMENTS:
        return ReadPage(leaves, f"lines in Arabic script were left out ({arabic} of {len(read)})")
    if lost > max(kept / 4, 20):
        return ReadPage(leaves, _PARTLY_LEGIBLE)
    return ReadPage(leaves, "" if kept else _NOT_LEGIBLE if arabic else BLANK)
