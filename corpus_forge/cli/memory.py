from pathlib import Path
from typing import Annotated

import typer

from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit, not_an_input, say
from corpus_forge.cli.models import Model

command = typer.Typer(help="Find and recombine the examples of a built corpus, old to modern.", rich_markup_mode=None)


@command.command()
def build(
    corpus: Annotated[Path, typer.Argument(metavar="DIR", help="A built corpus; its train split is the bank.")],
    model: Model,
    tune: Annotated[bool, typer.Option(help="Fit the weights to the valid split.")] = True,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Make an example bank with word and phrase links."""
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.rewrite.memory.translator import KIND, memory_of_corpus
    from corpus_forge.rewrite.model_file import check_replaceable

    check_replaceable(model, KIND)
    memory = memory_of_corpus(corpus, load_analyser(lexicon or (), suffixes or ()), tuned=tune)
    memory.save(model)
    say(f"Linked {len(memory.bank.examples):,} examples; wrote {model}.")


@command.command()
def match(
    model: Model,
    file: InputFile = None,
    output: OutputFile = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="The most matches for a line.")] = 3,
    least: Annotated[float, typer.Option(metavar="SHARE", min=0, max=1, help="The lowest similarity.")] = 0.6,
) -> None:
    """Print each line's exact and fuzzy matches, with their place in the book, as TSV."""
    from corpus_forge.rewrite.memory.translator import load_bank
    from corpus_forge.text.files import read_lines

    not_an_input(output, model)
    bank = load_bank(model)
    rows = [(at, *found) for at, line in enumerate(read_lines(file), 1) for found in bank.matches(line, count, least)]
    emit(("\t".join(map(str, row)) for row in [("line", "similarity", "old", "modern", "source"), *rows]), output)


@command.command()
def translate(
    model: Model,
    file: InputFile = None,
    output: OutputFile = None,
    glossary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An edited glossary, whose changes are obeyed.")
    ] = None,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Translate old Turkish, a sentence a line; line N in is line N out."""
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.rewrite.memory.glossary import read_glossary
    from corpus_forge.rewrite.memory.translator import load_memory
    from corpus_forge.text.files import read_lines

    not_an_input(output, model, glossary)
    lines, glosses = read_lines(file), read_glossary(glossary) if glossary else None
    emit(load_memory(model, load_analyser(lexicon or (), suffixes or ())).translate(lines, glosses), output)


@command.command("glossary")
def export_glossary(
    model: Model,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="A new .tsv or .xlsx file; printed if left out."),
    ] = None,
) -> None:
    """Export the old-to-modern glossary that the bank holds, with counts."""
    from corpus_forge.rewrite.memory.glossary import glossary_lines, learn_glossary, write_glossary
    from corpus_forge.rewrite.memory.translator import load_bank

    glosses = learn_glossary(load_bank(model))
    if output is None:
        emit(glossary_lines(glosses))
    else:
        write_glossary(glosses, output)
        say(f"{len(glosses):,} stems are in {output}; edit the column modern, and pass the file as --glossary.")
