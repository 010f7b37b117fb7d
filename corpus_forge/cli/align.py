from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpus_forge.cli.common import Lexicons, OutputFile, Suffixes, emit, say
from corpus_forge.errors import InputError

if TYPE_CHECKING:
    from corpus_forge.text.records import Passage


class Format(StrEnum):
    tsv = "tsv"
    beads = "beads"
    tmx = "tmx"


def command(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="A text file, or a folder of them.")],
    modern: Annotated[Path, typer.Argument(metavar="MODERN", help="A text file, or a folder of them.")],
    presplit: Annotated[bool, typer.Option("--presplit", help="Take each line as a sentence, untouched.")] = False,
    form: Annotated[Format, typer.Option("--format", help="tsv: old, modern, score. beads: [6, 7]:[9].")] = Format.tsv,
    min_score: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="P", help="Print only pairs at least this sure.")
    ] = None,
    pins: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table (old, modern) of sentences that belong together.")
    ] = None,
    glossary: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A table (old, modern) laid over the shipped one; repeatable."),
    ] = None,
    languages: Annotated[
        tuple[str, str] | None, typer.Option(metavar="OLD MODERN", help="Language tags for tmx.")
    ] = None,
    output: OutputFile = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Pair the sentences of two editions."""
    from corpus_forge.align import listing
    from corpus_forge.align.beads import match_sentences
    from corpus_forge.align.pins import read_pins
    from corpus_forge.align.settings import AlignSettings

    books = [_lines(path) if presplit else _sentences(path, lexicon or [], suffixes or []) for path in (old, modern)]
    for path, book in zip((old, modern), books, strict=True):
        if not book:
            raise InputError(f"{path}: there is no text to align")
    settings = AlignSettings(glossaries=tuple(map(str, glossary or ())))
    matching = match_sentences(books[0], books[1], settings, read_pins(pins) if pins else ())
    if min_score is None and form == Format.tmx:
        min_score = settings.min_score
    beads = matching.beads if min_score is None else listing.pairs_above(matching.beads, min_score)
    if form == Format.beads:
        emit(listing.as_beads(beads), output)
    elif form == Format.tsv:
        emit(listing.as_tsv(beads, books[0], books[1]), output)
    else:
        emit(listing.as_tmx(beads, books[0], books[1], languages), output)
    for line in listing.summary(matching, min_score):
        say(line)


def _lines(path: Path) -> list["Passage"]:
    from corpus_forge.text.files import files_under, read_lines
    from corpus_forge.text.records import Passage

    return [
        Passage(text, name, 0, line)
        for file in files_under(path)
        for name in [str(file)]
        for line, text in enumerate(read_lines(file), 1)
    ]


def _sentences(path: Path, lexicons: list[Path], suffixes: list[Path]) -> list["Passage"]:
    from corpus_forge.cleanup.clean import clean
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.text.files import files_under, read_text
    from corpus_forge.text.sentences import split_passages

    analyser = load_analyser(lexicons, suffixes)
    cleaned = (clean(read_text(file), analyser, source=str(file)) for file in files_under(path))
    return split_passages(paragraph for each in cleaned for paragraph in each.paragraphs)
