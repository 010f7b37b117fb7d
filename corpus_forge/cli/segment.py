from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit
from corpus_forge.errors import InputError


def command(
    file: InputFile = None,
    output: OutputFile = None,
    join: Annotated[bool, typer.Option("--join", help="Turn stems and suffixes back into words.")] = False,
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A text whose spellings make the reverse map.")
    ] = None,
    content_words: Annotated[
        bool, typer.Option("--content-words", help="Only the stems of content words, in lower case.")
    ] = False,
    reverse: Annotated[bool, typer.Option("--reverse", help="The words from last to first, in lower case.")] = False,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Split Turkish words into stems and suffixes, a line for a line."""
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.rewrite import augment
    from corpus_forge.rewrite.morphemes import Segmenter
    from corpus_forge.text.files import read_lines
    from corpus_forge.text.tokens import tokenize

    if join and (content_words or reverse):
        raise InputError("--join does not go with --content-words or --reverse")
    lines = read_lines(file)
    segmenter = Segmenter(load_analyser(lexicon or (), suffixes or ()), read_lines(words) if words else ())

    def augmented(line: str) -> str:
        tokens = segmenter.segment(tokenize(line))
        tokens = augment.content_words(tokens, segmenter.analyser) if content_words else tokens
        return " ".join(augment.reversed_words(tokens) if reverse else tokens)

    step = segmenter.join_line if join else augmented if content_words or reverse else segmenter.segment_line
    emit(map(step, lines), output)
