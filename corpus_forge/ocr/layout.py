"""Blocks of text on a level page, in reading order, without rules, borders or specks."""

from typing import NamedTuple

import cv2
import numpy as np

from corpus_forge.ocr.ink import Blots, commonest_height, find_blots
from corpus_forge.ocr.pages import Pixels
from corpus_forge.ocr.prepare import X_HEIGHT

_CELL = X_HEIGHT // 4
_NARROWEST_GUTTER = 1.25 * X_HEIGHT
_NARROWEST_COLUMN = 12 * X_HEIGHT
_BLOCK_GAP = 3 * X_HEIGHT
_MARGIN = X_HEIGHT
_SMALLEST_DOT = 7


class Block(NamedTuple):
    """`left` and `top` place the pixels on the leaf; `column` is the left and right edge of the text around it."""

    pixels: Pixels
    left: int
    top: int
    x_height: float
    column: tuple[int, int]


def find_blocks(leaf: Pixels) -> list[Block]:
    blots = find_blots(leaf)
    letters, marks = _text_blots(blots)
    if not letters.any():
        return []
    rules = blots.boxes[(blots.width > 8 * X_HEIGHT) & (blots.height < 1.5 * X_HEIGHT) & ~letters]
    text = blots.mask(letters | marks)
    # The grey rim of a letter stays; that of a speck goes with it.
    rim = np.ones((5, 5), np.uint8)
    clean = np.where(cv2.dilate(text, rim) > blots.mask(~(letters | marks)), leaf, np.uint8(255))
    columns = _columns(blots.boxes[letters], rules)
    return [_cut(clean, boxes, column, columns) for column in columns for boxes in _bands(column, _BLOCK_GAP)]


