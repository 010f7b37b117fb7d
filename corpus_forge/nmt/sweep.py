"""Parameter searches: one setting varied at a time from a baseline, scored on the valid split."""

import io
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import BaseModel, ConfigDict, Field

from corpus_forge.nmt import opennmt
from corpus_forge.nmt.checkpoints import Report
from corpus_forge.nmt.model import Model
from corpus_forge.nmt.settings import Preset, load_preset, preset_name, sides_of
from corpus_forge.nmt.train import quiet, train_in, vectors_files
from corpus_forge.pipeline.schema import find_yaml, read_checked
from corpus_forge.store.atomic import write_atomically
from corpus_forge.store.hashes import hash_value
from corpus_forge.text.files import shipped
from corpus_forge.validate.verdict import require_valid

_PLOTS_IN_ROW = 4


class Search(BaseModel):
    """`vary` and the keys of `fixed` are a preset's own, or else options of OpenNMT."""

    model_config = ConfigDict(extra="forbid")

    vary: str
    values: tuple[str, ...] = Field(min_length=1)
    fixed: dict[str, str] = {}


class Sweep(BaseModel):
    """`fixed` changes the preset for every search."""

    model_config = ConfigDict(extra="forbid")

    task: str = "ottoman-modern"
    preset: str = "thesis-baseline"
    fixed: dict[str, str] = {}
    searches: tuple[Search, ...] = Field(min_length=1)


def trials_of(name_or_file: str | Path) -> tuple[str, list[tuple[str, str, Preset]]]:
    """The task, and each trial's setting, value and whole preset."""
    path = find_yaml(name_or_file, shipped("pipelines") / "nmt" / "sweeps", "sweep")
    plan = read_checked(path, Sweep)
    sides_of(plan.task)
    baseline = load_preset(path.parent / plan.preset if plan.preset.endswith((".yaml", ".yml")) else plan.preset)

    def preset_with(settings: dict[str, str]) -> Preset:
        own = {name: value for name, value in settings.items() if name in Preset.model_fields}
        return baseline.changed(
            {**own, "opennmt": {name: settings[name] for name in settings if name not in own}}, path
        )

    return plan.task, [
        (search.vary, value, preset_with(plan.fixed | search.fixed | {search.vary: value}))
        for search in plan.searches
        for value in search.values
    ]


def sweep_folder(corpus: Path, name_or_file: str | Path) -> Path:
    return corpus / "models" / f"sweep.{preset_name(name_or_file)}"


def sweep(
    corpus: Path | str,
    name_or_file: str | Path = "thesis",
    *,
    mono: Path | str | None = None,
    jobs: int | None = None,
    report: Report = quiet,
) -> pl.DataFrame:
    """Finished trials are not run again, and equal ones are run once. The table and plots are kept up to date."""
    opennmt.require_installed()
    corpus, mono = Path(corpus), Path(mono) if mono else None
    task, trials = trials_of(name_or_file)
    require_valid(corpus)
    for *_, preset in trials:
        vectors_files(corpus, task, preset)  # Missing vectors are better found now than after days.
    folder, rows = sweep_folder(corpus, name_or_file), []
    for number, (setting, value, preset) in enumerate(trials, 1):
        report(f"Trial {number} of {len(trials)}: {setting} {value}")
        name = hash_value(task, preset.model_dump())[:12]
        model = train_in(folder / name, corpus, task, preset, mono, jobs, report)
        rows += [{"setting": setting, **point, "model": name} for point in _points(setting, value, model)]
        table = pl.DataFrame(rows)
        write_atomically(folder / "results.tsv", table.write_csv(separator="\t"))
        write_atomically(folder / "results.png", _plots(table))
    return table


def _points(setting: str, value: str, model: Model) -> list[dict[str, Any]]:
    """A search over epochs is one long run, read at each of its checkpoints."""
    if setting == "epochs":
        return [{"value": f"{kept.epoch:g}", "bleu": kept.bleu} for kept in model.checkpoints if kept.member == 1]
    return [{"value": value, "bleu": model.bleu}]


def _plots(table: pl.DataFrame) -> bytes:
    from matplotlib.figure import Figure

    searches = table.partition_by("setting")
    columns = min(len(searches), _PLOTS_IN_ROW)
    rows = -(-len(searches) // columns)
    figure = Figure(figsize=(4 * columns, 3 * rows), layout="constrained")
    for number, search in enumerate(searches, 1):
        axes = figure.add_subplot(rows, columns, number, xlabel=search["setting"][0], ylabel="validation BLEU")
        numbers = search["value"].cast(pl.Float64, strict=False)
        if numbers.has_nulls():
            axes.bar_label(axes.bar(search["value"].to_list(), search["bleu"].to_list()))
        else:
            axes.plot(numbers, search["bleu"], marker=".")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
