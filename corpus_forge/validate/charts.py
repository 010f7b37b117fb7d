"""The geometry of the report's plots, which the page draws as SVG. Every pair is in each of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

WIDTH, HEIGHT = 300, 200

_BINS = 30


class Chart(NamedTuple):
    """`bars` and `dots` are SVG paths. A tick is a distance along its axis, and a label."""

    title: str
    x_label: str
    y_label: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    bars: str = ""
    dots: str = ""


def histogram(title: str, label: str, values: pl.Series, low: float, high: float) -> Chart:
    """Heights are logarithmic, as the few rows in the tails are the ones to look at."""
    counts, _ = np.histogram(values.drop_nulls().drop_nans().clip(low, high).to_numpy(), _BINS, (low, high))
    decades = len(str(counts.max()))
    step = WIDTH / _BINS

    def height(count: int) -> float:
        return round(HEIGHT * float(np.log10(count) + 0.25) / (decades + 0.25), 1)

    bars = [f"M{at * step:g} {HEIGHT}v-{height(n):g}h{step - 1:g}V{HEIGHT}z" for at, n in enumerate(counts) if n]
    y_ticks = [(height(10**power), f"{10**power:,}") for power in range(decades + 1)]
    return Chart(title, label, "pairs, log scale", _ticks(low, high, WIDTH), y_ticks, bars="".join(bars))


def scatter(title: str, labels: Sequence[str], x: pl.Series, y: pl.Series, highest: float, unit: str = "") -> Chart:
    """A dot for each point of the plot that a pair falls on."""
    points = np.unique(np.column_stack((_scaled(x, highest, WIDTH), HEIGHT - _scaled(y, highest, HEIGHT))), axis=0)
    dots = "".join(f"M{across} {down}h0" for across, down in points.tolist())
    return Chart(
        title, labels[0], labels[1], _ticks(0, highest, WIDTH, unit), _ticks(0, highest, HEIGHT, unit), dots=dots
    )


def _scaled(values: pl.Series, highest: float, size: int) -> NDArray[np.int64]:
    return np.asarray(np.rint(values.fill_null(0).to_numpy().clip(0, highest) * size / highest), np.int64)


def _ticks(low: float, high: float, size: int, unit: str = "") -> list[tuple[float, str]]:
    return [(size * part / 4, f"{low + (high - low) * part / 4:g}{unit}") for part in range(5)]
