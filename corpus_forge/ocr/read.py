"""A scan or PDF -> text that is ready for cleanup."""

import os
from pathlib import Path
from typing import NamedTuple

import pytesseract

from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.pages import Page, PageError, list_pages, load_layers, load_pixels
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor
from corpus_forge.store.hashes import hash_code
from corpus_forge.text.records import Change, place


class Document(NamedTuple):
    text: str
    changes: list[Change]
    problems: list[str]
    pages: int


def read_document(path: Path, analyser: Analyser, settings: OcrSettings, cache: Cache, executor: Executor) -> Document:
    pages = list_pages(path, settings)
    keys = {page: [page.digest, page.frame, settings.text_layer, hash_code("ocr")] for page in pages}
    results = {page: cache.get("ocr", keys[page]) for page in pages}
    missing = [page for page in pages if results[page] is None]
    work = [(page, settings) for page in missing]
    for page, result in zip(missing, executor.map(_read, work, "Reading pages", len(work)), strict=True):
        cache.put("ocr", keys[page], result)
        results[page] = result
    problems = [f"{place(path.name, page.number, 0)}: {problem}" for page, (_, problem) in results.items() if problem]
    return Document("\f".join(text for text, _ in results.values()), [], problems, len(pages))


def _read(work: tuple[Page, OcrSettings]) -> tuple[str, str]:
    page, settings = work
    layer = next(load_layers([page]))
    if layer.text and not layer.over_scan and settings.text_layer != "never":
        return layer.text, ""
    os.environ["OMP_THREAD_LIMIT"] = "1"
    try:
        return pytesseract.image_to_string(load_pixels(page), settings.language).strip(), ""
    except PageError as error:
        return "", str(error)
