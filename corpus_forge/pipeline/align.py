"""Two editions' text files -> their sentences and beads, without the rest of a build."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from corpus_forge.align.beads import Matching, match_sentences
from corpus_forge.align.limits import MOST_SENTENCES_IN_AN_EDITION, check_files
from corpus_forge.align.settings import AlignSettings
from corpus_forge.errors import InputError
from corpus_forge.text.files import as_paths, files_under, read_lines, read_text
from corpus_forge.text.records import Passage


class AlignedFiles(NamedTuple):
    """The beads of `matching` number the sentences of `old` and `modern`."""

    old: list[Passage]
    modern: list[Passage]
    matching: Matching


def align_files(
    old: Path | str,
    modern: Path | str,
    *,
    presplit: bool = False,
    pins: Sequence[tuple[str, str]] = (),
    glossaries: Sequence[Path | str] = (),
    lexicons: Sequence[Path | str] = (),
    suffixes: Sequence[Path | str] = (),
) -> AlignedFiles:
    """Each edition is a text file or a folder of them. `presplit` takes each line as a sentence, untouched."""
    editions = [(path, files_under(path)) for path in (Path(old), Path(modern))]
    for path, files in editions:
        check_files(path, files)
    books = []
    for path, files in editions:
        books.append(_lines(files) if presplit else _sentences(files, as_paths(lexicons), as_paths(suffixes)))
        if not books[-1]:
            raise InputError(f"{path}: there is no text to align")
    settings = AlignSettings(glossaries=tuple(map(str, as_paths(glossaries))))
    return AlignedFiles(books[0], books[1], match_sentences(books[0], books[1], settings, pins))


def _lines(files: Sequence[Path]) -> list[Passage]:
    lines = (
        Passage(text, name, 0, line)
        for file, name in zip(files, map(str, files), strict=True)
        for line, text in enumerate(read_lines(file), 1)
    )
    return list(islice(lines, MOST_SENTENCES_IN_AN_EDITION + 1))  # One more than the limit is enough to be refused.


def _sentences(files: Sequence[Path], lexicons: Sequence[Path], suffixes: Sequence[Path]) -> list[Passage]:
    from corpus_forge.cleanup.clean import clean
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.text.sentences import split_passages

    analyser = load_analyser(lexicons, suffixes)
    cleaned = (clean(read_text(file), analyser, source=str(file)) for file in files)
    return split_passages(paragraph for each in cleaned for paragraph in each.paragraphs)
