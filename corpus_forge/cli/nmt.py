import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import InputFile, OutputFile, emit, say

command = typer.Typer(help="Train, use and score OpenNMT models on a validated corpus.", rich_markup_mode=None)

_TASKS = "ottoman-old, old-modern or ottoman-modern."
Corpus = Annotated[Path, typer.Argument(metavar="DIR", help="A corpus that passed validation.")]
Mono = Annotated[Path | None, typer.Option(metavar="DIR", help="A monolingual corpus, for synthetic pairs.")]
Threads = Annotated[int | None, typer.Option(metavar="N", min=1, help="Threads to use; half the cores if left out.")]
Chosen = Annotated[str | None, typer.Option(metavar="NAME", help="Whose model; the best on valid if left out.")]


def _reporter() -> Callable[[str], None]:
    """On a terminal, each line of progress takes the place of the last."""
    if not sys.stderr.isatty():
        return say
    return lambda line: print(f"\x1b[K{line}", end="\r" if line.endswith("/s") else "\n", file=sys.stderr, flush=True)


@command.command()
def train(
    corpus: Corpus,
    task: Annotated[str, typer.Option("--task", metavar="TASK", help=_TASKS)],
    preset: Annotated[
        str,
        typer.Option(metavar="NAME_OR_FILE", help="cpu, best, thesis, another shipped preset, or a YAML file."),
    ] = "cpu",
    mono: Mono = None,
    jobs: Threads = None,
) -> None:
    """Train a model, or go on where the same command stopped. Prints the model's folder."""
    from corpus_forge.nmt.model import read_model
    from corpus_forge.nmt.train import train

    folder = train(corpus, task, preset, mono=mono, jobs=jobs, report=_reporter())
    say(f"Finished: validation BLEU {read_model(folder).bleu:.2f}.")
    emit([str(folder)])


@command.command()
def translate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A corpus with models, or one model's folder.")],
    file: InputFile = None,
    task: Annotated[str | None, typer.Option("--task", metavar="TASK", help=_TASKS)] = None,
    preset: Chosen = None,
    two_step: Annotated[bool, typer.Option("--two-step", help="Ottoman to modern by way of old.")] = False,
    output: OutputFile = None,
    jobs: Threads = None,
) -> None:
    """Translate ordinary text; line N in is line N out."""
    from corpus_forge.nmt.opennmt import require_installed
    from corpus_forge.nmt.translate import translate
    from corpus_forge.text.files import read_lines

    require_installed()
    emit(translate(read_lines(file), folder, task, preset, two_step=two_step, jobs=jobs), output)


@command.command()
def evaluate(
    corpus: Corpus,
    preset: Chosen = None,
    split: Annotated[str, typer.Option(metavar="NAME", help="test or valid.")] = "test",
    real_ottoman: Annotated[
        Path | None, typer.Option(metavar="GOLD", help="Also score on real Ottoman sentences, a file as for check.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    jobs: Threads = None,
) -> None:
    """Score the models with BLEU and chrF, beside copying the input."""
    from corpus_forge.nmt.evaluate import evaluate, table_lines

    table = evaluate(corpus, preset, split=split, real_ottoman=real_ottoman, jobs=jobs)
    emit([table.write_json()] if as_json else table_lines(table))


@command.command()
def sweep(
    corpus: Corpus,
    searches: Annotated[str, typer.Argument(metavar="[NAME_OR_FILE]", help="thesis, or a YAML file.")] = "thesis",
    mono: Mono = None,
    jobs: Threads = None,
) -> None:
    """Run parameter searches, or go on with them; write a table and plots."""
    from corpus_forge.corpus.statistics import as_lines
    from corpus_forge.nmt.sweep import sweep, sweep_folder

    emit(as_lines(sweep(corpus, searches, mono=mono, jobs=jobs, report=_reporter()).to_dicts()))
    say(f"results.tsv and results.png are in {sweep_folder(corpus, searches)}.")
