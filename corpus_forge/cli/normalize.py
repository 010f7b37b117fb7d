import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit, not_an_input, say
from corpus_forge.cli.models import Model, TargetText, lines_of
from corpus_forge.errors import InputError

if TYPE_CHECKING:
    from corpus_forge.rewrite.normalize.normalizer import Normalizer
    from corpus_forge.rewrite.normalize.pairs import Pairs, WordPair

command = typer.Typer(help="Turn old spellings into modern ones, word by word, in any language.", rich_markup_mode=None)

_PAIRS = "A table of old and modern words in running order, or a built corpus."
Silver = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Modern text to spell the old way and learn from; repeatable.")
]
Rules = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Old and modern letters, for --silver; learned if left out.")
]
Language = Annotated[str, typer.Option(metavar="CODE", help="Whose word list to use: auto, none, or such as de.")]
KnownOnly = Annotated[bool, typer.Option("--known-only", help="Copy a word unless it becomes a known one.")]


@command.command()
def train(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help=_PAIRS)],
    model: Model,
    target_text: TargetText = None,
    silver: Silver = None,
    rules: Rules = None,
    language: Language = "auto",
) -> None:
    """Learn from word pairs."""
    from corpus_forge.rewrite.model_file import check_replaceable
    from corpus_forge.rewrite.normalize.normalizer import KIND

    check_replaceable(model, KIND)
    learn, words = _learner(target_text, silver, rules, language), _read(pairs).words
    normalizer = learn(words)
    normalizer.save(model)
    say(f"Learned from {len(words):,} pairs (word list: {normalizer.candidates.language or 'none'}); wrote {model}.")


@command.command()
def apply(
    model: Model,
    file: InputFile = None,
    output: OutputFile = None,
    words: Annotated[
        bool | None, typer.Option("--words/--text", help="A word a line, or running text; told apart if left out.")
    ] = None,
    known_only: KnownOnly = False,
) -> None:
    """Normalise a word list or running text; line N in is line N out."""
    from corpus_forge.rewrite.normalize.normalizer import load_normalizer
    from corpus_forge.text.files import read_lines

    not_an_input(output, model)
    emit(load_normalizer(model).apply(read_lines(file), word_list=words, known_only=known_only), output)


@command.command()
def evaluate(
    file: Annotated[Path, typer.Argument(metavar="PAIRS", help=f"{_PAIRS} With --coverage, an old text.")],
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The model to score; cross-validation if left out.")
    ] = None,
    by_coverage: Annotated[
        bool, typer.Option("--coverage", help="Score with no gold, by the share of known words.")
    ] = False,
    repeats: Annotated[int, typer.Option(metavar="N", min=1, help="Rounds of cross-validation.")] = 10,
    target_text: TargetText = None,
    silver: Silver = None,
    rules: Rules = None,
    language: Language = "auto",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    lexicon: Lexicons = None,
    suffixes: Suffixes = None,
) -> None:
    """Score a model, or cross-validate 75/5/20, by group if the table has that column."""
    from corpus_forge.corpus.statistics import as_lines
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.rewrite.normalize import evaluation
    from corpus_forge.rewrite.normalize.normalizer import load_normalizer

    if model and (target_text or silver or rules or language != "auto"):
        raise InputError("--target-text, --silver, --rules and --language are for training, and --model is trained")
    if model is None:
        if by_coverage:
            raise InputError("--coverage needs --model")
        pairs = _read(file)
        learn = _learner(target_text, silver, rules, language)
        rows = evaluation.cross_validate(pairs.words, pairs.groups, repeats, learn)
    elif by_coverage:
        analyser = load_analyser(lexicon or (), suffixes or ()) if lexicon or suffixes else None
        rows = evaluation.coverage(load_normalizer(model), lines_of([file]), analyser)
    else:
        rows = evaluation.evaluate(load_normalizer(model), _read(file, "test").words)
    emit([json.dumps(rows, ensure_ascii=False)] if as_json else as_lines(rows))


def _read(path: Path, split: str = "train") -> "Pairs":
    from corpus_forge.rewrite.normalize.pairs import read_pairs

    pairs = read_pairs(path, split)
    if pairs.gaps:
        say(f"{path}: left out the rows that lack a word: {len(pairs.gaps):,}, from line {pairs.gaps[0]} on")
    return pairs


def _learner(
    target_text: list[Path] | None, silver: list[Path] | None, rules: Path | None, language: str
) -> Callable[[Sequence["WordPair"]], "Normalizer"]:
    from corpus_forge.rewrite.normalize.silver import read_rules
    from corpus_forge.rewrite.normalize.training import train

    if rules and not silver:
        raise InputError("--rules needs --silver, the modern text to run them on")
    written = read_rules(rules) if rules else ()
    text, silver_text = lines_of(target_text), lines_of(silver)
    return partial(train, target_text=text, silver_text=silver_text, rules=written, language=language.lower())
