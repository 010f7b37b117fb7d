"""The columns of a level page in reading order, without its rules and borders."""

from typing import NamedTuple

import cv2
import numpy as np

from corpus_forge.ocr.ink import Blots
from corpus_forge.ocr.pages import Pixels
from corpus_forge.ocr.prepare import X_HEIGHT

_CELL = X_HEIGHT // 4
_NARROWEST_GUTTER = 1.25 * X_HEIGHT
_NARROWEST_COLUMN = 12 * X_HEIGHT


class Column(NamedTuple):
    """`letters` has a row for each letter: left, top, right, bottom, blot. No mark outside `limits` belongs to it."""

    letters: Pixels
    limits: tuple[int, int]


class Layout(NamedTuple):
    """`marks` are the boxes of dots, dashes and specks; `rules` says of each blot whether it is a rule or border."""

    columns: list[Column]
    marks: Pixels
    rules: Pixels


def find_layout(blots: Blots, strokes: Pixels) -> Layout:
    """`strokes` are the boxes of level rules that were taken off the page; no column runs through one."""
    boxes = np.column_stack([blots.boxes, np.arange(len(blots.left))])
    upright = _upright_rules(blots)
    letters = blots.letters(0.8 * X_HEIGHT) & ~upright
    letters &= (blots.width < 8 * X_HEIGHT) | (blots.area > 0.15 * blots.width * blots.height)
    level = (blots.width > 6 * X_HEIGHT) & ~letters
    rules = upright | level | ((blots.height > 3 * X_HEIGHT) & ~letters)
    letters[letters] = _in_company(boxes[letters])
    across = np.concatenate([strokes, blots.boxes[level & (blots.height < 1.5 * X_HEIGHT)]])
    columns = _columns(
        Column(boxes[letters], (0, blots.labels.shape[1])), across, boxes[upright & (blots.height > 2 * X_HEIGHT)]
    )
    return Layout(columns, boxes[~letters & ~rules], rules)


def _upright_rules(blots: Blots) -> Pixels:
    """Long thin blots, and the slivers in line with them into which a worn rule breaks."""
    thin = (blots.height > 2.2 * X_HEIGHT) & (blots.height > 7 * blots.width)
    slivers = (blots.width < 0.35 * X_HEIGHT) & (blots.height > 2 * blots.width)
    found = np.zeros_like(thin)
    middles, rights, bottoms = blots.left + blots.width / 2, blots.left + blots.width, blots.top + blots.height
    for left, top, right, bottom in blots.boxes[thin]:
        height = bottom - top
        near = (
            (rights > left - height / 3) & (blots.left < right + height / 3) & (np.abs(bottoms - bottom) < height / 8)
        )
        if (near & ~thin & (blots.height > 0.6 * height) & (blots.height < 1.5 * height)).any():
            continue  # An l in a title.
        in_line = (middles > left - 3) & (middles < right + 3) & (thin | slivers)
        found |= in_line & (bottoms > top - 2 * X_HEIGHT) & (blots.top < bottom + 2 * X_HEIGHT)
    return np.asarray(found)


