"""Files of Turkish text -> a validated monolingual corpus, Latin and Ottoman side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpus_forge.corpus.folder import OutputFolder
from corpus_forge.corpus.manifest import versions
from corpus_forge.corpus.mono.sources import PIECE, Source, list_sources
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.pipeline.recipe import Recipe, load_recipe
from corpus_forge.pipeline.runs import Built, Location, run_into
from corpus_forge.store.executors import Executor, Track, open_executor, untracked
from corpus_forge.store.hashes import hash_code, hash_tables
from corpus_forge.text.files import as_paths

if TYPE_CHECKING:
    import polars as pl

    from corpus_forge.corpus.holdout import Holdout


def mono(
    out: Location,
    paths: Sequence[Location] | Path = (),
    *,
    holdout: Location | None = None,
    recipe: Location | Recipe = "nutuk",
    lexicons: Sequence[Location] = (),
    suffixes: Sequence[Location] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    track: Track = untracked,
    **settings: Any,
) -> Built:
    """`paths` take the place of the recipe's `mono`, and `settings` of the keys in its section `monolingual`.

    `holdout` is a folder from `build`, whose valid and test sentences are kept out.
    """
    from corpus_forge.corpus.holdout import Holdout, read_holdout

    given = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
    own = {"mono": as_paths(paths) or given.mono, "monolingual": replace(given.monolingual, **settings)}
    chosen = given.model_copy(update={"old": None, "modern": None, "corrections": (), **own})
    chosen = chosen.with_files(lexicons=lexicons, suffixes=suffixes)
    if not chosen.mono:
        raise InputError("mono needs text: give it files or folders")
    sources = list_sources(chosen.mono)
    held = Holdout() if holdout is None else read_holdout(holdout)

    def stages(analyser: Analyser, folder: OutputFolder) -> dict[str, Any]:
        with open_executor(jobs, scheduler, track) as executor:
            return {"mono": build_mono(sources, held, chosen, analyser, folder, executor), "warnings": []}

    inputs = {"mono": hashes_of(sources), "holdout": [] if holdout is None else [{"valid and test": held.digest}]}
    return run_into(Path(out), chosen, inputs, stages, jobs_to_warm_up(sources, jobs))


def jobs_to_warm_up(sources: Sequence[Source], jobs: int | None) -> int | None:
    """A validating process that starts early saves seconds, but would hold its memory all through a long run."""
    sizes = accumulate(source.path.stat().st_size for source in sources)
    return 1 if any(size > 2 * PIECE for size in sizes) else jobs


def hashes_of(sources: Sequence[Source]) -> list[dict[str, str]]:
    return [{source.name: source.digest for source in sources}] if sources else []


def build_mono(
    sources: Sequence[Source],
    holdout: "Holdout",
    recipe: Recipe,
    analyser: Analyser,
    folder: OutputFolder,
    executor: Executor,
    earlier: Mapping[str, "pl.DataFrame"] = {},
) -> dict[str, Any]:
    """Writes the shards into the staging folder, and the rejects and changes after the `earlier` ones."""
    from corpus_forge.corpus.mono.batches import refined_batches
    from corpus_forge.corpus.mono.refine import Refiner
    from corpus_forge.corpus.mono.stream import write_corpus

    # A choice of pages is meant for the editions.
    ocr = replace(recipe.ocr, pages=type(recipe.ocr)().pages)
    sections = ocr, recipe.cleanup, recipe.filters, recipe.ottoman, recipe.monolingual
    refiner = Refiner(analyser, analyser.digest, *sections, folder.cache)
    settings = recipe.settings()
    settings["monolingual"].pop("text")
    version = [
        [settings[name] for name in ("ocr", "cleanup", "filters", "ottoman", "monolingual")],
        hash_code("cleanup", "ocr", "ottoman", "stats", "corpus/mono", "corpus/copies.py", "corpus/tables.py"),
        [analyser.digest, hash_tables("*.tsv", "*.json"), versions()],
    ]
    batches = refined_batches(sources, refiner, version, folder.cache, executor)
    written = write_corpus(batches, holdout, folder.staging, executor, recipe.monolingual.text, earlier)
    if not written["counts"]["kept"]:
        causes = [*written["problems"], *(f"{row['reason']}: {row['count']:,}" for row in written["rejects"])]
        why = f" ({'; '.join(causes[:3])})" if causes else ""
        raise InputError(f"{', '.join(map(str, recipe.mono[:3]))}: holds no sentence to keep{why}")
    return written | {"counts": {"files": len(sources), **written["counts"]}}
