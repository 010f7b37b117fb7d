"""The cached stages between the editions' sentences and the rows of the corpus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter

from corpus_forge.align.clauses import cut_pairs
from corpus_forge.align.editions import TABLES, Alignment, Pair, align_editions
from corpus_forge.corpus.corrections import Correction
from corpus_forge.corpus.selection import Selection, select_rows
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ottoman.ottomanizer import Line, ottomanizer_for
from corpus_forge.pipeline.recipe import Recipe
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Track
from corpus_forge.store.hashes import hash_code, hash_tables, hash_value
from corpus_forge.text.records import Passage

Result = TypeVar("Result")


class Aligned(NamedTuple):
    alignment: Alignment
    pieces: list[list[Pair]]


def cached(cache: Cache, stage: str, key: object, kind: type[Result], compute: Callable[[], Result]) -> Result:
    adapter = TypeAdapter(kind)
    if (stored := cache.get(stage, key)) is not None:
        return adapter.validate_python(stored)
    result = compute()
    cache.put(stage, key, adapter.dump_python(result, mode="json"))
    return result


def align(
    old: Sequence[Passage], modern: Sequence[Passage], pins: Sequence[tuple[str, str]], recipe: Recipe, cache: Cache
) -> Aligned:
    """The threshold is applied later, so that a user can accept a pair under it, or move it at no cost."""
    settings = replace(recipe.align, min_score=0.0)

    def compute() -> Aligned:
        alignment = align_editions(old, modern, settings, pins)
        return Aligned(alignment, cut_pairs(alignment.pairs, settings))

    versions = hash_code("align", "stats", "text", "pipeline/stages.py"), hash_tables(*TABLES)
    key = hash_value(old, modern, pins, recipe.settings()["align"] | {"min_score": 0}, versions)
    return cached(cache, "align", key, Aligned, compute)


def select(aligned: Aligned, corrections: Sequence[Correction], recipe: Recipe, cache: Cache) -> Selection:
    pairs, min_score = aligned.alignment.pairs, recipe.align.min_score
    pieces = aligned.pieces if recipe.pairs.cut else [[pair] for pair in pairs]
    versions = hash_code("corpus", "text"), hash_tables("abbreviations.tsv", "numbered.tsv")
    key = hash_value(pairs, pieces, corrections, min_score, recipe.settings()["split"], versions)
    return cached(
        cache, "split", key, Selection, lambda: select_rows(pairs, pieces, corrections, min_score, recipe.split)
    )


def ottomanize(texts: Sequence[str], analyser: Analyser, recipe: Recipe, cache: Cache, track: Track) -> list[Line]:
    def compute() -> list[Line]:
        ottomanizer = ottomanizer_for(analyser, recipe.ottoman)
        return [ottomanizer.line(text) for text in track(texts, "Ottomanizing", len(texts))]

    versions = analyser.digest, hash_code("ottoman", "stats"), hash_tables("izafet.tsv", "stem_model.json")
    return cached(cache, "ottomanize", hash_value(texts, recipe.settings()["ottoman"], versions), list[Line], compute)
