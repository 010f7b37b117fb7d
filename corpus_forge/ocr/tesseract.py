"""Running Tesseract."""

import os
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import cv2
from PIL import Image

from corpus_forge.errors import InputError
from corpus_forge.ocr.pages import PageError, Pixels
from corpus_forge.ocr.records import Guess

_RAW_LINES = "--psm 13 --dpi 300 -c tessedit_do_invert=0"
_LONGEST_RUN = 600


def _pytesseract() -> Any:
    """Imported late, since it brings pandas with it. Tesseract's own threads would spin against the other pages'."""
    import pytesseract

    os.environ["OMP_THREAD_LIMIT"] = "1"
    return pytesseract


def require(language: str) -> None:
    """Raises with the line that installs what is missing."""
    package = "tesseract-ocr-" + ("script-latn" if language.endswith("Latin") else language.replace("_", "-").lower())
    if not shutil.which(_pytesseract().pytesseract.tesseract_cmd):
        missing, packages = "Tesseract", f"tesseract-ocr {package}"
    elif not _reads_with(language):
        missing, packages = f"Tesseract's language {language}", package
    else:
        return
    raise InputError(
        f"reading scans needs {missing}: sudo apt-get install {packages} (macOS: brew install tesseract tesseract-lang)"
    )


@cache
def _reads_with(language: str) -> bool:
    """pytesseract does not list the models whose names hold a capital or a slash."""
    if language in _pytesseract().get_languages():
        return True
    try:
        _pytesseract().image_to_string(Image.new("L", (32, 32), 255), language)
    except _pytesseract().TesseractError:
        return False
    return True


def read_strips(strips: list[Pixels], language: str) -> list[list[Guess]]:
    """The words of each line. The lines go as the pages of one TIFF, so that Tesseract starts once."""
    if not strips:
        return []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "strips.tif"
        cv2.imwritemulti(str(file), strips, [cv2.IMWRITE_TIFF_COMPRESSION, 1])
        try:
            table = _pytesseract().image_to_data(str(file), language, _RAW_LINES, timeout=_LONGEST_RUN)
        except RuntimeError as error:
            raise PageError(f"Tesseract failed ({error})") from error
    words: list[list[Guess]] = [[] for _ in strips]
    for _, strip, *_, confidence, text in (row.split("\t") for row in table.splitlines()[1:]):
        if text.strip():
            words[int(strip) - 1].append(Guess(text.strip(), float(confidence) / 100))
    return words


def read_plainly(scan: Pixels, language: str) -> str:
    """What Tesseract makes of a whole page by itself."""
    require(language)
    return str(_pytesseract().image_to_string(scan, language))
