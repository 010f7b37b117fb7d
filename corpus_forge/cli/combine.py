from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import OutputFile, emit, not_an_input, say
from corpus_forge.cli.models import Model, TargetText, lines_of
from corpus_forge.errors import InputError

command = typer.Typer(help="Make several systems' translations into one.", rich_markup_mode=None)

Outputs = Annotated[list[Path], typer.Argument(metavar="FILE...", help="A file from each system; line N is line N.")]


@command.command()
def tune(
    files: Outputs,
    model: Model,
    reference: Annotated[Path, typer.Option(metavar="FILE", help="The right translations, such as valid.modern.")],
    target_text: TargetText = None,
) -> None:
    """Learn how far to trust each system, from their translations of the valid split."""
    from corpus_forge.rewrite.combine import KIND, tune_combiner
    from corpus_forge.rewrite.model_file import check_replaceable
    from corpus_forge.stats.bleu import bleu

    check_replaceable(model, KIND)
    *outputs, references = _side_by_side([*files, reference])
    combiner = tune_combiner(outputs, references, lines_of(target_text))
    combiner.save(model)
    scores = [*zip(files, outputs, strict=True), ("combined", combiner.combine(outputs))]
    say(f"BLEU on these lines: {', '.join(f'{name} {bleu(lines, references):.2f}' for name, lines in scores)}.")


@command.command()
def apply(
    files: Outputs,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Tuned on these systems in this order; else an equal vote.")
    ] = None,
    output: OutputFile = None,
) -> None:
    """Combine translations; line N in is line N out."""
    from corpus_forge.rewrite.combine import consensus, load_combiner

    not_an_input(output, model, *files)
    emit((load_combiner(model) if model else consensus(len(files))).combine(_side_by_side(files)), output)


def _side_by_side(files: list[Path]) -> list[list[str]]:
    texts = [lines_of([file]) for file in files]
    for file, lines in zip(files, texts, strict=True):
        if len(lines) != len(texts[0]):
            raise InputError(f"{file}: has {len(lines):,} lines, but {files[0]} has {len(texts[0]):,}")
    return texts
