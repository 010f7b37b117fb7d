"""Blots: the connected pieces of ink on a page. Sizes everywhere are in x-heights of the page's main type."""

from typing import NamedTuple

import cv2
import numpy as np

from corpus_forge.ocr.pages import Pixels

_SMALLEST_X_HEIGHT = 6
_LARGEST_X_HEIGHT = 200


class Blots(NamedTuple):
    """`labels` numbers each pixel's blot from 1; the other arrays hold a value for each blot."""

    labels: Pixels
    left: Pixels
    top: Pixels
    width: Pixels
    height: Pixels
    area: Pixels

    @property
    def boxes(self) -> Pixels:
        return np.stack([self.left, self.top, self.left + self.width, self.top + self.height], axis=1)

    def letters(self, x_height: float) -> Pixels:
        """Which blots have the size of a letter or of a few that touch."""
        tall_enough = self.height > 0.7 * x_height
        return np.asarray(tall_enough & (self.height < 8 * x_height) & (self.width < 14 * self.height))


def find_blots(grey: Pixels) -> Blots:
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    return Blots(labels, *stats[1:].T)


def without_long_strokes(grey: Pixels, length: int) -> tuple[Pixels, Pixels]:
    """The page without its underlines and level rules, and their boxes. The letters that cross them stay."""
    ink = (grey < 160).view(np.uint8)
    strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    if not strokes.any():
        return grey, np.zeros((0, 4), int)
    crossing = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((length // 12, 1), np.uint8))
    boxes = find_blots(255 - 255 * strokes).boxes
    return np.where(cv2.dilate(strokes, np.ones((3, 3), np.uint8)) > crossing, np.uint8(255), grey), boxes


def _side_by_side(boxes: Pixels) -> Pixels:
    """Which boxes stand next to another on one level, as letters do and specks do not."""
    order = np.lexsort((boxes[:, 0], boxes[:, 3] // 4))
    first, second = boxes[order[:-1]], boxes[order[1:]]
    size = np.minimum(first[:, 3] - first[:, 1], second[:, 3] - second[:, 1])
    paired = (np.abs(first[:, 3] - second[:, 3]) < 4) & (np.abs(second[:, 0] - first[:, 2]) < size)
    found = np.zeros(len(boxes), bool)
    found[order[:-1][paired]] = found[order[1:][paired]] = True
    return found


def x_height_of(blots: Blots) -> float:
    """The commonest height of the letters, whichever way the lines run; 0 if there are none."""
    boxes = blots.boxes[(blots.height >= _SMALLEST_X_HEIGHT) & (blots.height <= _LARGEST_X_HEIGHT)]
    heights = (boxes[:, 3] - boxes[:, 1])[_side_by_side(boxes) | _side_by_side(boxes[:, [1, 0, 3, 2]])]
    if len(heights) <= len(boxes) / 20 and len(heights) < 30:
        return 0
    sizes = np.arange(heights.max() + 1)
    near = np.abs(sizes[:, None] - sizes) <= np.maximum(1, 0.07 * sizes[:, None])
    counts = near @ np.bincount(heights)
    # Weighing by size keeps specks and dots from winning, but may favour tall letters over the short ones.
    peak = int((counts * sizes).argmax())
    shorter = counts * ((sizes > 0.58 * peak) & (sizes < 0.82 * peak))
    if shorter.max() > 0.4 * counts[peak]:
        peak = int(shorter.argmax())
    return float(heights[near[peak][heights]].mean())
