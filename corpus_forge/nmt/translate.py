"""Ordinary text in, ordinary text out, a line for a line."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus_forge.errors import InputError
from corpus_forge.nmt import opennmt
from corpus_forge.nmt.model import RECORD, Model, finished_models, read_model
from corpus_forge.nmt.numerals import around_numbers, keeps_numbers
from corpus_forge.nmt.reading import tokens_of
from corpus_forge.nmt.settings import preset_name, sides_of
from corpus_forge.nmt.units import Units
from corpus_forge.nmt.windows import Tokens, cut_input
from corpus_forge.rewrite.writing import as_text
from corpus_forge.text.files import read_lines
from corpus_forge.text.script import ARABIC_SCRIPT

TWO_STEPS = ("ottoman-old", "old-modern")

_LONGEST_INPUT = 100
_LONGEST_WORD = 60


def translate(
    lines: Sequence[str],
    folder: Path | str,
    task: str | None = None,
    preset: str | Path | None = None,
    *,
    two_step: bool = False,
    jobs: int | None = None,
) -> list[str]:
    """`folder` is a model's own, or a corpus: then the model is the preset's, or else the task's best on valid."""
    opennmt.require_installed()
    if two_step and task not in (None, "ottoman-modern"):
        raise InputError(f"{task} has one step; two steps lead from ottoman to modern")
    models = [_find(Path(folder), step, preset) for step in (TWO_STEPS if two_step else [task])]
    lines = [lines] if isinstance(lines, str) else lines
    _check_script(lines, models[0][1].task)
    for place, model in models:
        lines = decode(lines, place, model, model.weights, jobs)
    return list(lines)


def _find(folder: Path, task: str | None, preset: str | Path | None) -> tuple[Path, Model]:
    if (folder / RECORD).is_file():
        model = read_model(folder)
        if task not in (None, model.task):
            raise InputError(f"{folder}: translates {model.task}, not {task}")
        if model.bleu is None:
            raise InputError(f"{folder}: its training has not finished; run the same corpus-forge nmt train again")
        return folder, model
    if task is None:
        raise InputError(f"{folder}: not a model's folder; for a corpus, name the --task")
    if not (found := finished_models(folder, task, preset)):
        named = f" with the preset {preset_name(preset)}" if preset else ""
        raise InputError(f"{folder}: has no finished model of {task}{named}; run corpus-forge nmt train")
    return found[0]


def _check_script(lines: Sequence[str], task: str) -> None:
    letters = "".join(filter(str.isalpha, "".join(lines)))
    is_ottoman = len(ARABIC_SCRIPT.findall(letters)) > len(letters) / 10
    is_latin = len(ARABIC_SCRIPT.findall(letters)) < len(letters) * 0.9
    if letters and not (is_ottoman if task.startswith("ottoman") else is_latin):
        raise InputError(f"the input is in {'Latin' if is_latin else 'Ottoman'} letters, which {task} does not read")


def decode(lines: Sequence[str], folder: Path, model: Model, weights: Sequence[str], jobs: int | None) -> list[str]:
    """With several weights, as an ensemble. A token that holds a letter which the model never read is copied."""
    units, alphabet, side = Units(model.preset, folder), set(model.alphabet), sides_of(model.task)[0]

    def parts(line: str) -> list[Tokens | str]:
        """Copied tokens, and windows to translate."""
        found: list[Tokens | str] = []
        tokens = tokens_of(line, side)
        for is_known, run in groupby(tokens, lambda token: alphabet.issuperset(token) and len(token) <= _LONGEST_WORD):
            words = list(run)
            found += cut_input(words, model.preset.window or _LONGEST_INPUT, model.cutting) if is_known else words
        return found

    cut = [parts(line) for line in lines]
    windows = [part for line in cut for part in line if isinstance(part, list)]
    windows += [part for window in windows for part in around_numbers(window) if isinstance(part, list)]
    sources = list(dict.fromkeys(units.line(units.segmented(window)) for window in windows))
    outputs = dict(zip(sources, _search(sources, folder, weights, model.preset.beam, jobs), strict=True))

    def translated(part: Tokens | str) -> Tokens:
        if isinstance(part, str):
            return [part]
        output = units.tokens(outputs[units.line(units.segmented(part))]) or part
        if keeps_numbers(part, output, model.converted_numbers):
            return output
        return [token for piece in around_numbers(part) for token in translated(piece)]

    return [
        as_text([token for part in pieces for token in translated(part)], line, model.forms)
        for line, pieces in zip(lines, cut, strict=True)
    ]


def _search(sources: Sequence[str], folder: Path, weights: Sequence[str], beam: int, jobs: int | None) -> list[str]:
    if not sources:
        return []
    with TemporaryDirectory() as scratch:
        source, output = Path(scratch, "source"), Path(scratch, "output")
        source.write_bytes("".join(f"{line}\n" for line in sources).encode())
        search = ["-beam_size", beam, "-ban_unk_token", "-min_length", 1, "-max_length", 2000, "-max_length_ratio", 2]
        batches = ["-batch_type", "tokens", "-batch_size", 2048, "-self_attn_type", "scaled-dot"]
        opennmt.run(
            "translate", ["-model", *weights, "-src", source, "-output", output, *search, *batches], folder, jobs
        )
        return read_lines(output)
