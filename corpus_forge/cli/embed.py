from pathlib import Path
from typing import Annotated, Any

import typer

from corpus_forge.cli.common import Jobs, emit, say, track
from corpus_forge.corpus.settings import VectorMethod, VectorSettings
from corpus_forge.errors import InputError

_DEFAULTS = VectorSettings()


def _setting(what: str, default: object) -> Any:
    return typer.Option(help=f"{what}; the recipe's if left out, or else {default}.")


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder from build or mono.")],
    mono: Annotated[Path | None, typer.Option(metavar="DIR", help="Also learn from this monolingual corpus.")] = None,
    method: Annotated[VectorMethod | None, _setting("The model", _DEFAULTS.method)] = None,
    size: Annotated[int | None, _setting("Numbers in a vector", _DEFAULTS.size)] = None,
    window: Annotated[int | None, _setting("Tokens of context on each side", _DEFAULTS.window)] = None,
    epochs: Annotated[int | None, _setting("Passes over the text", "3 to 15, by its size")] = None,
    min_count: Annotated[int | None, _setting("Uses that a word outside train needs", _DEFAULTS.min_count)] = None,
    seed: Annotated[int | None, _setting("For the first weights and the sampling", _DEFAULTS.seed)] = None,
    near: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Train nothing; list this word's neighbours. Repeatable.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="Neighbours to list.")] = 10,
    jobs: Jobs = None,
) -> None:
    """Train word vectors on a corpus, or list a word's nearest neighbours."""
    from corpus_forge.corpus.statistics import as_lines
    from corpus_forge.corpus.vectors import embed
    from corpus_forge.corpus.vectors_files import nearest

    asked = {"method": method, "size": size, "window": window, "epochs": epochs, "min_count": min_count, "seed": seed}
    settings: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    if near:
        if settings or mono:
            raise InputError("--near only reads the vectors; train them first, without it")
        emit("\t".join(map(str, row)) for row in nearest(folder, near, count).rows())
        return
    record = embed(folder, mono, jobs=jobs, track=track, **settings)
    lines = as_lines(record["spaces"])
    if record["coverage"]:
        lines += ["", *as_lines(record["coverage"])]
    if words := record["counterparts"]["asked"]:
        found = record["counterparts"]["found"]
        lines += [
            "",
            f"A modern counterpart is among the ten nearest for {found} of {words} old words ({found / words:.0%}).",
        ]
    emit(lines)
    say(f"The vectors are in {folder / 'vectors'}.")
