"""Recipes: the inputs and settings of a build, as YAML checked against a schema."""

import os
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from corpus_forge.align.settings import AlignSettings
from corpus_forge.cleanup.filters_settings import FilterSettings
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.corpus.mono.settings import MonoSettings
from corpus_forge.corpus.settings import PairSettings, SplitSettings, VectorSettings
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.pipeline.schema import find_yaml, read_checked
from corpus_forge.store.hashes import hash_input
from corpus_forge.text.files import as_paths, shipped

FILES = {"old", "modern", "mono", "lexicons", "suffixes", "corrections", "suites"}
_TABLES_IN_SETTINGS = {"cleanup": "confusions", "align": "glossaries"}


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    old: Path | None = None
    modern: Path | None = None
    mono: tuple[Path, ...] = ()
    lexicons: tuple[Path, ...] = ()
    suffixes: tuple[Path, ...] = ()
    corrections: tuple[Path, ...] = ()
    suites: tuple[Path, ...] = ()
    ocr: OcrSettings = OcrSettings()
    cleanup: CleanupSettings = CleanupSettings()
    align: AlignSettings = AlignSettings()
    ottoman: OttomanSettings = OttomanSettings()
    pairs: PairSettings = PairSettings()
    split: SplitSettings = SplitSettings()
    filters: FilterSettings = FilterSettings()
    monolingual: MonoSettings = MonoSettings()
    vectors: VectorSettings = VectorSettings()

    def files(self, name: str) -> tuple[Path, ...]:
        value = getattr(self, name) or ()
        return value if isinstance(value, tuple) else (value,)

    def with_files(
        self, old: Path | str | None = None, modern: Path | str | None = None, **more: Sequence[Path | str]
    ) -> "Recipe":
        """With other editions, and with more files under the keys that take several."""
        editions = {side: Path(path) for side, path in (("old", old), ("modern", modern)) if path is not None}
        added = {name: (*self.files(name), *as_paths(paths)) for name, paths in more.items()}
        return self.model_copy(update=editions | added)

    def settings(self) -> dict[str, dict[str, object]]:
        """As plain values, with a user's tables by name and hash: where a file lies does not change the result."""
        settings = self.model_dump(mode="json", exclude=FILES)
        for section, key in _TABLES_IN_SETTINGS.items():
            settings[section][key] = [hash_input(Path(table)) for table in settings[section][key]]
        return settings


def load_recipe(name_or_file: str | Path = "nutuk") -> Recipe:
    """A shipped recipe by its name, or a file. Paths in a recipe start from its own folder."""
    path = find_yaml(name_or_file, shipped("pipelines"), "recipe")
    values = read_checked(path, Recipe).model_dump()

    def located(file: Path | str) -> str:
        # Names on disk are UTF-8 even where the locale is ASCII.
        return str(path.parent / Path(os.fsdecode(str(file).encode())).expanduser())

    for key in FILES:
        if values[key]:
            values[key] = located(values[key]) if key in ("old", "modern") else [*map(located, values[key])]
    for section, key in _TABLES_IN_SETTINGS.items():
        values[section][key] = [*map(located, values[section][key])]
    return Recipe.model_validate(values)
