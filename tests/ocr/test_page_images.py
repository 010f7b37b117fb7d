import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps


def turned(angle):
    return lambda page: page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def specked(page):
    pixels = np.array(page)
    pixels[np.random.default_rng(0).random(pixels.shape) < 0.003] = 0
    return Image.fromarray(pixels)


def shaded(page):
    return Image.fromarray((np.array(page) * np.linspace(0.35, 1, page.width)).astype(np.uint8))


def curled(page):
    down, across = np.indices((page.height, page.width), np.float32)
    return Image.fromarray(
        cv2.remap(np.array(page), across, down + 40 * (across / page.width) ** 3, 1, borderValue=255)
    )


def underlined(page):
    ImageDraw.Draw(page).line((90, 128, 900, 128), 0, 3)
    return page


FAULTS = {
    "none": lambda page: page,
    "skew": turned(6),
    "left": turned(90),
    "upside down": turned(181),
    "right": turned(270),
    "blur": lambda page: page.filter(ImageFilter.GaussianBlur(1.4)),
    "coarse": lambda page: page.resize((660, 312), Image.Resampling.LANCZOS),
    "negative": ImageOps.invert,
    "border": lambda page: ImageOps.expand(page, 60, 0),
    "specks": specked,
    "shade": shaded,
    "curl": curled,
    "underline": underlined,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_scan_reads_as_printed_circumflexes_and_all(press, read, fault):
    document = read(FAULTS[fault](press.page()))
    assert (document.text.split(), document.problems) == (press.first.split(), [])


def test_what_is_plainly_printed_stays_though_the_lexicon_differs(press, cli, tmp_path):
    text = "Resmi ve resmî, malum ve malûm; başlıyarak gelmiyen Zorbaz Efendi 1336 senesinde tecemmü etti."
    press.page(text).save(tmp_path / "page.png")
    assert cli("ocr", tmp_path / "page.png", "--jobs", 1, "--correction", "on").out.split() == text.split()


@pytest.mark.parametrize("angle", [0, 180])
def test_a_spread_is_two_leaves_of_one_page(press, read, angle):
    spread = press.page(press.second, at=(1300, 90), on=press.page(size=(2400, 520)))
    document = read(spread.rotate(angle))
    assert [leaf.split() for leaf in document.text.split("\f")] == [press.first.split(), press.second.split(), []]
    assert document.leaf_pages == [1, 1]


def test_stacked_sections_are_read_column_by_column(press, read):
    page = Image.new("L", (1400, 1250), 255)
    parts = []
    for top, title, texts in (
        (60, "BİRİNCİ KISIM", [press.first, press.second]),
        (680, "İKİNCİ KISIM", [press.second, press.first]),
    ):
        press.page(title, at=(550, top), on=page)
        for left, text in zip((90, 740), texts, strict=True):
            press.page(text, 27, at=(left, top + 80), on=page)
        ImageDraw.Draw(page).line((700, top + 80, 700, top + 450), 0, 3)
        parts += [title, *texts]
    assert read(page).text.split() == " ".join(parts).split()


def test_an_indent_opens_a_paragraph(press, read):
    text = "Bu sene kış erken geldi,\nkimse şehre gidemedi.\n     Bahar gelince kervanlar yine\nyola çıktı."
    paragraphs = read(press.page(text, None)).text.strip().split("\n\n")
    assert [paragraph.split()[0] for paragraph in paragraphs] == ["Bu", "Bahar"]


@pytest.mark.parametrize("angle", [0, 90])
def test_boxes_are_in_the_pixels_of_the_scan(press, read, angle):
    page = press.page().rotate(angle, expand=True)
    words = read(page).words
    alone = press.page("Kasabanın").rotate(angle, expand=True)
    assert (words[0].text, words[0].page) == ("Kasabanın", 1)
    assert np.allclose(words[0][3:7], ImageOps.invert(alone).getbbox(), atol=4)
    assert all(0.5 < word.confidence <= 1 for word in words)
