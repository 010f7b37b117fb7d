from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cleanup.settings import CleanupSettings, Correction
from corpus_forge.cli.clean import check_targets, report_option
from corpus_forge.cli.common import Jobs, Lexicons, OutputFile, Scheduler, Suffixes, emit, say, track
from corpus_forge.errors import InputError
from corpus_forge.ocr.settings import OcrSettings


def command(
    scan: Annotated[Path, typer.Argument(metavar="SCAN", help="A PDF, a TIFF, an image, or a folder of them.")],
    output: OutputFile = None,
    pages: Annotated[str, typer.Option(metavar="RANGES", help="Such as 2-3,7,10-; all if left out.")] = "",
    truth: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The true text of these pages: print error rates by step.")
    ] = None,
    cache: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep each page here once read, so that a broken run resumes.")
    ] = None,
    changes: Annotated[Path | None, report_option("every change")] = None,
    rejects: Annotated[Path | None, report_option("the page numbers, running heads and footnotes")] = None,
    doubtful: Annotated[Path | None, report_option("the words that are unknown or were read with doubt")] = None,
    words: Annotated[Path | None, report_option("each word with its box and confidence")] = None,
    correction: Annotated[
        Correction, typer.Option(help="Correct words where the text shows damage, everywhere, or nowhere.")
    ] = "auto",
    language: Annotated[str, typer.Option(metavar="MODEL", help="Tesseract's model.")] = "tur",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """A scan -> clean text, a paragraph a line. Always reads the pixels."""
    from corpus_forge.cleanup import reports
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.ocr import steps
    from corpus_forge.ocr.formats import scan_files
    from corpus_forge.ocr.read import clean_document, read_document
    from corpus_forge.ocr.records import Word
    from corpus_forge.store.cache import Cache
    from corpus_forge.store.executors import open_executor
    from corpus_forge.text.files import read_text

    try:
        settings, cleanup = OcrSettings("never", pages, language), CleanupSettings(correction)
    except ValueError as error:
        raise InputError(str(error)) from error
    sheets = [path for path in (changes, rejects, doubtful, words) if path]
    check_targets(sheets, output, [*scan_files(scan), truth, *(lexicon or ()), *(suffixes or ())])
    true_text = read_text(truth) if truth else ""
    if truth and not any(map(str.isalnum, true_text)):
        raise InputError(f"{truth}: holds no words")
    analyser = load_analyser(lexicon or (), suffixes or ())
    with open_executor(jobs, scheduler, track) as executor:
        document = read_document(scan, analyser, settings, Cache(cache), executor, keep_words=bool(words or truth))
        problems = document.problems
        if not document.text.strip():
            for problem in problems[:-1]:
                say(problem)
            raise InputError(problems[-1])
        rates = steps.score_steps(true_text, scan, document, analyser, settings, cleanup, executor) if truth else {}
    cleaned = clean_document(document, analyser, cleanup, scan.name)
    reports.write_reports(cleaned, changes, rejects, doubtful)
    if words:
        reports.write_table(words, dict.fromkeys(Word._fields, 12), document.words)
    emit((paragraph.text for paragraph in cleaned.paragraphs), output)
    for line in [*problems, *(steps.table(rates) if rates else ())]:
        say(line)
