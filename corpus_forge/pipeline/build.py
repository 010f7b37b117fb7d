"""The main job: two editions -> a validated output folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from corpus_forge.corpus.folder import OutputFolder, open_output
from corpus_forge.corpus.manifest import Manifest, read_manifest, versions
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.pipeline.recipe import FILES, Recipe, load_recipe
from corpus_forge.store.executors import Executor, Track, open_executor, untracked
from corpus_forge.store.hashes import hash_code, hash_input, hash_tables, hash_value

Location = Path | str


class Built(NamedTuple):
    """`ran` names the stages that were not in the cache; `messages` are for the user to read."""

    manifest: Manifest
    ran: list[str]
    messages: list[str]


def build(
    out: Location,
    old: Location | None = None,
    modern: Location | None = None,
    *,
    recipe: Location | Recipe = "nutuk",
    corrections: Sequence[Location] = (),
    lexicons: Sequence[Location] = (),
    suffixes: Sequence[Location] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    track: Track = untracked,
) -> Built:
    """`old` and `modern` take the place of the recipe's; the other files are added to its own."""
    recipe = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
    recipe = recipe.with_files(old, modern, corrections=corrections, lexicons=lexicons, suffixes=suffixes)
    if recipe.old is None or recipe.modern is None:
        raise InputError("build needs both editions: give --old and --modern, or try --recipe sample")
    inputs = {name: [hash_input(path) for path in recipe.files(name)] for name in sorted(FILES)}
    if any(Path(out).resolve().is_relative_to(path.resolve()) for name in FILES for path in recipe.files(name)):
        raise InputError(f"{out}: lies in an input folder, so the next build would read it; choose another place")
    analyser = load_analyser(recipe.lexicons, recipe.suffixes)
    origin = {"versions": versions(), "inputs": inputs, "settings": recipe.settings(), "lexicon": analyser.digest}
    key = hash_value(origin, hash_code("."), hash_tables("*.tsv", "*.json"))
    with open_output(Path(out)) as folder:
        messages = []
        if not folder.holds(key):
            with open_executor(jobs, scheduler, track) as executor:
                description = _run_stages(recipe, analyser, folder, executor)
            messages = folder.publish(key, origin | description)
        manifest = read_manifest(folder.path)
        return Built(manifest, folder.cache.ran, [*manifest["warnings"], *messages])


def _run_stages(recipe: Recipe, analyser: Analyser, folder: OutputFolder, executor: Executor) -> dict[str, Any]:
    from corpus_forge.corpus.tables import write_table
    from corpus_forge.pipeline.parallel import build_parallel

    assert recipe.old and recipe.modern
    parallel = build_parallel(recipe.old, recipe.modern, recipe, analyser, folder, executor)
    for name, frame in parallel.tables.items():
        write_table(frame, folder.staging / f"{name}.parquet")
    return parallel.description
