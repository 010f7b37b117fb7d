"""Real text set as book pages and spoiled as scanners spoil it. The `tune` and `report` sets share no font or text."""

import random
import re
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.ocr_lines import font_file

FONTS = {
    "tune": ["Vollkorn-Regular.ttf", "STIX-Regular.otf", "DejaVuSerif.ttf", "cmunrm.ttf", "Lato-Regular.ttf"],
    "report": [
        "EBGaramond12-Regular.otf",
        "LinLibertine_R.otf",
        "NotoSerif-Regular.ttf",
        "CharisSIL-Regular.ttf",
        "LinBiolinum_R.otf",
    ],
}
# Each set takes its half of every book. Only the first marks î and û throughout.
BOOKS = ["nutuk/old.txt", "speeches/1920-04-24.old.txt", "speeches/1920-04-24.modern.txt"]
WEAR = {"light": 0.3, "medium": 0.65, "heavy": 1.0}

_SYLLABLE_END = re.compile(r"(?<=\w\w)(?=[bcçdfgğhjklmnprsştvyz][aeıioöuüâîû]\w)")
_DRAWN_DPI = 600


class Sheet(NamedTuple):
    image: Image.Image
    truth: str
    book: str
    font: str
    dpi: int
    wear: str


def sheets(shared: Path, name: str, count: int):
    for number in range(count):
        chance = random.Random(f"{name}{number}")
        book, font, wear = BOOKS[number % 3], FONTS[name][number % 5], list(WEAR)[number // 3 % 3]
        text = (shared / "data" / book).read_text("utf-8")
        half = len(text) // 2
        start = chance.randrange(half - 6000) + (half if name == "report" else 0)
        paragraphs = text[text.index(". ", start) + 2 :][:5000].split("\n")
        page, truth = set_page(paragraphs, font, chance.uniform(9.5, 11.5), 1 + (number % 4 == 3), number + 11)
        dpi = chance.choice([200, 300, 300, 400])
        yield Sheet(spoil(page, dpi, WEAR[wear], chance), truth, book, font, dpi, wear)


def set_page(paragraphs, font_name, points, columns, folio):
    """A justified page of 6 by 9 inches with its page number, and the text that went on it."""
    em = points * _DRAWN_DPI / 72
    font = ImageFont.truetype(font_file(font_name), em)
    page = Image.new("L", (6 * _DRAWN_DPI, 9 * _DRAWN_DPI), 255)
    draw, margin = ImageDraw.Draw(page), 0.6 * _DRAWN_DPI
    width = (page.width - 2 * margin - (columns - 1) * 1.5 * em) / columns
    levels = np.arange(margin + em, page.height - margin - em, 1.25 * em)
    places = [(margin + column * (width + 1.5 * em), level) for column in range(columns) for level in levels]
    truth = ""
    for (left, level), (words, indent, ending) in zip(places, _break_lines(paragraphs, font, width), strict=False):
        truth += " ".join(words) + ending
        words[-1] += "" if ending else "-"
        spare = width - indent - sum(map(font.getlength, words))
        space = font.getlength(" ") if ending == "\n" else min(spare / max(len(words) - 1, 1), 1.5 * em)
        left += indent
        for word in words:
            draw.text((left, level), word, 0, font, "ls")
            left += font.getlength(word) + space
    draw.text((page.width / 2, page.height - margin + em), str(folio), 0, font, "ms")
    return np.array(page), truth


def _break_lines(paragraphs, font, width):
    """Each line's words, its indent, and what follows it in the text: a space, a new line, or the rest of a word."""
    for paragraph in filter(str.strip, paragraphs):
        line, indent = [], 1.5 * font.size
        for word in paragraph.split():
            if line and font.getlength(" ".join([*line, word])) > width - indent:
                cuts = [match.start() for match in _SYLLABLE_END.finditer(word)]
                cut = max(
                    (at for at in cuts if font.getlength(" ".join([*line, word[:at]]) + "-") < width - indent),
                    default=0,
                )
                yield ([*line, word[:cut]], indent, "") if cut else (line, indent, " ")
                line, indent, word = [], 0, word[cut:]
            line.append(word)
        yield line, indent, "\n"


def spoil(page, dpi, wear, chance):
    """Skew, blur, specks, uneven light and noise; then JPEG, or one bit a pixel."""
    noise = np.random.default_rng(chance.randrange(2**32))
    height, width = page.shape
    for _ in range(int(1200 * wear**2)):
        cv2.circle(page, (chance.randrange(width), chance.randrange(height)), chance.choice([1, 2, 2, 3, 4, 5]), 0, -1)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(-2, 2) * wear, 1)
    page = cv2.GaussianBlur(cv2.warpAffine(page, turn, (width, height), borderValue=255), (0, 0), 0.8 + 2.2 * wear)
    grey = cv2.resize(page, None, fx=dpi / _DRAWN_DPI, fy=dpi / _DRAWN_DPI, interpolation=cv2.INTER_AREA).astype(
        np.float32
    )
    grey += noise.standard_normal(grey.shape, np.float32) * 18 * wear
    if chance.random() < 0.3:
        return Image.fromarray((grey > chance.uniform(145, 180)).astype(np.uint8) * 255)
    light = cv2.resize(noise.uniform(1 - 0.25 * wear, 1, (3, 2)).astype(np.float32), grey.shape[::-1])
    grey = np.clip((30 + 0.8 * grey) * light, 0, 255).astype(np.uint8)
    coded = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(85 - 50 * wear)])[1]
    return Image.fromarray(cv2.imdecode(coded, cv2.IMREAD_GRAYSCALE))
