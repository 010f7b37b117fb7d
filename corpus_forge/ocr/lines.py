"""The lines of a level page in reading order, each cut out straight, at one size, and free of its neighbours."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from corpus_forge.ocr.ink import find_blots, without_long_strokes
from corpus_forge.ocr.layout import Column, find_layout
from corpus_forge.ocr.pages import Pixels
from corpus_forge.ocr.prepare import X_HEIGHT

HEIGHT, BASELINE = 57, 2 * X_HEIGHT

_MARGIN = 0.5
_CAPITAL_HEIGHT = 1.42


class Track(NamedTuple):
    """Where a line runs on the leaf."""

    letters: Pixels
    baseline: Polynomial
    x_height: float
    left: float
    right: float
    level: float

    def on_leaf(self, across: Pixels, down: Pixels) -> tuple[Pixels, Pixels]:
        """Where pixels of the cut-out line came from."""
        scale = self.x_height / X_HEIGHT
        across = self.left - _MARGIN * self.x_height + across * scale
        return across, self.baseline(across) + (down - BASELINE) * scale


class Line(NamedTuple):
    pixels: Pixels
    track: Track
    opens_paragraph: bool


def find_lines(leaf: Pixels) -> tuple[list[Line], int]:
    """The lines, and how many blots of a letter's size lay in pictures or noise."""
    leaf, strokes = without_long_strokes(leaf, 6 * X_HEIGHT)
    blots = find_blots(leaf)
    layout = find_layout(blots, strokes)
    columns = [_tracks(column, layout.marks) for column in layout.columns]
    in_rows = sum(len(track.letters) for column in columns for track in column)
    columns = [[track for track in column if _stands_clear(track, leaf)] for column in columns]
    tracks = [track for column in columns for track in column]
    # 0 is for blots that every line may show: paper, marks, and letters that have run into those of another line.
    owners = np.concatenate([[0], -layout.rules.astype(int)])
    for number, track in enumerate(tracks, 1):
        owners[track.letters[:, 4] + 1] = number
    openings = [opens for column in columns for opens in _paragraph_openings(column)]
    lines = [
        Line(_cut(leaf, blots.labels, (owners != 0) & (owners != number), track), track, opens)
        for number, (track, opens) in enumerate(zip(tracks, openings, strict=True), 1)
    ]
    return lines, in_rows - sum(len(track.letters) for track in tracks)


def _tracks(column: Column, marks: Pixels) -> list[Track]:
    """Long rows are taken first; a short row that lies within one is made of accents, commas or broken letters."""
    marks = marks[(marks[:, 0] >= column.limits[0]) & (marks[:, 2] <= column.limits[1])]
    tracks: list[Track] = []
    for row in sorted(_rows(column.letters), key=len, reverse=True):
        across, down = (row[:, 0] + row[:, 2]).mean() / 2, np.median(row[:, 1] + row[:, 3]) / 2
        near = (at for at, track in enumerate(tracks) if abs(track.level - down) < 6 * track.x_height)
        depths = {at: (tracks[at].baseline(across) - down) / tracks[at].x_height for at in near}
        host = min(depths, key=lambda at: abs(depths[at] - 0.6), default=None)
        if host is None or not -0.5 < depths[host] < 1.9:
            tracks.append(_fit(row))
        elif 0.1 < depths[host] < 1 and np.median(row[:, 3] - row[:, 1]) < 2.2 * tracks[host].x_height:
            tracks[host] = _fit(np.concatenate([tracks[host].letters, row]))
        else:
            marks = np.concatenate([marks, row])
    return sorted((_with_marks(track, marks) for track in tracks), key=lambda track: track.level)


def _rows(letters: Pixels) -> list[Pixels]:
    """From left to right, each letter joins the row that is level with it just there, so a row may curve."""
    letters = letters[np.argsort(letters[:, 0], kind="stable")]
    rows: list[list[int]] = []
    middles, heights = np.zeros(len(letters)), np.zeros(len(letters))
    for at, (top, bottom) in enumerate(letters[:, [1, 3]].tolist()):
        middle, height = (top + bottom) / 2, bottom - top
        row = int(np.abs(middles[: max(len(rows), 1)] - middle).argmin())
        fits = abs(middles[row] - middle) < 0.55 * max(height, heights[row]) and 0.4 < heights[row] / height < 2.5
        if fits:
            rows[row].append(at)
            pull = max(1 / len(rows[row]), 0.2)
            middles[row] += pull * (middle - middles[row])
            heights[row] += pull * (height - heights[row])
        else:
            middles[len(rows)], heights[len(rows)] = middle, height
            rows.append([at])
    return [letters[row] for row in rows]


def _fit(letters: Pixels) -> Track:
    across, feet = (letters[:, 0] + letters[:, 2]) / 2, letters[:, 3]
    baseline = _baseline(across, feet, 0.1 * float(np.median(feet - letters[:, 1])))
    levels = baseline(across)
    x_height = _x_height(levels - letters[:, 1])
    alone = (levels - letters[:, 1] < 2.4 * x_height) & (feet - levels < x_height)
    left, right = letters[:, 0].min(), letters[:, 2].max()
    return Track(letters[alone] if alone.any() else letters, baseline, x_height, left, right, float(np.median(levels)))


