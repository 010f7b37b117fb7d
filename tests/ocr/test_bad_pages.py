import numpy as np
import pytest
from PIL import Image, ImageDraw

from corpus_forge.errors import InputError

LOCKED = (
    b"%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n2 0 obj\n<</Type/Pages/Kids[]/Count 0>>\nendobj\n"
    b"3 0 obj\n<</Filter/Standard/V 1/R 2/P -4/O<" + b"ab" * 32 + b">/U<" + b"cd" * 32 + b">>>\nendobj\n"
    b"trailer\n<</Root 1 0 R/Encrypt 3 0 R/ID[<00><00>]>>\n%%EOF"
)
# In presentation forms and in the order shown, so that no shaping library is needed.
OTTOMAN = "ﺑﻮ ﺳﻨﻪ ﻗﻴﺶ ﺍﺭﻛﻦ ﻛﻠﺪﻯ ﻭ ﻣﻤﻠﻜﺖ ﻳﻮﻟﻠﺮﻯ ﻗﭙﺎﻧﺪﻯ ﻣﻜﺘﺐ"


def arabic_page(press):
    page = Image.new("L", (1300, 520), 255)
    ImageDraw.Draw(page).multiline_text((60, 60), f"{OTTOMAN}\n" * 5, 0, press.font(44, "DejaVuSans.ttf"), spacing=30)
    return page


def test_each_bad_page_is_named_and_loses_no_other(press, read, tmp_path):
    press.page().save(tmp_path / "1.png")
    Image.new("L", (900, 900), 240).save(tmp_path / "2.png")
    arabic_page(press).save(tmp_path / "3.png")
    Image.new("1", (10_100, 10_000)).save(tmp_path / "4.png")
    (tmp_path / "5.png").write_bytes((tmp_path / "1.png").read_bytes()[:3000])
    (tmp_path / "6.pdf").write_bytes(LOCKED)
    (tmp_path / "7.pdf").write_bytes(b"%PDF-1.4 and no more")
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (400, 400), np.uint8)).save(tmp_path / "8.png")
    press.page(press.second).save(tmp_path / "10.jpg")
    document = read(tmp_path)
    causes = ["blank", "Arabic script", "100 megapixels", "damaged", "locked", "damaged", "no type"]
    for number, (problem, cause) in enumerate(zip(document.problems, causes, strict=True), 2):
        assert problem.startswith(f"{number}.p") and f"page {number}: " in problem and cause in problem
    assert document.text.split() == f"{press.first} {press.second}".split()
    assert document.text.count("\f") == document.pages == 9


def test_a_tiff_that_is_cut_short_keeps_its_whole_pages(press, read, tmp_path):
    file = tmp_path / "book.tif"
    press.page().save(file, save_all=True, append_images=[press.page(press.second)] * 2, compression="tiff_lzw")
    file.write_bytes(file.read_bytes()[: -file.stat().st_size // 6])
    document = read(file)
    assert document.text.split() == f"{press.first} {press.second}".split()
    assert [problem[:38] for problem in document.problems] == ["book.tif, page 3: the image is damaged"]


@pytest.mark.parametrize(("content", "cause"), [(LOCKED, "locked"), (b"", "damaged"), (b"%PDF-1.7\n\0\1", "damaged")])
def test_a_pdf_that_does_not_open_is_refused(cli, tmp_path, content, cause):
    (tmp_path / "book.pdf").write_bytes(content)
    status, out, err = cli("ocr", tmp_path / "book.pdf")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "book.pdf, page 1" in err and cause in err


@pytest.mark.parametrize("size", [(1, 1), (3, 4000), (700, 2)])
def test_a_sliver_is_blank(read, size):
    assert read(Image.radial_gradient("L").resize(size)).problems == [
        "page.png, page 1: the page is blank or holds no type"
    ]


def test_missing_tesseract_gives_the_line_that_installs_it(press, read, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="apt-get install tesseract-ocr tesseract-ocr-tur"):
        read(press.page())


def test_so_does_a_missing_language(press, read):
    with pytest.raises(InputError, match=r"language aze_cyrl: sudo apt-get install tesseract-ocr-aze-cyrl"):
        read(press.page(), language="aze_cyrl")
