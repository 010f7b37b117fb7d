"""Options of the commands that keep a model in a file: normalize, memory and combine."""

from pathlib import Path
from typing import Annotated

import typer

Model = Annotated[Path, typer.Option(metavar="FILE", help="The model's file.")]
TargetText = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Modern text for the language model; repeatable.")
]


def lines_of(files: list[Path] | None) -> list[str]:
    from corpus_forge.text.files import read_lines

    return [line for file in files or () for line in read_lines(file)]
