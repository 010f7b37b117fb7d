"""Options of the commands that keep a model in a file: normalize, memory and combine."""

from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.errors import InputError

Model = Annotated[Path, typer.Option(metavar="FILE", help="The model's file.")]
TargetText = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Modern text for the language model; repeatable.")
]


def lines_of(files: list[Path] | None) -> list[str]:
    from corpus_forge.text.files import read_lines

    return [line for file in files or () for line in read_lines(file)]


def not_an_input(output: Path | None, *inputs: Path | None) -> None:
    if output and output.resolve() in [path.resolve() for path in inputs if path]:
        raise InputError(f"{output}: is both input and output; the result needs a file of its own")
