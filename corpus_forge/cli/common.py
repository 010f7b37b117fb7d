"""Options and output that commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from corpus_forge.errors import InputError


def not_an_input(output: Path | str | None, *inputs: Path | None) -> None:
    if output and Path(output).resolve() in [path.resolve() for path in inputs if path]:
        raise InputError(f"{output}: is both input and output; the result needs a file of its own")


def not_the_output(context: typer.Context, path: Path | None) -> Path | None:
    """For an argument, which is parsed after the options."""
    not_an_input(context.params.get("output"), path)
    return path


InputFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="Standard input if left out.", callback=not_the_output)
]
OutputFile = Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE", help="Standard output if left out.")]
Lexicons = Annotated[
    list[Path] | None, typer.Option("--lexicon", metavar="FILE", help="Stems laid over the shipped ones; repeatable.")
]
Suffixes = Annotated[
    list[Path] | None,
    typer.Option("--suffixes", metavar="FILE", help="Suffixes laid over the shipped ones; repeatable."),
]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Processes to use; one a core if left out.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler's workers.")]


def emit(lines: Iterable[str], output: Path | None = None) -> None:
    """Write lines as UTF-8, whatever the locale."""
    from corpus_forge.store.atomic import write_atomically

    data = "".join(f"{line}\n" for line in lines).encode()
    if output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():
        output.write_bytes(data)  # A device or a pipe cannot be replaced.
    else:
        write_atomically(output.resolve(), data)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def track(items: Iterable[Any], label: str, total: int | None) -> Iterable[Any]:
    """A progress bar on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        return items
    from rich import console, progress

    return progress.track(items, label, total, console=console.Console(stderr=True), transient=True)