def _baseline(across: Pixels, feet: Pixels, reach: float) -> Polynomial:
    """Level, sloping or bent: the simplest, unless clearly more letters stand on another."""
    best = Polynomial([np.percentile(feet, 40, method="lower")])
    most = (np.abs(feet - best(across)) <= reach).sum()
    for degree in (1, 3):
        if len(feet) < 8 * degree or most > 0.8 * len(feet):
            break
        standing, curve = np.ones(len(feet), bool), best
        for slack in (3, 1.5, 1, 1):
            if len(np.unique(across[standing])) > 2 * degree:
                curve = Polynomial.fit(across[standing], feet[standing], degree)
            below = feet - curve(across)
            standing = (below <= slack * reach) & (below >= -2 * slack * reach)
        if (count := (np.abs(below) <= reach).sum()) > 1.12 * most:
            best, most = curve, count
    return best


def _x_height(heights: Pixels) -> float:
    """That of the page, unless the line's letters show another."""
    heights = np.maximum(heights, 1)
    heights = heights[heights > 0.45 * np.percentile(heights, 75)]
    low, high = np.percentile(heights, [25, 85])
    if low > 0.88 * X_HEIGHT and (np.abs(heights / X_HEIGHT - 1) < 0.12).mean() > 0.1:
        return X_HEIGHT
    if high < 1.28 * low and low > 1.12 * X_HEIGHT:
        return float(low / _CAPITAL_HEIGHT)
    return max(float(low), X_HEIGHT / 2)


def _stands_clear(track: Track, leaf: Pixels) -> bool:
    """Type has paper above or below it. The rows that chance makes in a picture or in noise have not."""
    across = np.linspace(track.left, track.right - 1, 400)
    heights = np.array([[0.25, 0.5, 0.75], [1.6, 1.75, 1.9], [-0.3, -0.45, -0.6]])[:, :, None]
    down = np.clip(track.baseline(across) - heights * track.x_height, 0, len(leaf) - 1)
    within, above, below = (leaf[down.astype(int), across.astype(int)] < 128).mean(axis=(1, 2))
    return bool(within > above + below or within > 3 * min(above, below))


def _with_marks(track: Track, marks: Pixels) -> Track:
    """Lengthen a line over the dashes and punctuation at its ends."""
    size, left, right = track.x_height, track.left, track.right
    rise = track.baseline(np.clip(marks[:, 0], left, right)) - (marks[:, 1] + marks[:, 3]) / 2
    level = marks[(rise > -0.3 * size) & (rise < 1.7 * size)]
    reaches = [
        (start, end, size * (2.5 if end - start > 0.7 * size else 0.9)) for start, end in level[:, [0, 2]].tolist()
    ]
    for start, end, reach in sorted(reaches):
        right = max(right, end) if start - right < reach else right
    for start, end, reach in sorted(reaches, reverse=True):
        left = min(left, start) if left - end < reach else left
    return track._replace(left=left, right=right)


def _paragraph_openings(tracks: list[Track]) -> list[bool]:
    """A line opens a paragraph if it is indented, set apart, or follows one that stops well short."""
    if not tracks:
        return []
    lefts, rights = np.array([(track.left, track.right) for track in tracks]).T
    steps = [below.level - above.level for above, below in pairwise(tracks)]
    usual_step = min(np.percentile(steps, 40), 5 * X_HEIGHT) if steps else 0
    openings = []
    for at, track in enumerate(tracks):
        around = slice(max(at - 6, 0), at + 7)
        indented = track.left - np.percentile(lefts[around], 15) > 1.1 * X_HEIGHT
        if at == 0:
            openings.append(bool(indented or len(tracks) < 3))
            continue
        right_edge = np.percentile(rights[around], 80)
        is_full = right_edge - rights[at - 1] < X_HEIGHT
        # The lines of a quotation or of a hanging item are all indented alike.
        indented &= not is_full or abs(track.left - lefts[at - 1]) > 0.6 * X_HEIGHT
        stops_short = right_edge - rights[at - 1] > _first_word_width(track) + 4 * X_HEIGHT
        openings.append(bool(indented or stops_short or steps[at - 1] > 1.35 * usual_step))
    return openings


def _first_word_width(track: Track) -> float:
    letters = track.letters[np.argsort(track.letters[:, 0])]
    spaces = np.flatnonzero(letters[1:, 0] - letters[:-1, 2] > 0.55 * track.x_height)
    return float((letters[spaces[0], 2] if len(spaces) else track.right) - track.left)


def _cut(leaf: Pixels, labels: Pixels, foreign: Pixels, track: Track) -> Pixels:
    width = round(((track.right - track.left) / track.x_height + 2 * _MARGIN) * X_HEIGHT)
    across, down = track.on_leaf(np.arange(width), np.arange(HEIGHT)[:, None])
    maps = np.broadcast_to(across, down.shape).astype(np.float32), (down - 0.5).astype(np.float32)
    pixels = cv2.remap(leaf, *maps, cv2.INTER_CUBIC, borderValue=(255,))
    rows, columns = np.clip(maps[1] + 0.5, 0, len(leaf) - 1), np.clip(across + 0.5, 0, leaf.shape[1] - 1)
    shown = labels[rows.astype(int), columns.astype(int)]
    hidden = foreign[shown]
    # The grey rim of a hidden blot goes with it.
    pixels[(cv2.dilate(hidden.view(np.uint8), np.ones((5, 5), np.uint8)) > 0) & (hidden | (shown == 0))] = 255
    return np.asarray(pixels)
