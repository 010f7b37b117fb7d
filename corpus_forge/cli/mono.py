from pathlib import Path
from typing import Annotated, Any

import typer

from corpus_forge.cli.build import OutFolder, RecipeName, report
from corpus_forge.cli.common import Jobs, Lexicons, Scheduler, Suffixes, track


def command(
    out: OutFolder,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Files and folders of text, JSONL (also .gz, .zst), Parquet or PDF."),
    ] = None,
    holdout: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the valid and test sentences of this build out.")
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Also write mono/latin.txt and mono/ottoman.txt.")] = False,
    near_duplicates: Annotated[bool, typer.Option("--near-duplicates", help="Remove these too.")] = False,
    field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The key or column with the text; text if left out.")
    ] = None,
    recipe: RecipeName = "nutuk",
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Build a cleaned and Ottomanized monolingual corpus, and validate it."""
    from corpus_forge.pipeline.mono import mono

    asked: dict[str, Any] = {"text": text, "near_duplicates": near_duplicates, "field": field}
    built = mono(
        out,
        paths or (),
        holdout=holdout,
        recipe=recipe,
        lexicons=lexicon or (),
        suffixes=suffixes or (),
        jobs=jobs,
        scheduler=scheduler,
        track=track,
        **{name: value for name, value in asked.items() if value},
    )
    report(built)
