from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpus_forge.cli.common import Lexicons, Suffixes, emit, say

if TYPE_CHECKING:
    from corpus_forge.ottoman.extend.edit import Outcome

command = typer.Typer(help="Look up, extend and lint lexicons and suffix tables.", rich_markup_mode=None)

To = Annotated[Path, typer.Option(metavar="FILE", help="Your own lexicon, a .tsv file; made if it does not exist.")]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite rows that your lexicon already has.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and write nothing.")]


@command.command()
def lookup(words: list[str], lexicon: Lexicons = None, suffixes: Suffixes = None) -> None:
    """Show the readings of words, in either script."""
    from corpus_forge.ottoman.extend.lookup import lookup

    emit("\t".join(reading) for word in words for reading in lookup(word, lexicon or (), suffixes or ()))


@command.command()
def missing(
    corpus: Annotated[Path, typer.Argument(help="A text file, a folder of them, or a built corpus.")],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="SHEET", help="A new .xlsx file; printed if left out."),
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many missing stems.")] = 500,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """List unknown stems by the tokens they would gain, then the commonest ambiguous ones."""
    from corpus_forge.ottoman.extend.missing import Wanted, missing_stems, write_missing

    wanted = missing_stems(_lines(corpus), count, lexicon or (), suffixes or ())
    if output is None:
        emit("\t".join(map(str, row)) for row in (Wanted._fields, *wanted))
    else:
        write_missing(wanted, output)
        say(f"{len(wanted):,} stems are in {output}; under ottoman type the spelling or ok, then import it")


@command.command()
def add(
    latin: str,
    ottoman: str,
    to: To,
    word_class: Annotated[str, typer.Option("--class", help="noun, adjective, verb, name, ...")] = "",
    flags: Annotated[str, typer.Option(help="Such as 'drop front'.")] = "",
    replace: Replace = False,
) -> None:
    """Add one stem."""
    from corpus_forge.ottoman.extend.edit import add_stem

    _report([add_stem(latin, ottoman, to, word_class, flags, replace=replace)])


@command.command("import")
def import_(
    table: Annotated[Path, typer.Argument(help="TSV, CSV or .xlsx with the columns latin and ottoman.")],
    to: To,
    replace: Replace = False,
    dry_run: DryRun = False,
) -> None:
    """Add the stems of a table, and show what each changes."""
    from corpus_forge.ottoman.extend.edit import import_stems

    _report(import_stems(table, to, replace=replace, dry_run=dry_run))


@command.command()
def learn(
    pairs: Annotated[Path, typer.Argument(help="Sentences in both scripts, in any form that check reads.")],
    to: To,
    dry_run: DryRun = False,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Add the unknown stems of sentences whose Ottoman spelling you have."""
    from corpus_forge.ottoman.extend.learn import learn_stems

    _report(learn_stems(pairs, to, lexicon or (), suffixes or (), dry_run=dry_run))


@command.command()
def lint(
    files: Annotated[list[Path] | None, typer.Argument(help="Lexicons; the shipped tables if none is given.")] = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Find faulty rows in lexicons and suffix tables."""
    from corpus_forge.ottoman.extend.lint import lint

    faults = lint([*(files or ()), *(lexicon or ())], suffixes or ())
    emit(faults)
    say(f"faults: {len(faults):,}")
    raise typer.Exit(1 if faults else 0)


def _lines(corpus: Path) -> Iterator[str]:
    from corpus_forge.corpus.manifest import find_manifest
    from corpus_forge.text.files import files_under, read_lines

    if find_manifest(corpus):
        from corpus_forge.corpus.tables import read_output

        yield from read_output(corpus)["old"]
    else:
        yield from (line for file in files_under(corpus) for line in read_lines(file))


def _report(outcomes: Sequence["Outcome"]) -> None:
    emit(f"{action}\t{detail}" for action, _, detail in outcomes if action != "refused")
    refused = [outcome for outcome in outcomes if outcome.action == "refused"]
    for _, place, detail in refused:
        say(f"corpus-forge: {place}: {detail}")
    say(
        ", ".join(f"{count:,} {action}" for action, count in Counter(each.action for each in outcomes).items())
        or "no rows"
    )
    raise typer.Exit(2 if refused else 0)
