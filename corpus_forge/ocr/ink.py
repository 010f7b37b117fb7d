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


def commonest_height(heights: Pixels) -> float:
    """The x-height, given the heights of blots; 0 if none is large enough to be a letter."""
    heights = heights[(heights >= _SMALLEST_X_HEIGHT) & (heights <= _LARGEST_X_HEIGHT)]
    if not len(heights):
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
