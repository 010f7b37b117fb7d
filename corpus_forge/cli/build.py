from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import Jobs, Lexicons, Scheduler, Suffixes, emit, say, track


def command(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or one that corpus-forge wrote.")],
    old: Annotated[Path | None, typer.Option(metavar="PATH", help="The old edition: text, PDF, images.")] = None,
    modern: Annotated[Path | None, typer.Option(metavar="PATH", help="The modern edition.")] = None,
    recipe: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="nutuk, sample, or a YAML file.")] = "nutuk",
    corrections: Annotated[
        list[Path] | None, typer.Option(metavar="SHEET", help="A sheet from review, filled in; repeatable.")
    ] = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Build the three parallel corpora from two editions, and validate them."""
    from corpus_forge.corpus.statistics import as_lines
    from corpus_forge.pipeline.build import build

    built = build(
        out,
        old,
        modern,
        recipe=recipe,
        corrections=corrections or (),
        lexicons=lexicon or (),
        suffixes=suffixes or (),
        jobs=jobs,
        scheduler=scheduler,
        track=track,
    )
    for message in built.messages:
        say(message)
    say(f"Ran: {', '.join(built.ran)}." if built.ran else "No stage had to run again.")
    emit(as_lines(built.manifest["statistics"]))
