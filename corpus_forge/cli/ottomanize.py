from typing import Annotated

import typer

from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit, track
from corpus_forge.ottoman.settings import Method, OttomanSettings, Unknown

UnknownOption = Annotated[
    Unknown, typer.Option(help="Guess an unknown word, keep it in Latin letters, or blank its line.")
]
MethodOption = Annotated[Method, typer.Option(help="thesis is the longest-stem baseline, for comparison.")]


def command(
    file: InputFile = None,
    output: OutputFile = None,
    unknown: UnknownOption = "guess",
    method: MethodOption = "full",
    plain_kaf: Annotated[bool, typer.Option("--plain-kaf", help="Write ك for گ and ڭ.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="A table of each word's spelling, source and analysis.")
    ] = False,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Spell Turkish in the Ottoman script, a line for a line."""
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.ottoman.ottomanizer import ottomanize, ottomanizer_for
    from corpus_forge.text.files import read_lines

    lines = read_lines(file)
    settings, tracked = OttomanSettings(unknown, method, plain_kaf), track(lines, "Ottomanizing", len(lines))
    if explain:
        ottomanizer = ottomanizer_for(load_analyser(lexicon or (), suffixes or ()), settings)
        rows = (
            f"{number}\t{word.latin}\t{word.ottoman}\t{word.source}\t{word.explanation}"
            for number, line in enumerate(tracked, 1)
            for word in ottomanizer.words(line)
        )
        emit(["line\tlatin\tottoman\tsource\tanalysis", *rows], output)
    else:
        emit(ottomanize(tracked, settings, lexicon or (), suffixes or ()), output)
