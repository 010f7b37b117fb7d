"""The second reader: a small convolutional network that gives each letter's probability along a line.

Unlike Tesseract's `tur` it knows î and û, and it tells a line that is upside down or in Arabic script.
`python -m benchmarks.ocr_train` makes its weights from rendered lines.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from corpus_forge.ocr.pages import Pixels

WEIGHTS = Path(__file__).with_name("network.npz")
# The first class is CTC's blank: no new character at this frame.
ALPHABET = (
    "\0 abcçdefgğhıijklmnoöpqrsştuüvwxyzâîûéèêôäABCÇDEFGĞHIİJKLMNOÖPQRSŞTUÜVWXYZÂÎÛ"
    "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹.,:;!?'\"“”«»()[]-—/*%&§+="
)
SCRIPTS = ("latin", "upside down", "arabic")
HEIGHT, BASELINE, X_HEIGHT = 40, 28, 14
FRAME_WIDTH = 4


class Layer(NamedTuple):
    """Pairs are (down, across). A layer that keeps the shape of its input is added to that input."""

    channels: int
    size: tuple[int, int]
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (0, 0)
    dilation: int = 1


LAYERS = (
    Layer(24, (5, 5), (2, 2), (2, 2)),
    Layer(48, (3, 3), (2, 2), (1, 1)),
    Layer(64, (3, 3), (2, 1), (1, 1)),
    Layer(128, (5, 3), padding=(0, 1)),
    *(Layer(128, (1, 3), padding=(0, dilation), dilation=dilation) for dilation in (1, 2, 4, 1)),
)


class Frames(NamedTuple):
    """Probabilities, a row for each four pixels of the line: over `ALPHABET` and over `SCRIPTS`."""

    letters: Pixels
    scripts: Pixels


def read_frames(line: Pixels) -> Frames:
    """`line` is dark type on white, `HEIGHT` pixels high."""
    *convolutions, (weights, bias) = _weights()
    features = (1 - line.astype(np.float32) / 255)[:, :, None]
    for layer, (kernel, shift) in zip(LAYERS, convolutions, strict=True):
        found = np.maximum(_convolve(features, layer, kernel) + shift, 0)
        features = found + features if found.shape == features.shape else found
    scores = features[0] @ weights + bias
    return Frames(_softmax(scores[:, : len(ALPHABET)]), _softmax(scores[:, len(ALPHABET) :]))


def _convolve(features: Pixels, layer: Layer, kernel: Pixels) -> Pixels:
    (down, across), (height, width) = layer.padding, layer.size
    padded = np.pad(features, ((down, down), (across, across), (0, 0)))
    windows = sliding_window_view(padded, (height, (width - 1) * layer.dilation + 1, features.shape[2]))
    windows = windows[:: layer.stride[0], :: layer.stride[1], 0, :, :: layer.dilation]
    return np.asarray(windows.reshape(-1, len(kernel)) @ kernel).reshape(*windows.shape[:2], -1)


def _softmax(scores: Pixels) -> Pixels:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


@cache
def _weights() -> list[tuple[Pixels, Pixels]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
