"""The pages of PDFs and image files: their pixels and their text layers."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from corpus_forge.errors import InputError
from corpus_forge.ocr.formats import scan_files
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.store.hashes import hash_file

Pixels = NDArray[Any]

MOST_PIXELS = 100_000_000
_TOO_LARGE = f"the image is past the limit of {MOST_PIXELS // 10**6} megapixels"
_DEFAULT_SCALE = 300 / 72
_MOST_RENDERED_PIXELS = 40_000_000
_SCAN_COVERS = 0.5
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError)
# PDFium must not be entered by two threads at once, and Dask's workers have several.
_PDFIUM = threading.RLock()


class PageError(Exception):
    """Why one page, or one file of a folder, cannot be read."""


class Page(NamedTuple):
    """`number` counts through a whole folder from 1; `frame` counts within `file` from 0."""

    number: int
    file: Path
    frame: int
    digest: str


class Layer(NamedTuple):
    """A PDF page's own text, and whether it lies over a scan and so came from OCR itself."""

    text: str = ""
    over_scan: bool = False


def list_pages(path: Path, settings: OcrSettings) -> list[Page]:
    """The chosen pages. In a folder, a file that does not open counts as one page, which fails when it is read."""
    pages: list[Page] = []
    for file in scan_files(path):
        digest = hash_file(file)
        try:
            count = _count_pages(file)
        except PageError as error:
            if file == path:
                raise InputError(f"{path}, page 1: {error}") from error
            count = 1
        first = len(pages) + 1
        pages += [Page(first + frame, file.absolute(), frame, digest) for frame in range(count)]
    if not pages:
        raise InputError(f"{path}: holds no PDF pages or images")
    ranges = [(first, last or max(first, len(pages))) for first, last in settings.page_ranges()]
    if (furthest := max(last for _, last in ranges)) > len(pages):
        raise InputError(f"{path}: has no page {furthest}; the last is {len(pages)}")
    return [page for page in pages if any(first <= page.number <= last for first, last in ranges)]


def load_pixels(page: Page) -> Pixels:
    """The page in 8-bit grey. A scan inside a PDF keeps its own resolution."""
    if not _is_pdf(page.file):
        with _image(page.file) as image:
            image.seek(page.frame)
            if image.width * image.height > MOST_PIXELS:
                raise PageError(_TOO_LARGE)
            return _grey(image)
    with _pdf(page.file) as pdf, closing(pdf[page.frame]) as sheet:
        largest_scale = (_MOST_RENDERED_PIXELS / (sheet.get_width() * sheet.get_height())) ** 0.5
        pictures = _pictures(sheet)
        if any(pixels > MOST_PIXELS for pixels, _ in pictures):
            raise PageError(_TOO_LARGE)
        # A scan in layers has a coarse picture of the paper under a fine one of the ink.
        scale = max(_scan_scales(sheet), default=_DEFAULT_SCALE)
        return np.array(sheet.render(min(scale, largest_scale), grayscale=True).to_numpy())


def load_layers(pages: list[Page]) -> list[Layer]:
    """The text layer of each page; empty where there is none."""
    layers = []
    for file, group in groupby(pages, key=lambda page: page.file):
        frames = [page.frame for page in group]
        try:
            with _pdf(file) as pdf:
                layers += [_layer(pdf, frame) for frame in frames]
        except PageError:
            layers += [Layer()] * len(frames)
    return layers


def _layer(pdf: pdfium.PdfDocument, frame: int) -> Layer:
    try:
        with closing(pdf[frame]) as sheet:
            text = sheet.get_textpage().get_text_range()
            # PDFium joins two lines at a line-end hyphen and leaves U+FFFE in its place.
            lines = text.replace("\ufffe", "-\n").splitlines()
            return Layer("\n".join(line.strip() for line in lines).strip(), bool(_scan_scales(sheet)))
    except pdfium.PdfiumError:
        return Layer()


def _pictures(sheet: pdfium.PdfPage) -> list[tuple[int, float]]:
    """Each picture's number of pixels and its area on the page."""
    found = []
    for picture in sheet.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        (width, height), (left, bottom, right, top) = picture.get_px_size(), picture.get_bounds()
        found.append((width * height, (right - left) * (top - bottom)))
    return found


def _scan_scales(sheet: pdfium.PdfPage) -> list[float]:
    """Pixels per point of the larger pictures, if together they cover most of the page: a scan may come in strips."""
    page = sheet.get_width() * sheet.get_height()
    large = [(pixels, area) for pixels, area in _pictures(sheet) if pixels and area > page / 200]
    is_scan = sum(area for _, area in large) > _SCAN_COVERS * page
    return [(pixels / area) ** 0.5 for pixels, area in large if is_scan]


def _is_pdf(file: Path) -> bool:
    with file.open("rb") as stream:
        return file.suffix.lower() == ".pdf" or stream.read(5) == b"%PDF-"


def _count_pages(file: Path) -> int:
    if _is_pdf(file):
        with _pdf(file) as pdf:
            return len(pdf)
    with _image(file) as image:
        # The further frames of a camera's JPEG are previews.
        count = 1
        while image.format == "TIFF":
            try:
                image.seek(count)
            except EOFError:
                break
            except _DAMAGE:  # The chain of pages ends here, with one that fails when it is read.
                return count + 1
            count += 1
        return count


@contextmanager
def _pdf(file: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(file)) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise PageError(
            "the PDF is locked; save a copy without its password" if locked else "the PDF is damaged"
        ) from error


@contextmanager
def _image(file: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            yield image
    except Image.DecompressionBombError as error:
        raise PageError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise PageError("not a PDF or an image, or a damaged one") from error
    except _DAMAGE as error:
        raise PageError(f"the image is damaged ({error})") from error


def _grey(image: Image.Image) -> Pixels:
    across, down = image.info.get("dpi", (1, 1))
    if across > 0 and down > 0 and 1.2 < across / down < 3:  # A fax has pixels twice as tall as wide.
        image = image.resize((image.width, round(image.height * across / down)))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image, np.float32)
        return np.asarray(deep * (255 / (deep.max() or 1)), np.uint8)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.array(image.convert("L"))
