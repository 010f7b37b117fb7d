"""From a scan to level pages of dark type, of one size, on white paper."""

from typing import NamedTuple

import cv2
import numpy as np

from corpus_forge.ocr.ink import find_blots, x_height_of
from corpus_forge.ocr.pages import Pixels

X_HEIGHT = 20

_LIGHT_MAP_SIDE = 400
_LEAST_CONTRAST = 24
_MOST_SKEW = 15
_MOST_ENLARGED_PIXELS = 40_000_000
_FEWEST_LETTERS_TO_TURN = 25


class Leaf(NamedTuple):
    """One printed page. `to_scan` is the affine map from its pixels back to those of the scan."""

    pixels: Pixels
    to_scan: Pixels

    def upside_down(self) -> "Leaf":
        height, width = self.pixels.shape
        turn = np.array([[-1, 0, width], [0, -1, height], [0, 0, 1]])
        return Leaf(cv2.rotate(self.pixels, cv2.ROTATE_180), self.to_scan @ turn)


def prepare(scan: Pixels) -> list[Leaf]:
    """No leaf for a blank page, two for a spread. Lines run across, but may still be upside down."""
    grey = _even_light(scan)
    if grey is None:
        return []
    blots = find_blots(grey)
    x_height = x_height_of(blots)
    if not x_height:
        return []
    boxes = blots.boxes[blots.letters(x_height)]
    to_scan = np.eye(3)
    if _runs_downwards(boxes, x_height):
        to_scan = np.array([[0.0, 1, 0], [-1, 0, grey.shape[0]], [0, 0, 1]])
        grey = cv2.rotate(grey, cv2.ROTATE_90_CLOCKWISE)
        blots = find_blots(grey)
        x_height = x_height_of(blots) or x_height
        boxes = blots.boxes[blots.letters(x_height)]
    leaves = []
    for start, end in _halves(boxes, grey.shape, x_height):
        inside = boxes[(boxes[:, 0] >= start) & (boxes[:, 0] < end)]
        pixels, to_half = _level(grey[:, start:end], _skew(inside, x_height), x_height)
        leaves.append(Leaf(pixels, to_scan @ np.array([[1, 0, start], [0, 1, 0], [0, 0, 1]]) @ to_half))
    return leaves


def _even_light(scan: Pixels) -> Pixels | None:
    """Divide by the brightness of the paper, which also whitens wide black borders. None if there is no ink."""
    shrink = max(1, max(scan.shape) // _LIGHT_MAP_SIDE)
    if min(scan.shape) < 2 * shrink:
        return None
    small = cv2.resize(scan, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    if ((small.astype(np.float32) - cv2.medianBlur(small, 21)) ** 3).sum() > 0 and np.median(small) < 128:
        scan, small = 255 - scan, 255 - small  # A negative, as from microfilm.
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), (5, 5))
    grey = cv2.divide(scan, cv2.resize(np.maximum(paper, 1), scan.shape[::-1]), scale=255)
    grey[scan == 0] = 0
    smooth = cv2.blur(grey, (3, 3))
    threshold, _ = cv2.threshold(smooth, 0, 1, cv2.THRESH_OTSU)
    sample = smooth[::2, ::2]
    ink, blank = sample[sample <= threshold], sample[sample > threshold]
    if not len(ink) or not len(blank) or blank.mean() - ink.mean() < _LEAST_CONTRAST:
        return None
    black, white = np.percentile(ink, 5), np.median(blank[::7])
    return cv2.LUT(grey, np.interp(np.arange(256), [black, white], [0, 255]).astype(np.uint8))


def _skew(boxes: Pixels, x_height: float) -> float:
    """The angle in degrees at which the letters' feet line up best."""
    if len(boxes) < 8:
        return 0
    across, down = (boxes[:, 0] + boxes[:, 2]) / 2, boxes[:, 3]

    def sharpness(angle: float) -> float:
        levels = (down - across * np.tan(np.radians(angle))) / x_height * 8
        counts = np.convolve(np.bincount((levels - levels.min()).astype(int)), [1, 2, 3, 2, 1])
        return float((counts**2).sum())

    rough = max(sorted(np.arange(-_MOST_SKEW, _MOST_SKEW, 0.25), key=abs), key=sharpness)
    angle = max(rough + np.array(sorted(np.arange(-12, 13) / 50, key=abs)), key=sharpness)
    return float(angle)


def _runs_downwards(boxes: Pixels, x_height: float) -> bool:
    """A letter's nearest neighbour is in its own line."""
    if len(boxes) < _FEWEST_LETTERS_TO_TURN:
        return False
    centres = (boxes[:, :2] + boxes[:, 2:]).astype(np.float32) / 2
    sample = centres[:: 1 + len(centres) // 150]
    steps = np.abs(sample[:, None] - centres)
    nearest = steps[np.arange(len(sample)), np.argpartition(steps.sum(axis=2), 1, axis=1)[:, 1]]
    return bool((nearest[:, 1] > nearest[:, 0]).mean() > 0.65)


def _halves(boxes: Pixels, shape: tuple[int, ...], x_height: float) -> list[tuple[int, int]]:
    """A spread is wider than tall, with a fold near its middle that is wider than a gap between columns."""
    height, width = shape
    centres = np.sort((boxes[:, 0] + boxes[:, 2]) // 2)
    strays = 1 + len(centres) // 200  # The shadow of the fold leaves a few blots.
    if width > 1.1 * height and len(centres) > 2 * strays:
        starts, ends = centres[:-strays], centres[strays:]
        gaps = (ends - starts) * ((starts < 0.55 * width) & (ends > 0.45 * width))
        if gaps.max() > 8 * x_height:
            start, end = starts[gaps.argmax()], ends[gaps.argmax()]
            fold = int(np.clip(width // 2, start + 4 * x_height, end - 4 * x_height))
            return [(0, fold), (fold, width)]
    return [(0, width)]


def _level(grey: Pixels, angle: float, x_height: float) -> tuple[Pixels, Pixels]:
    """Turn and scale in one step, since each resampling blurs. Also gives the map back."""
    scale = min(X_HEIGHT / x_height, max(1, (_MOST_ENLARGED_PIXELS / grey.size) ** 0.5))
    if scale < 1:
        grey = cv2.GaussianBlur(grey, (0, 0), 0.5 / scale)
    height, width = grey.shape
    forward = cv2.getRotationMatrix2D((0, 0), angle, scale)
    corners = forward[:, :2] @ [[0, width, 0, width], [0, 0, height, height]]
    forward[:, 2] = -corners.min(axis=1)
    size = np.ceil(np.ptp(corners, axis=1)).astype(int).tolist()
    method = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    pixels = cv2.warpAffine(grey, forward, size, flags=method, borderValue=(255,))
    return pixels, np.linalg.inv(np.vstack([forward, [0, 0, 1]]))
