from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cleanup.settings import CleanupSettings, Correction
from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit, say
from corpus_forge.errors import InputError


def report_option(what: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="FILE", help=f"Write {what} to a new .tsv or .xlsx file.")
    return option


def command(
    file: InputFile = None,
    output: OutputFile = None,
    correction: Annotated[
        Correction, typer.Option(help="Correct words where the text shows damage, everywhere, or nowhere.")
    ] = "auto",
    changes: Annotated[Path | None, report_option("every change")] = None,
    rejects: Annotated[Path | None, report_option("the page numbers, running heads and footnotes")] = None,
    doubtful: Annotated[Path | None, report_option("the unknown words that were left alone")] = None,
    confusions: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Confusions laid over the shipped ones; repeatable.")
    ] = None,
    learn: Annotated[
        Path | None,
        typer.Option(metavar="CORRECTED", help="Compare FILE with its corrected text and write a table of confusions."),
    ] = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """OCR or PDF text -> clean text, a paragraph a line."""
    from corpus_forge.cleanup import reports
    from corpus_forge.cleanup.clean import clean
    from corpus_forge.cleanup.learning import learn_confusions
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.text.files import read_text

    sheets = [path for path in (changes, rejects, doubtful) if path]
    check_targets(sheets, output, [file, learn, *(confusions or ()), *(lexicon or ()), *(suffixes or ())])
    text, analyser = read_text(file), load_analyser(lexicon or (), suffixes or ())
    if learn:
        if sheets:
            raise InputError("--learn writes only a table of confusions; leave out --changes, --rejects and --doubtful")
        emit(reports.confusion_lines(learn_confusions(text, read_text(learn), analyser)), output)
        return
    settings = CleanupSettings(correction, tuple(map(str, confusions or ())))
    cleaned = clean(text, analyser, settings, file.name if file else "")
    reports.write_reports(cleaned, changes, rejects, doubtful)
    emit((paragraph.text for paragraph in cleaned.paragraphs), output)
    if cleaned.changes or cleaned.rejects:
        say(f"changes: {len(cleaned.changes):,} (see --changes); taken out: {len(cleaned.rejects):,} (see --rejects)")


def check_targets(sheets: list[Path], output: Path | None, inputs: list[Path | None]) -> None:
    """Before any work is done, so that a refusal leaves nothing half written."""
    taken = {path.resolve() for path in inputs if path}
    for path in [*sheets, *filter(None, [output])]:
        if path.resolve() in taken:
            raise InputError(f"{path}: is named twice; each result needs a file of its own")
        taken.add(path.resolve())
    for path in sheets:
        if path.suffix.lower() not in (".tsv", ".xlsx"):
            raise InputError(f"{path}: give it a name that ends in .tsv or .xlsx")
        if path.exists():
            raise InputError(f"{path}: exists, and may hold your work; choose another name")
