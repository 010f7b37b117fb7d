"""The `corpus-forge` command. Each command imports its work when it runs, so that start-up stays quick."""

import gc
import sys
from importlib import import_module

import typer

from corpus_forge.cli.common import say
from corpus_forge.errors import InputError

COMMANDS = [
    "build",
    "ocr",
    "clean",
    "sentences",
    "align",
    "review",
    "ottomanize",
    "latinize",
    "check",
    "lexicon",
    "mono",
    "embed",
    "validate",
    "export",
    "nmt",
    "normalize",
    "segment",
    "memory",
    "combine",
]


def application() -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(help="Turn editions of old Turkish books into validated corpora.")(lambda: None)
    for name in COMMANDS:
        command = import_module(f"corpus_forge.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: list[str]) -> int:
    """The exit status: 0 done, 1 the data failed a check, 2 bad input or usage."""
    try:
        return application()(arguments or ["--help"], prog_name="corpus-forge", standalone_mode=False) or 0
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        message = error.format_message()
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    say(f"corpus-forge: {' '.join(message.splitlines())}")
    return 2


def main() -> None:
    gc.set_threshold(200_000)  # The work makes millions of small records and next to no cycles.
    status = run(sys.argv[1:])
    gc.freeze()  # Or Python would search and free every cache on its way out, which takes up to a second.
    sys.exit(status)
