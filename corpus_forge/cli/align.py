from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import Lexicons, OutputFile, Suffixes, emit, not_the_output, say


class Format(StrEnum):
    tsv = "tsv"
    beads = "beads"
    tmx = "tmx"


def command(
    old: Annotated[
        Path, typer.Argument(metavar="OLD", help="A text file, or a folder of them.", callback=not_the_output)
    ],
    modern: Annotated[
        Path, typer.Argument(metavar="MODERN", help="A text file, or a folder of them.", callback=not_the_output)
    ],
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
    from corpus_forge.align.pins import read_pins
    from corpus_forge.align.settings import AlignSettings
    from corpus_forge.pipeline.align import align_files

    olds, moderns, matching = align_files(
        old,
        modern,
        presplit=presplit,
        pins=read_pins(pins) if pins else (),
        glossaries=glossary or (),
        lexicons=lexicon or (),
        suffixes=suffixes or (),
    )
    if min_score is None and form == Format.tmx:
        min_score = AlignSettings.min_score
    beads = matching.beads if min_score is None else listing.pairs_above(matching.beads, min_score)
    if form == Format.beads:
        emit(listing.as_beads(beads), output)
    elif form == Format.tsv:
        emit(listing.as_tsv(beads, olds, moderns), output)
    else:
        emit(listing.as_tmx(beads, olds, moderns, languages), output)
    for line in listing.summary(matching, min_score):
        say(line)
