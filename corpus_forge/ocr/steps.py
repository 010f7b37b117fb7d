"""Error rates against a true text, before and after each step."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.pages import Page, PageError, list_pages, load_layers, load_pixels
from corpus_forge.ocr.read import Document, clean_document
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.ocr.tesseract import read_plainly
from corpus_forge.stats.error_rates import ErrorRates, error_rates
from corpus_forge.store.executors import Executor


def rejoined(text: str) -> str:
    return re.sub(r"[-\xad]\s*\n\s*", "", text)


def score_steps(
    truth: str,
    path: Path,
    document: Document,
    analyser: Analyser,
    settings: OcrSettings,
    cleanup: CleanupSettings,
    executor: Executor,
) -> dict[str, ErrorRates]:
    """`document` is read from `path` with its words kept. The rows before cleanup have line-end hyphens rejoined."""
    pages = list_pages(path, settings)
    texts = {
        "the PDF's text layer": "\n".join(layer.text for layer in load_layers(pages)),
        "Tesseract alone": "\n".join(executor.map(partial(_plain, language=settings.language), pages, "Comparing")),
        "lines found and read twice": "\n".join(_as_seen(document)),
        "readings chosen by the language": document.text,
    }
    texts = {step: rejoined(text) for step, text in texts.items() if text.strip() or "layer" not in step}
    for step, chosen in ("cleaned up", replace(cleanup, correction="off")), ("words corrected", cleanup):
        texts[step] = "\n".join(paragraph.text for paragraph in clean_document(document, analyser, chosen).paragraphs)
    return {step: error_rates(truth, text) for step, text in texts.items()}


def table(rates: dict[str, ErrorRates]) -> Iterator[str]:
    yield f"{'step':32}{'word errors':>12}{'WER':>8}{'CER':>8}"
    for step, rate in rates.items():
        yield f"{step:32}{rate.word_errors:12,}{rate.wer:8.2%}{rate.cer:8.2%}"


def _plain(page: Page, language: str) -> str:
    try:
        return read_plainly(load_pixels(page), language)
    except PageError:
        return ""


def _as_seen(document: Document) -> Iterator[str]:
    for _, words in groupby(document.words, key=lambda word: (word.page, word.line)):
        yield " ".join(word.seen for word in words)
