"""One edition, from its files to its sentences."""

from dataclasses import dataclass, field
from pathlib import Path

from corpus_forge.cleanup.clean import clean
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.formats import is_scan
from corpus_forge.pipeline.recipe import Recipe
from corpus_forge.pipeline.stages import cached
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor
from corpus_forge.store.hashes import hash_code, hash_input, hash_tables
from corpus_forge.text.files import files_under, read_text, source_name
from corpus_forge.text.records import Change, Passage, Reject
from corpus_forge.text.sentences import split_passages
from corpus_forge.text.tokens import count_letters

_TABLES = ("abbreviations.tsv", "numbered.tsv", "confusions.tsv")


@dataclass
class Edition:
    sentences: list[Passage] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    doubtful: list[Passage] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    pages: int = 0
    paragraphs: int = 0

    def counts(self) -> dict[str, int]:
        """`letters` counts letters and digits: each is later in a pair or in the rejects."""
        text = " ".join(sentence.text for sentence in self.sentences)
        sizes = {"sentences": len(self.sentences), "words": len(text.split()), "letters": count_letters(text)}
        return {"pages": self.pages, "paragraphs": self.paragraphs, **sizes}


@dataclass(frozen=True)
class EditionReader:
    recipe: Recipe
    analyser: Analyser
    cache: Cache
    executor: Executor

    def read(self, path: Path, prefix: str = "") -> Edition:
        """`prefix` goes before the name of each source, to tell it from one of the other edition."""
        edition = Edition()
        for document in documents(path):
            part = self._document(document, prefix + source_name(document, path))
            for name, value in vars(part).items():
                setattr(edition, name, getattr(edition, name) + value)
        if not edition.sentences:
            raise InputError(f"{path}: holds no text" + "".join(f" ({problem})" for problem in edition.problems[:1]))
        return edition

    def _document(self, path: Path, source: str) -> Edition:
        settings = self.recipe.settings()
        scan = [settings["ocr"], hash_code("ocr")] if is_scan(path) else None
        code = hash_code("cleanup", "pipeline/editions.py")
        key = [hash_input(path), source, scan, settings["cleanup"], self.analyser.digest, hash_tables(*_TABLES), code]
        return cached(self.cache, "clean", key, Edition, lambda: self._cleaned(path, source))

    def _cleaned(self, path: Path, source: str) -> Edition:
        edition = Edition()
        if is_scan(path):
            from corpus_forge.ocr.read import clean_document, read_document

            scan = read_document(path, self.analyser, self.recipe.ocr, self.cache, self.executor)
            edition.problems, edition.pages = scan.problems, scan.pages
            cleaned = clean_document(scan, self.analyser, self.recipe.cleanup, source)
        else:
            text = read_text(path)
            edition.pages = text.rstrip().count("\f") + ("\f" in text)
            cleaned = clean(text, self.analyser, self.recipe.cleanup, source)
        edition.sentences, edition.paragraphs = split_passages(cleaned.paragraphs), len(cleaned.paragraphs)
        edition.rejects = [*(Reject("", "read", problem, source) for problem in edition.problems), *cleaned.rejects]
        edition.changes, edition.doubtful = cleaned.changes, cleaned.doubtful
        return edition


def documents(path: Path) -> list[Path]:
    """Each text file and PDF is a document, and so is each folder of page images."""
    files = files_under(path)
    if not path.is_dir():
        return files
    if (
        is_scan(path)
        and len({file.parent for file in files}) == 1
        and not any(file.suffix.lower() == ".pdf" for file in files)
    ):
        return [path]
    children = dict.fromkeys(path / file.relative_to(path).parts[0] for file in files)
    return [document for child in children for document in documents(child)]
