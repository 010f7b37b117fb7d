"""The stages of the parallel corpora, in order."""

from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from corpus_forge.align.limits import check_files
from corpus_forge.corpus.corrections import read_corrections
from corpus_forge.corpus.folder import OutputFolder
from corpus_forge.corpus.parallel import reject_rows, with_ottoman, write_parallel
from corpus_forge.corpus.statistics import corpus_statistics
from corpus_forge.corpus.tables import CHANGES, DOUBTFUL, REJECTS, table
from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.ocr.formats import is_scan
from corpus_forge.pipeline import stages
from corpus_forge.pipeline.editions import EditionReader, documents
from corpus_forge.pipeline.recipe import Recipe
from corpus_forge.store.executors import Executor
from corpus_forge.text.files import source_name
from corpus_forge.text.records import place


class Parallel(NamedTuple):
    """`tables` has the rejects, changes and doubtful words; `description` is for the manifest."""

    pairs: pl.DataFrame
    tables: dict[str, pl.DataFrame]
    description: dict[str, Any]


def build_parallel(
    old: Path, modern: Path, recipe: Recipe, analyser: Analyser, folder: OutputFolder, executor: Executor
) -> Parallel:
    """Writes the pairs and the text files into the staging folder."""
    corrections = read_corrections(recipe.corrections)
    pins = {(pin.texts["old"], pin.texts["modern"]): pin for pin in corrections if pin.decision == "pin"}
    reader = EditionReader(recipe, analyser, folder.cache, executor)
    paths = {"old": old, "modern": modern}
    found = [(path, documents(path)) for path in paths.values()]
    for path, parts in found:
        check_files(path, (part for part in parts if not is_scan(part)))
    names = [{source_name(part, path) for part in parts} for path, parts in found]
    editions = {side: reader.read(path, f"{side}/" if names[0] & names[1] else "") for side, path in paths.items()}
    try:
        aligned = stages.align(
            editions["old"].sentences, editions["modern"].sentences, list(pins), recipe, folder.cache
        )
    except InputError as error:
        raise InputError(f"{old} and {modern}: {error}") from error
    selection = stages.select(aligned, [each for each in corrections if each.decision != "pin"], recipe, folder.cache)
    lines = stages.ottomanize([row.old.text for row in selection.rows], analyser, recipe, folder.cache, executor.track)
    pairs, filtered = with_ottoman(selection.rows, lines, recipe.pairs, recipe.ottoman.unknown == "keep")
    if pairs.is_empty():
        raise InputError(f"{old} and {modern}: no pair passes the recipe's thresholds")
    write_parallel(pairs, folder.staging)

    alignment = aligned.alignment
    old_sources = {sentence.source for sentence in editions["old"].sentences}
    rejects = [
        *((side, *reject, None, None) for side, edition in editions.items() for reject in edition.rejects),
        *(("old" if reject.source in old_sources else "modern", *reject, None, None) for reject in alignment.rejects),
        *reject_rows([*selection.left_out, *filtered]),
    ]
    tables = {
        "rejects": table(rejects, REJECTS),
        "changes": table(((side, *row) for side, edition in editions.items() for row in edition.changes), CHANGES),
        "doubtful": table(((side, *row) for side, edition in editions.items() for row in edition.doubtful), DOUBTFUL),
    }
    lost = {left.row.id: left.reason for left in filtered}
    unused = [*selection.unused, *(pins[pin] for pin in alignment.unused_pins)]
    warnings = [
        *(problem for edition in editions.values() for problem in edition.problems),
        *(f"{each.place}: this {each.decision} no longer applies; its text is not in the corpus" for each in unused),
        *(
            f"{each.place}: the pair is left out all the same: {lost[each.id]}"
            for each in corrections
            if each.id in lost
        ),
    ]
    description = {
        "counts": {**{side: edition.counts() for side, edition in editions.items()}, "pairs": len(pairs)},
        "statistics": corpus_statistics(pairs),
        "unmatched": [
            {"side": side, "from": place(*first[1:]), "to": place(*last[1:]), "sentences": sentences}
            for side, first, last, sentences in alignment.stretches
        ],
        "warnings": warnings,
    }
    return Parallel(pairs, tables, description)
