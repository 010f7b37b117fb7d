import sys
from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import say


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A validated corpus.")],
    format: Annotated[
        str, typer.Option(metavar="tmx|jsonl|xlsx|hf", help="Told by the output's name if left out.")
    ] = "",
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", "--out", metavar="PATH", help="If left out: standard output, DIR.xlsx or DIR-hf."
        ),
    ] = None,
    splits: Annotated[str, typer.Option(metavar="NAMES", help="Which splits.")] = "train,valid,test",
    sides: Annotated[str, typer.Option(metavar="NAMES", help="Which sides, the source first.")] = "ottoman,old,modern",
    mono: Annotated[bool, typer.Option("--mono", help="The monolingual sentences instead of the pairs.")] = False,
) -> None:
    """Write a corpus as TMX, JSONL, a spreadsheet, or a folder for Hugging Face datasets."""
    from corpus_forge.validate.export import export, format_named

    if output is None and (ending := {"xlsx": ".xlsx", "hf": "-hf"}.get(format_named(format))):
        output = folder.resolve().with_name(folder.resolve().name + ending)
    chosen_splits, chosen_sides = (names.lower().replace(",", " ").split() for names in (splits, sides))
    rows = export(folder, output or sys.stdout.buffer, format, splits=chosen_splits, sides=chosen_sides, mono=mono)
    if output:
        say(f"{rows:,} rows are in {output}")