def _in_company(boxes: Pixels) -> Pixels:
    """A blot with no letter beside it is dirt, unless it is tall enough for a page number."""
    if not len(boxes):
        return np.zeros(0, bool)
    cells = boxes[:, :4] // _CELL
    covered = _covered(cells, (cells[:, 3].max() + 1, cells[:, 2].max() + 1))
    beside = cv2.boxFilter(covered, cv2.CV_32F, (25, 1), normalize=False, borderType=cv2.BORDER_CONSTANT)
    neighbours = beside[(cells[:, 1] + cells[:, 3]) // 2, (cells[:, 0] + cells[:, 2]) // 2]
    return np.asarray((neighbours > cells[:, 2] - cells[:, 0] + 1) | (boxes[:, 3] - boxes[:, 1] > 0.85 * X_HEIGHT))


def _covered(cells: Pixels, shape: tuple[int, ...]) -> Pixels:
    grid = np.zeros(shape, np.uint8)
    for left, top, right, bottom in cells[:, :4].tolist():
        grid[top : bottom + 1, left : right + 1] = 1
    return grid


def _bands(boxes: Pixels, gap: float) -> list[Pixels]:
    """The boxes from top to bottom, parted wherever more than `gap` is blank right across."""
    boxes = boxes[np.argsort(boxes[:, 1], kind="stable")]
    return np.split(boxes, np.flatnonzero(boxes[1:, 1] - np.maximum.accumulate(boxes[:-1, 3]) > gap) + 1)


def _columns(region: Column, across: Pixels, upright: Pixels) -> list[Column]:
    """Above the tallest gutter, left of it, right of it, below it; and so again within each part."""
    boxes, (start, end) = region
    if not len(boxes):
        return []
    for middle, top, bottom in _gutters(boxes, across):
        beside = _beside(boxes, middle, top, bottom)
        left, right = beside[beside[:, 0] < middle], beside[beside[:, 0] >= middle]
        if _are_columns(left, right, upright):
            middle = int(left[:, 2].max() + right[:, 0].min()) // 2
            others = boxes[~np.isin(boxes[:, 4], beside[:, 4])]
            higher = others[:, 1] < beside[:, 1].mean()
            parts = [
                Column(others[higher], (start, end)),
                Column(left, (start, middle)),
                Column(right, (middle, end)),
                Column(others[~higher], (start, end)),
            ]
            return [column for part in parts for column in _columns(part, across, upright)]
    return [region]


def _gutters(boxes: Pixels, rules: Pixels) -> list[tuple[int, int, int]]:
    """Middle, top and bottom of the blank upright strips between text, those with the most text beside them first."""
    cells = boxes // _CELL
    shape = cells[:, 3].max() + 2, cells[:, 2].max() + 2
    covered = _covered(cells, shape)
    strip = np.ones((1, round(_NARROWEST_GUTTER / _CELL) - 2), np.uint8)
    blocked = cv2.dilate(np.maximum(covered, _covered(rules // _CELL, shape)), strip)
    reach = np.ones((1, 6 * X_HEIGHT // _CELL), np.uint8)
    to_right = cv2.dilate(covered, reach, anchor=(0, 0)).cumsum(axis=0)
    found = []
    inset = _NARROWEST_COLUMN // _CELL
    for column in range(cells[:, 0].min() + inset, shape[1] - inset):
        edges = np.flatnonzero(np.diff(blocked[:, column], prepend=1, append=1)).reshape(-1, 2)
        for top, bottom in edges[edges[:, 1] - edges[:, 0] > 5 * X_HEIGHT / _CELL].tolist():
            if text := int(to_right[bottom - 1, column] - to_right[top, column]):
                found.append((-text, column * _CELL + _CELL // 2, top * _CELL, bottom * _CELL))
    return [gutter[1:] for gutter in sorted(found)[:60]]


def _beside(boxes: Pixels, middle: int, top: int, bottom: int) -> Pixels:
    """The letters along a gutter, less a first or last line that is set off or reaches into it: a head or a folio."""
    cores = _cores(boxes)
    cores = cores[(cores[:, 1] >= top) & (cores[:, 3] <= bottom)]
    lines = _bands(cores, 0)
    for end in (0, -1):
        if len(lines) < 3:
            break
        line, rest = lines[end], np.concatenate(lines[1:] if end == 0 else lines[:-1])
        gap = max(rest[:, 1].min() - line[:, 3].max(), line[:, 1].min() - rest[:, 3].max())
        inner = np.concatenate(lines[1:-1])
        start = inner[inner[:, 0] < middle, 2].max(initial=middle - 3 * X_HEIGHT)
        stop = inner[inner[:, 0] >= middle, 0].min(initial=middle + 3 * X_HEIGHT)
        # Only the right half of the gutter tells: on the left, a ragged line may reach in.
        reaches = line[:, 2] > max((start + stop) / 2, stop - 1.5 * X_HEIGHT)
        intrudes = (reaches & (line[:, 0] < stop - 0.4 * X_HEIGHT)).any()
        if line[:, 3].max() - line[:, 1].min() < 2 * X_HEIGHT and (intrudes or gap > 2.8 * X_HEIGHT):
            lines.pop(end)
    return np.asarray(boxes[np.isin(boxes[:, 4], np.concatenate(lines)[:, 4])])


def _are_columns(left: Pixels, right: Pixels, upright: Pixels) -> bool:
    """Both sides are wide, and the lines on the right start together: spaces that happen to line up are neither."""
    if not len(left) or not len(right) or min(np.ptp(left[:, 0]), np.ptp(right[:, 0])) < _NARROWEST_COLUMN:
        return False
    starts = np.array([line[:, 0].min() for line in _bands(_cores(right), 0)])
    flush = int((np.abs(starts - np.percentile(starts, 20, method="lower")) < X_HEIGHT / 2).sum())
    start, end = left[:, 2].max(), right[:, 0].min()
    level = (upright[:, 1] < right[:, 3].max()) & (upright[:, 3] > right[:, 1].min())
    ruled = (level & (upright[:, 0] >= start) & (upright[:, 2] <= end)).any()
    return bool(ruled or flush >= 8 or (flush >= 3 and end - start > 2.2 * X_HEIGHT))


def _cores(boxes: Pixels) -> Pixels:
    """The middle of each box, which does not reach into the next line as tall letters do."""
    inset = (boxes[:, 3] - boxes[:, 1]) // 3
    return np.asarray(boxes + inset[:, None] * [0, 1, 0, -1, 0])
