import json
from pathlib import Path
from typing import Annotated, Any

import typer

from corpus_forge.cli.common import Lexicons, Suffixes, emit, say
from corpus_forge.cli.ottomanize import MethodOption, UnknownOption
from corpus_forge.ottoman.settings import OttomanSettings


def command(
    gold: Annotated[
        Path | None, typer.Argument(metavar="[GOLD]", help="A table or CoNLL-U file; the regression set if left out.")
    ] = None,
    minimum: Annotated[
        float, typer.Option("--min", metavar="ACCURACY", min=0, max=100, help="Exit 1 under this, as 0.9 or 90.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure and error as JSON.")] = False,
    errors: Annotated[bool, typer.Option("--errors", help="List each wrong word.")] = False,
    ids: Annotated[Path | None, typer.Option(metavar="FILE", help="Check only the sentences with these ids.")] = None,
    unknown: UnknownOption = "guess",
    method: MethodOption = "full",
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Measure the Ottomanizer's word accuracy against true spellings."""
    from corpus_forge.ottoman.check import check
    from corpus_forge.text.files import read_text

    chosen = read_text(ids).replace(",", " ").split() if ids else ()
    result = check(gold, OttomanSettings(unknown, method), lexicon or (), suffixes or (), chosen)
    emit([json.dumps(result, ensure_ascii=False, indent=1)] if as_json else _lines(result, errors))
    least = minimum / 100 if minimum > 1 else minimum
    if result["accuracy"] < least:
        say(f"word accuracy {result['accuracy']:.2%} is under the minimum of {least:.2%}")
        raise typer.Exit(1)


def _lines(result: dict[str, Any], errors: bool) -> list[str]:
    low, high = result["interval"]
    return [
        f"{result['set']} ({result['sentences']:,} sentences, {result['words']:,} words)",
        f"word accuracy: {result['accuracy']:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"coverage: {result['coverage']:.1%} of words are from the lexicon",
        f"sentences with a word that is not: {result['sentences_with_unknown_words']:.1%}",
        "accuracy by source:",
        *(f"  {source}: {part['accuracy']:.1%} of {part['words']:,}" for source, part in result["by_source"].items()),
        "errors by kind:",
        *(f"  {kind}: {count:,}" for kind, count in result["errors_by_kind"].items()),
        *(
            "\t".join(error[key] for key in ("sentence", "kind", "latin", "ours", "gold"))
            for error in result["errors"]
            if errors
        ),
    ]
