"""Renders the last chapters of the sample's old edition as a scan: python -m tools.render_sample"""

import textwrap
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from corpus_forge.text.files import shipped

PAGE = (1750, 2480)  # A5 at 300 dpi
LINES_A_PAGE = 26


def main():
    font = ImageFont.truetype("DejaVuSerif.ttf", 42)
    paragraphs = (Path(__file__).parent / "sample_pages.txt").read_text("utf-8").splitlines()
    lines = [line for paragraph in paragraphs for line in [*textwrap.wrap(paragraph, 60, initial_indent="    "), ""]]
    pages = []
    for number, first in enumerate(range(0, len(lines), LINES_A_PAGE), 5):
        page = Image.new("L", PAGE, 255)
        draw = ImageDraw.Draw(page)
        draw.multiline_text((170, 220), "\n".join(lines[first : first + LINES_A_PAGE]), 0, font, spacing=32)
        draw.text((PAGE[0] / 2, PAGE[1] - 220), str(number), 0, font, "mm")
        pages.append(page.rotate(0.6, Image.Resampling.BICUBIC, fillcolor=255).convert("1", dither=Image.Dither.NONE))
    scan = shipped("pipelines") / "sample" / "old" / "2.pdf"
    pages[0].save(scan, save_all=True, append_images=pages[1:], resolution=300, creationDate=None, modDate=None)


if __name__ == "__main__":
    main()
