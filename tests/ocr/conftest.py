import textwrap
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ocr.read import read_document
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor


class Press:
    """Sets small pages in DejaVu."""

    first = (
        "Kasabanın resmî defterleri bu sene erken kapandı ve memurlar mahsûl hesabını kâtibe bıraktı. "
        "Ahali köprünün tamirini bekliyordu, fakat vilâyetten henüz bir cevap gelmemişti."
    )
    second = (
        "Ertesi sabah değirmenin önünde toplanan köylüler suyun neden kesildiğini sordular. "
        "Muhtar onlara yukarı derede bir bendin yıkıldığını uzun uzun anlattı."
    )

    @staticmethod
    @cache
    def font(size=36, name="DejaVuSerif.ttf"):
        return ImageFont.truetype(name, size)

    def page(self, text=None, letters=42, size=(1100, 520), at=(90, 90), on=None):
        image = on or Image.new("L", size, 255)
        lines = textwrap.fill(text or self.first, letters) if letters else text
        ImageDraw.Draw(image).multiline_text(at, lines, 0, self.font(), spacing=14)
        return image

    def pdf(self, path, text, picture=None):
        """One page with a text layer: typeset, or hidden over a picture. Its font has only ASCII."""
        lines = "".join(f"({line}) Tj T* " for line in textwrap.wrap(text, 42))
        content = f"BT /F 9 Tf 12 TL 20 100 Td {3 if picture else 0} Tr {lines}ET".encode()
        picture_object = b"null"
        if picture:
            content = b"q 264 0 0 124.8 0 0 cm /P Do Q " + content
            kind = f"/Subtype/Image/Width {picture.width}/Height {picture.height}/ColorSpace/DeviceGray"
            picture_object = _stream(f"{kind}/BitsPerComponent 8", np.array(picture).tobytes())
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 264 124.8]/Contents 4 0 R"
            b"/Resources<</Font<</F 5 0 R>>/XObject<</P 6 0 R>>>>>>",
            _stream("", content),
            b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
            picture_object,
        ]
        body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
        path.write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF")
        return path


def _stream(entries, data):
    return f"<<{entries}/Length {len(data)}>>\nstream\n".encode() + data + b"\nendstream"


@pytest.fixture
def press():
    return Press()


@pytest.fixture
def read(tmp_path):
    """`read_document` on a path or an image."""

    def call(scan, cache=None, **settings):
        if isinstance(scan, Image.Image):
            scan.save(scan := tmp_path / "page.png")
        arguments = load_analyser(), OcrSettings(**settings), cache or Cache(), Executor()
        return read_document(scan, *arguments, keep_words=True)

    return call
