"""OCR against plain Tesseract: `python -m benchmarks.ocr SHARED_DIR [accuracy|tune|speed|memory]...`

The fonts are in Debian's fonts-{ebgaramond,linuxlibertine,noto-core,sil-charis}, and for `tune` in
fonts-{vollkorn,stix,dejavu,cmu,lato}.
"""

import os
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import pytesseract

from benchmarks.measure import CORPUS_FORGE, measured
from benchmarks.ocr_pages import sheets
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ocr.read import clean_document, read_document
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.ocr.steps import rejoined, score_steps, table
from corpus_forge.stats.error_rates import error_rates
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor

PAGES = 20
PLAIN_LOOP = """
import sys, pathlib, pytesseract
for page in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    pytesseract.image_to_string(str(page), "tur")
"""


def real_page(shared):
    scan = shared / "data/scans/tbmm-1920-04-23.pdf"
    truth = scan.with_suffix(".page2.truth.txt").read_text("utf-8")
    analyser, settings = load_analyser(), OcrSettings("never", "2")
    document = read_document(scan, analyser, settings, Cache(), Executor(), keep_words=True)
    print(*table(score_steps(truth, scan, document, analyser, settings, CleanupSettings(), Executor())), sep="\n")


def render(shared, name, folder):
    for number, sheet in enumerate(sheets(shared, name, PAGES)):
        file = folder / f"{number:02}.png"
        sheet.image.save(file, dpi=(sheet.dpi, sheet.dpi), compress_level=1)
        yield file, sheet._replace(image=None)


def accuracy(pages):
    """Each page is a document of its own. Tesseract's page number is not counted against it."""
    analyser, totals, worse = load_analyser(), defaultdict(lambda: [0, 0, 0]), 0
    for file, sheet in pages:
        plain = re.sub(r"\n\W*\d+\W*$", "", rejoined(pytesseract.image_to_string(str(file), "tur")))
        document = read_document(file, analyser, OcrSettings(), Cache(), Executor())
        ours = "\n".join(part.text for part in clean_document(document, analyser, CleanupSettings()).paragraphs)
        theirs, ours = error_rates(sheet.truth, plain), error_rates(sheet.truth, ours)
        print(file.stem, *sheet[2:], f"Tesseract {theirs.word_errors}, ours {ours.word_errors} of {ours.words}")
        worse += ours.word_errors > theirs.word_errors
        for group in ("all", sheet.wear, sheet.book):
            for at, count in enumerate((ours.words, theirs.word_errors, ours.word_errors)):
                totals[group][at] += count
    for group, (words, theirs, ours) in totals.items():
        print(f"{group:32}{words:6} words, Tesseract {theirs / words:6.2%}, ours {ours / words:6.2%}")
    print(f"pages on which ours is worse: {worse}")


def speed(folder):
    theirs = measured(sys.executable, "-c", PLAIN_LOOP, folder)
    ours = measured(*CORPUS_FORGE, "ocr", folder, "--jobs", "2")
    for kind, plain, own in (("wall", theirs.seconds, ours.seconds), ("CPU", theirs.cpu, ours.cpu)):
        print(f"{PAGES} pages, {kind} time: plain loop {plain:.1f} s, ours {own:.1f} s, ratio {own / plain:.2f}")


def memory(folder):
    for pages in (f"1-{PAGES // 4}", f"1-{PAGES}"):
        run = measured(*CORPUS_FORGE, "ocr", folder, "--jobs", "1", "--pages", pages)
        print(f"pages {pages}: at most {run.megabytes:.0f} MB")


def main(shared, *parts):
    os.environ["OMP_THREAD_LIMIT"] = "1"
    parts = parts or ("accuracy", "speed", "memory")
    with tempfile.TemporaryDirectory() as folder:
        pages = list(render(Path(shared), "tune" if "tune" in parts else "report", Path(folder)))
        if "accuracy" in parts or "tune" in parts:
            real_page(Path(shared))
            accuracy(pages)
        if "speed" in parts:
            speed(folder)
        if "memory" in parts:
            memory(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
