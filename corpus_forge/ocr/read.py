"""A scan or PDF -> text that is ready for cleanup."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from corpus_forge.cleanup.clean import Cleaned, clean
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.cleanup.word_model import word_model_for
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr import layers
from corpus_forge.ocr.choose import choose, sure_words
from corpus_forge.ocr.language import Language
from corpus_forge.ocr.network import WEIGHTS
from corpus_forge.ocr.pages import Layer, Page, list_pages, load_layers
from corpus_forge.ocr.recognise import recognise
from corpus_forge.ocr.records import ARABIC_PAGE, ReadLine, ReadPage, Word, unpack
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor
from corpus_forge.store.hashes import hash_code, hash_file
from corpus_forge.text.files import source_name
from corpus_forge.text.records import Change, Passage, place

_DOUBTFUL = 0.7
_RECOGNITION = "agreement ink layout lines network pages prepare readings recognise records tesseract"


@dataclass
class Document:
    """In `text` a form feed ends each leaf; `leaf_pages` gives the page that each is on, since a spread has two.

    `changes` are the words in which the language overruled the image, and the lines that were left out.
    `certain` are those that the image shows beyond doubt, which cleanup must not correct.
    """

    text: str = ""
    changes: list[Change] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    pages: int = 0
    leaf_pages: list[int] = field(default_factory=list)
    layer_pages: list[int] = field(default_factory=list)
    doubtful: list[Passage] = field(default_factory=list)
    certain: set[str] = field(default_factory=set)
    words: list[Word] = field(default_factory=list)


def read_document(
    path: Path, analyser: Analyser, settings: OcrSettings, cache: Cache, executor: Executor, *, keep_words: bool = False
) -> Document:
    """One PDF, TIFF or image, or a folder of them. `keep_words` also keeps each word's box and confidence."""
    pages = list_pages(path, settings)
    offered = {} if settings.text_layer == "never" else dict(zip(pages, load_layers(pages), strict=True))
    taken = {page for page, layer in offered.items() if _is_taken_unread(layer, analyser, settings)}
    packed, unchecked = {}, list[str]()
    for page, result in _recognised([page for page in pages if page not in taken], settings.language, cache, executor):
        if not isinstance(result, InputError):
            packed[page] = result if isinstance(result, str) else ReadPage([], str(result)).packed()
        elif layers.is_usable(offered.get(page, Layer()), analyser):  # Tesseract is missing.
            taken.add(page)
            unchecked = unchecked or [f"{path.name}: its text layer was taken unchecked, since {result}"]
        else:
            raise result
    sure = sure_words(map(unpack, packed.values()))
    language = Language(word_model_for(analyser), sure)
    document, texts = Document(problems=unchecked, pages=len(pages), certain=set(sure)), []
    for page in pages:
        source, layer = source_name(page.file, path.absolute()), offered.get(page, Layer())
        read = unpack(packed[page]) if page in packed else ReadPage([])
        leaves = [_written(leaf, language, source, page.number) for leaf in read.leaves] or [Document()]
        problem = read.problem
        if page in taken or (layer.text and layers.beats(layer, "\n".join(leaf.text for leaf in leaves), analyser)):
            problem = ARABIC_PAGE if layers.is_arabic(layer) else ""
            leaves = [Document("" if problem else layer.text)]
            document.layer_pages.append(page.number)
        if problem:
            document.problems.append(f"{place(source, page.number, 0)}: {problem}")
        for leaf in leaves:
            texts.append(f"{leaf.text}\n\f")
            document.leaf_pages.append(page.number)
            document.changes += leaf.changes
            document.doubtful += leaf.doubtful
            document.words += leaf.words if keep_words else []
    document.text = "".join(texts)
    return document


def clean_document(document: Document, analyser: Analyser, settings: CleanupSettings, source: str = "") -> Cleaned:
    """Cleanup, with places given by the scan's own page numbers and the changes of both stages in one list."""
    cleaned = clean(document.text, analyser, settings, source, document.certain)
    pages = dict(enumerate(document.leaf_pages, 1))
    changes = [change._replace(source=source) for change in document.changes]
    changes += [change._replace(page=pages[change.page]) for change in cleaned.changes]
    doubtful = {word._replace(source=source) for word in document.doubtful}
    doubtful |= {word._replace(page=pages[word.page]) for word in cleaned.doubtful}
    return Cleaned(
        [paragraph._replace(page=pages[paragraph.page]) for paragraph in cleaned.paragraphs],
        [reject._replace(page=pages[reject.page]) for reject in cleaned.rejects],
        sorted(changes, key=lambda change: (change.page, change.line)),
        sorted(doubtful, key=lambda word: (word.page, word.line, word.text)),
    )


def _is_taken_unread(layer: Layer, analyser: Analyser, settings: OcrSettings) -> bool:
    if not layer.text:
        return False
    if settings.text_layer == "always" or (layers.is_arabic(layer) and not layer.over_scan):
        return True
    return layers.is_trusted(layer, analyser)


def _recognised(
    pages: list[Page], language: str, cache: Cache, executor: Executor
) -> Iterator[tuple[Page, str | Exception]]:
    """Each page is stored as it arrives, so that a broken run resumes."""
    version = [language, hash_file(WEIGHTS), hash_code(*(f"ocr/{name}.py" for name in _RECOGNITION.split()))]
    missing = []
    for page in pages:
        if (stored := cache.get("ocr", [page.digest, page.frame, version])) is None:
            missing.append(page)
        else:
            yield page, stored
    results = executor.map(partial(recognise, language=language), missing, "Reading pages", len(missing))
    for page, result in zip(missing, results, strict=True):
        if isinstance(result, str):
            cache.put("ocr", [page.digest, page.frame, version], result)
        yield page, result


def _written(lines: list[ReadLine], language: Language, source: str, page: int) -> Document:
    """One leaf. A blank line stands before each paragraph."""
    leaf, texts = Document(), list[str]()
    chosen = choose([line for line in lines if not line.left_out], language)
    for line in lines:
        if line.left_out:
            if text := " ".join(word.readings[0][0] for word in line.words).strip():
                leaf.changes.append(Change(text, "", line.left_out, source, page, len(texts) + 1))
            continue
        if line.opens_paragraph:
            texts.append("")
        choices = next(chosen)
        texts.append(" ".join(choice.text for choice in choices if choice.text))
        for word, (text, seen, confidence) in zip(line.words, choices, strict=True):
            if text:
                leaf.words.append(Word(text, page, len(texts), *word.box, round(confidence, 3), seen))
            if text and confidence < _DOUBTFUL:
                leaf.doubtful.append(Passage(text, source, page, len(texts)))
            if text != seen:
                leaf.changes.append(Change(seen, text, "likelier reading of the image", source, page, len(texts)))
    leaf.text = "\n".join(texts)
    return leaf
