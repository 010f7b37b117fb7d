from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpus_forge.cli.common import Jobs, Lexicons, Scheduler, Suffixes, emit, say, track

if TYPE_CHECKING:
    from corpus_forge.pipeline.runs import Built

OutFolder = Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or one that corpus-forge wrote.")]
RecipeName = Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="nutuk, sample, or a YAML file.")]

_MOST_PROBLEMS_SHOWN = 20


def command(
    out: OutFolder,
    old: Annotated[Path | None, typer.Option(metavar="PATH", help="The old edition: text, PDF, images.")] = None,
    modern: Annotated[Path | None, typer.Option(metavar="PATH", help="The modern edition.")] = None,
    mono: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Text for a monolingual corpus; repeatable.")
    ] = None,
    recipe: RecipeName = "nutuk",
    corrections: Annotated[
        list[Path] | None, typer.Option(metavar="SHEET", help="A sheet from review, filled in; repeatable.")
    ] = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Build the three parallel corpora from two editions, and validate them."""
    from corpus_forge.pipeline.build import build

    built = build(
        out,
        old,
        modern,
        mono=mono or (),
        recipe=recipe,
        corrections=corrections or (),
        lexicons=lexicon or (),
        suffixes=suffixes or (),
        jobs=jobs,
        scheduler=scheduler,
        track=track,
    )
    report(built)


def report(built: "Built") -> None:
    """Exits with 1 if validation failed or monolingual text was skipped."""
    from corpus_forge.corpus.statistics import as_lines

    mono = built.manifest.get("mono", {})
    for message in [*built.messages, *built.skipped[:_MOST_PROBLEMS_SHOWN]]:
        say(message)
    say(f"Ran: {', '.join(built.ran)}." if built.ran else "No stage had to run again.")
    emit(as_lines([*built.manifest.get("statistics", ()), *mono.get("statistics", ())]))
    if mono:
        reasons = [f"{row['reason']} {row['count']:,}" for row in mono["rejects"] if row["stage"] != "clean"]
        counts = f"Kept {mono['counts']['kept']:,} of {mono['counts']['read']:,} monolingual sentences"
        say(f"{counts}; left out: {', '.join(reasons) or 'none'}.")
    for line in built.verdict.lines():
        say(line)
    if built.skipped:
        say(f"Files or parts not read: {len(built.skipped):,}; rejects.parquet lists them under the stage read.")
    if built.skipped or not built.verdict.passed:
        raise typer.Exit(1)
