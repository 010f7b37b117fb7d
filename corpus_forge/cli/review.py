from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import say


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A built corpus.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="SHEET", help="A new .xlsx file.")],
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many pairs.")] = 200,
    left_out: Annotated[bool, typer.Option("--left-out", help="The pairs under the threshold instead.")] = False,
) -> None:
    """Write the weakest pairs as a sheet to accept, reject or edit."""
    from corpus_forge.corpus.review import write_review

    written = write_review(folder, output, count, left_out)
    say(f"{written:,} pairs are in {output}; fill it in, then build again with --corrections {output}")