def _text_blots(blots: Blots) -> tuple[Pixels, Pixels]:
    """Which blots are letters, and which are dots, accents, dashes and broken-off pieces near them."""
    thin = (blots.height > 2.5 * X_HEIGHT) & (blots.height > 7 * blots.width)
    letters = blots.letters(X_HEIGHT * 0.8) & ~thin
    cells = blots.boxes // _CELL
    row, column = (cells[:, 1] + cells[:, 3]) // 2, (cells[:, 0] + cells[:, 2]) // 2
    covered = _covered(cells[letters], (blots.labels.shape[0] // _CELL + 1, blots.labels.shape[1] // _CELL + 1))
    # A sliver with no letter beside it is a piece of a rule or border.
    beside = cv2.boxFilter(covered, cv2.CV_32F, (25, 1), normalize=False)[row, column]
    letters &= (beside > cells[:, 2] - cells[:, 0] + 1) | (blots.width > 0.45 * X_HEIGHT)
    covered = _covered(cells[letters], covered.shape)
    near = cv2.dilate(covered, np.ones((5, 5), np.uint8)) | cv2.dilate(covered, np.ones((1, 19), np.uint8))
    small = (blots.height < X_HEIGHT) & (blots.width < 4 * X_HEIGHT) & (blots.area >= _SMALLEST_DOT)
    return letters, small & ~letters & (near[row, column] > 0)


def _covered(cells: Pixels, shape: tuple[int, ...]) -> Pixels:
    grid = np.zeros(shape, np.uint8)
    for left, top, right, bottom in cells.tolist():
        grid[top : bottom + 1, left : right + 1] = 1
    return grid


def _bands(boxes: Pixels, gap: float) -> list[Pixels]:
    """The boxes from top to bottom, parted wherever more than `gap` is blank right across."""
    boxes = boxes[np.argsort(boxes[:, 1], kind="stable")]
    return np.split(boxes, np.flatnonzero(boxes[1:, 1] - np.maximum.accumulate(boxes[:-1, 3]) > gap) + 1)


def _columns(boxes: Pixels, rules: Pixels) -> list[Pixels]:
    """The letters of each column in reading order: above the tallest gutter, left of it, right of it, below it."""
    if not len(boxes):
        return []
    for middle, top, bottom in _gutters(boxes, rules):
        beside = boxes[(boxes[:, 1] >= top) & (boxes[:, 1] < bottom)]
        if not len(beside):
            continue
        beside = _without_head_and_foot(beside)
        left, right = beside[beside[:, 0] < middle], beside[beside[:, 0] >= middle]
        if _are_columns(left, right):
            above, below = boxes[boxes[:, 1] < beside[:, 1].min()], boxes[boxes[:, 1] > beside[:, 1].max()]
            return [column for part in (above, left, right, below) for column in _columns(part, rules)]
    return [boxes]


def _gutters(boxes: Pixels, rules: Pixels) -> list[tuple[int, int, int]]:
    """Middle, top and bottom of the blank upright strips between text, those with the most text beside them first."""
    cells = boxes // _CELL
    shape = cells[:, 3].max() + 2, cells[:, 2].max() + 2
    covered = _covered(cells, shape)
    strip = np.ones((1, round(_NARROWEST_GUTTER / _CELL) - 1), np.uint8)
    blocked = cv2.dilate(covered | _covered(rules // _CELL, shape), strip)
    reach = np.ones((1, 6 * X_HEIGHT // _CELL), np.uint8)
    to_right = cv2.dilate(covered, reach, anchor=(0, 0)).cumsum(axis=0)
    found = []
    inset = _NARROWEST_COLUMN // _CELL
    for column in range(cells[:, 0].min() + inset, shape[1] - inset):
        edges = np.flatnonzero(np.diff(blocked[:, column], prepend=1, append=1)).reshape(-1, 2)
        for top, bottom in edges[edges[:, 1] - edges[:, 0] > 5 * X_HEIGHT / _CELL].tolist():
            if text := int(to_right[bottom - 1, column] - to_right[top, column]):
                found.append((-text, column * _CELL + _CELL // 2, top * _CELL, bottom * _CELL))
    return [gutter[1:] for gutter in sorted(found)[:200]]


def _without_head_and_foot(boxes: Pixels) -> Pixels:
    """A lone line set off above or below columns is a running head or a page number, and belongs to neither."""
    bands = _bands(boxes, 2 * X_HEIGHT)
    for end in (0, -1):
        if len(bands) > 1 and bands[end][:, 3].max() - bands[end][:, 1].min() < 2.5 * X_HEIGHT:
            bands.pop(end)
    return np.concatenate(bands)


def _are_columns(left: Pixels, right: Pixels) -> bool:
    """Both sides are wide, and the lines on the right start together: spaces that happen to line up are neither."""
    if not len(left) or not len(right) or min(np.ptp(left[:, 0]), np.ptp(right[:, 0])) < _NARROWEST_COLUMN:
        return False
    starts = np.array([line[:, 0].min() for line in _bands(_cores(right), 0)])
    flush = int((starts < np.percentile(starts, 20) + X_HEIGHT / 2).sum())
    gutter = right[:, 0].min() - left[:, 2].max()
    return bool(flush >= 4 or (len(starts) >= 2 and gutter > 2.5 * X_HEIGHT))


def _cores(boxes: Pixels) -> Pixels:
    """The middle of each box, which does not reach into the next line as tall letters do."""
    inset = (boxes[:, 3] - boxes[:, 1]) // 3
    return np.asarray(boxes + inset[:, None] * [0, 1, 0, -1])


def _cut(leaf: Pixels, boxes: Pixels, column: Pixels, columns: list[Pixels]) -> Block:
    """The block with a margin for its dashes and accents that stops short of other columns."""
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    start, end, high, low = left - 3 * _MARGIN, right + 3 * _MARGIN, top - _MARGIN * 3 // 4, bottom + _MARGIN // 2
    others = np.concatenate([boxes[:0], *(other for other in columns if other is not column)])
    level = others[(others[:, 3] > top) & (others[:, 1] < bottom)]
    start = max(start, 0, (level[level[:, 2] <= left, 2].max(initial=-(10**6)) + left) // 2)
    end = min(end, (level[level[:, 0] >= right, 0].min(initial=10**6) + right) // 2)
    across = others[(others[:, 2] > left) & (others[:, 0] < right)]
    high = max(high, 0, across[across[:, 3] <= top, 3].max(initial=0))
    low = min(low, across[across[:, 1] >= bottom, 1].min(initial=low))
    pixels = np.pad(leaf[high:low, start:end], _MARGIN, constant_values=255)
    x_height = commonest_height(boxes[:, 3] - boxes[:, 1])
    edges = int(column[:, 0].min()), int(column[:, 2].max())
    return Block(pixels, int(start) - _MARGIN, int(high) - _MARGIN, x_height, edges)
