from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import Lexicons, Suffixes, emit, say
from corpus_forge.errors import InputError

Lines = Annotated[Path | None, typer.Option(metavar="FILE", help="Made elsewhere: this side, a sentence a line.")]


def command(
    path: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A built corpus; or a table or folder made elsewhere.")
    ] = None,
    suite: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Rules laid over the shipped ones; repeatable.")
    ] = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
    ottoman: Lines = None,
    old: Lines = None,
    modern: Lines = None,
    columns: Annotated[
        str, typer.Option(metavar="NAMES", help="Made elsewhere: a table's columns in order, as old,modern.")
    ] = "",
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Made elsewhere: where to put the report.")] = None,
) -> None:
    """Check a corpus against the suites, and write its report."""
    from corpus_forge.validate.engine import warm_up

    warm_up()
    from corpus_forge.corpus.manifest import REPORT, find_manifest
    from corpus_forge.validate.run import validate, validate_files

    if path and (find_manifest(path) or (path / "pairs.parquet").exists()):
        if ottoman or old or modern or columns or out:
            raise InputError(f"{path}: a built corpus takes none of --ottoman, --old, --modern, --columns and --out")
        verdict, out = validate(path, suite or (), lexicon or (), suffixes or ()), path
    elif lexicon or suffixes:
        raise InputError("--lexicon and --suffixes are for a folder that corpus-forge built")
    else:
        names = columns.lower().replace(",", " ").split()
        verdict = validate_files(
            path, ottoman=ottoman, old=old, modern=modern, columns=names, suites=suite or (), out=out
        )
    emit(verdict.lines())
    say(f"The report is {out / REPORT}" if out else "For a report with more examples, add --out DIR")
    raise typer.Exit(0 if verdict.passed else 1)
