"""What `build` and `mono` share: run the stages unless the folder already holds their result, then validate it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from corpus_forge.corpus.folder import OutputFolder, open_output
from corpus_forge.corpus.manifest import Manifest, find_manifest, read_manifest, versions
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.pipeline.recipe import FILES, Recipe
from corpus_forge.store.hashes import hash_code, hash_input, hash_tables, hash_value
from corpus_forge.validate.engine import warm_up
from corpus_forge.validate.verdict import Verdict, current_verdict

Location = Path | str


class Built(NamedTuple):
    """`ran` names the stages that were not in the cache; `messages` are for the user to read."""

    manifest: Manifest
    ran: list[str]
    messages: list[str]
    verdict: Verdict

    @property
    def skipped(self) -> list[str]:
        """A line for each monolingual file, or part of one, that could not be read."""
        return _skipped(self.manifest)


def run_into(
    out: Path,
    recipe: Recipe,
    inputs: dict[str, Any],
    stages: Callable[[Analyser, OutputFolder], dict[str, Any]],
    jobs: int | None = None,
) -> Built:
    """`inputs` has the hashes that the caller took; `stages` fills the staging folder and describes the result."""
    if any(out.resolve().is_relative_to(path.resolve()) for name in FILES for path in recipe.files(name)):
        raise InputError(f"{out}: lies in an input folder, so the next build would read it; choose another place")
    inputs = {
        name: [hash_input(path) for path in recipe.files(name)] for name in sorted(FILES - inputs.keys())
    } | inputs
    analyser = load_analyser(recipe.lexicons, recipe.suffixes)
    origin = {"versions": versions(), "inputs": inputs, "settings": recipe.settings(), "lexicon": analyser.digest}
    key = hash_value(origin, hash_code("."), hash_tables("*.tsv", "*.json"))
    with open_output(out) as folder:
        earlier, messages = find_manifest(out), []
        if earlier:
            _check_same_kind(out, earlier, recipe)
        if not (earlier and folder.holds(key)) or _skipped(earlier):
            warm_up(jobs)
            messages = folder.publish(key, origin | stages(analyser, folder))
        manifest = read_manifest(out)
        verdict = current_verdict(out) or _validated(out, recipe)
        return Built(manifest, folder.cache.ran, [*manifest["warnings"], *messages], verdict)


def _skipped(manifest: Manifest) -> list[str]:
    return list(manifest.get("mono", {}).get("problems", ()))


def _check_same_kind(out: Path, earlier: Manifest, recipe: Recipe) -> None:
    has_pairs = "pairs.parquet" in earlier["outputs"]
    if has_pairs and recipe.old is None:
        raise InputError(
            f"{out}: holds a parallel corpus, which mono would replace; "
            f"use build --mono, or another --out with --holdout {out}"
        )
    if not has_pairs and recipe.old is not None:
        raise InputError(f"{out}: holds a corpus from mono, which build would replace; choose another --out")


def _validated(out: Path, recipe: Recipe) -> Verdict:
    from corpus_forge.validate.run import validate

    return validate(out, recipe.suites, recipe.lexicons, recipe.suffixes)
