"""The main job: two editions -> a validated output folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpus_forge.corpus.folder import OutputFolder
from corpus_forge.corpus.mono.sources import Source, list_sources
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.pipeline.mono import build_mono, hashes_of, jobs_to_warm_up
from corpus_forge.pipeline.recipe import Recipe, load_recipe
from corpus_forge.pipeline.runs import Built, Location, run_into
from corpus_forge.store.executors import Executor, Track, open_executor, untracked


def build(
    out: Location,
    old: Location | None = None,
    modern: Location | None = None,
    *,
    mono: Sequence[Location] = (),
    recipe: Location | Recipe = "nutuk",
    corrections: Sequence[Location] = (),
    lexicons: Sequence[Location] = (),
    suffixes: Sequence[Location] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    track: Track = untracked,
) -> Built:
    """`old` and `modern` take the place of the recipe's; the other files are added to its own."""
    given = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
    chosen = given.with_files(old, modern, mono=mono, corrections=corrections, lexicons=lexicons, suffixes=suffixes)
    if chosen.old is None or chosen.modern is None:
        raise InputError("build needs both editions: give --old and --modern, or try --recipe sample")
    sources = list_sources(chosen.mono)

    def stages(analyser: Analyser, folder: OutputFolder) -> dict[str, Any]:
        with open_executor(jobs, scheduler, track) as executor:
            return _run_stages(chosen, sources, analyser, folder, executor)

    return run_into(Path(out), chosen, {"mono": hashes_of(sources)}, stages, jobs_to_warm_up(sources, jobs))


def _run_stages(
    recipe: Recipe, sources: Sequence[Source], analyser: Analyser, folder: OutputFolder, executor: Executor
) -> dict[str, Any]:
    from corpus_forge.corpus.holdout import holdout_of
    from corpus_forge.corpus.tables import write_table
    from corpus_forge.pipeline.parallel import build_parallel

    assert recipe.old and recipe.modern
    parallel = build_parallel(recipe.old, recipe.modern, recipe, analyser, folder, executor)
    for name, frame in parallel.tables.items():
        write_table(frame, folder.staging / f"{name}.parquet")
    if not recipe.mono:
        return parallel.description
    mono = build_mono(sources, holdout_of(parallel.pairs), recipe, analyser, folder, executor, parallel.tables)
    return parallel.description | {"mono": mono}
