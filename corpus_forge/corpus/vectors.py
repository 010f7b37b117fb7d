"""Word vectors: one Latin space over old and modern text, and an Ottoman one. Valid and test are left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from corpus_forge.corpus.folder import open_output
from corpus_forge.corpus.holdout import check_holdout, holdout_of
from corpus_forge.corpus.manifest import changed_outputs, read_manifest
from corpus_forge.corpus.mono.shards import SCRIPTS, read_shards
from corpus_forge.corpus.settings import VectorSettings
from corpus_forge.corpus.tables import PAIRS, read_output, table
from corpus_forge.corpus.vectors_files import Space, check_replaceable, publish, stored_record
from corpus_forge.corpus.vectors_quality import counterparts, coverage
from corpus_forge.errors import InputError
from corpus_forge.store.executors import Track, count_jobs, untracked
from corpus_forge.store.hashes import hash_code, hash_tables, hash_value
from corpus_forge.text.tokens import tokenize

_SIDES_OF = {"latin": ("old", "modern"), "ottoman": ("ottoman",)}
_TOKENS_TO_SEE, _FEWEST_EPOCHS, _MOST_EPOCHS = 20_000_000, 3, 15
_BUCKETS_FOR_A_WORD, _MOST_BUCKETS = 8, 500_000


def embed(
    folder: Path | str,
    mono: Path | str | None = None,
    *,
    jobs: int | None = None,
    track: Track = untracked,
    **settings: Any,
) -> dict[str, Any]:
    """Trains on the folder's train split and monolingual part, and on the corpus in `mono`; returns the record.

    `settings` take the place of the keys under `vectors` in the recipe that the folder was built with.
    """
    folder = Path(folder)
    folders = [folder] if mono is None or Path(mono).resolve() == folder.resolve() else [folder, Path(mono)]
    manifest, workers = read_manifest(folder), count_jobs(jobs)
    try:
        chosen = replace(VectorSettings(**manifest["settings"].get("vectors", {})), **settings)
    except ValueError as error:
        raise InputError(str(error)) from error
    with open_output(folder) as output:
        key = hash_value([_outputs(each) for each in folders], asdict(chosen), _version())
        if check_replaceable(folder) and (record := stored_record(folder)) and record["key"] == key:
            return record
        has_pairs = "pairs.parquet" in manifest["outputs"]
        pairs = read_output(folder) if has_pairs else table([], PAIRS)
        if mono is not None and has_pairs:
            check_holdout(mono, folder)
        record = {
            "key": key,
            "holdout": holdout_of(pairs).digest,
            "settings": asdict(chosen),
            "spaces": [],
            "coverage": [],
        }
        for script in SCRIPTS:
            text = output.staging / "text"
            counts = _write_text(track(_texts(pairs, folders, script, chosen), f"Tokenising {script}", None), text)
            train = pairs.filter(split="train")
            wanted = {token for side in _SIDES_OF[script] for token in tokenize("\n".join(train[side]))}
            kept = {token: uses for token, uses in counts.items() if uses >= chosen.min_count or token in wanted}
            if not kept:
                raise InputError(f"{folder}: no word occurs {chosen.min_count} times; lower --min-count")
            epochs = chosen.epochs or min(max(_TOKENS_TO_SEE // counts.total(), _FEWEST_EPOCHS), _MOST_EPOCHS)
            space = _trained(text, kept, counts.total(), replace(chosen, epochs=epochs), workers, track)
            space.write(output.staging / f"{script}.txt")
            record["spaces"].append({"space": script, "tokens": counts.total(), "words": len(kept), "epochs": epochs})
            record["coverage"] += coverage(space, pairs, _SIDES_OF[script])
            if script == "latin":
                record["counterparts"] = counterparts(space, counts)
        return publish(output.staging, folder, record)


def _version() -> list[str]:
    files = ("vectors", "vectors_files", "vectors_quality")
    return [hash_code("text", *(f"corpus/{name}.py" for name in files)), hash_tables("glossary.tsv")]


def _outputs(folder: Path) -> dict[str, str]:
    manifest = read_manifest(folder)
    if changed := changed_outputs(folder, manifest):
        raise InputError(f"{folder / changed[0]}: changed since it was written; build the corpus again")
    return dict(manifest["outputs"])


def _texts(
    pairs: pl.DataFrame, folders: Sequence[Path], script: str, settings: VectorSettings
) -> Iterator[Iterable[list[str]]]:
    """Tokenised sentences, a shard at a time. Train comes last, so that it has the last word."""
    for folder in folders:
        for shard in read_shards(folder, [script]):
            yield map(tokenize, shard[script])
    sides = [list(map(tokenize, pairs.filter(split="train")[side])) for side in _SIDES_OF[script]]
    if settings.interleave and len(sides) > 1:
        yield map(interleaved, *sides)
    else:
        yield from sides


def interleaved(old: list[str], modern: list[str]) -> list[str]:
    """Both wordings keep much the same order, so a word lands beside its counterpart and shares its context."""
    placed = [((at + 0.5) / len(side), token) for side in (old, modern) for at, token in enumerate(side)]
    return [token for _, token in sorted(placed, key=lambda pair: pair[0])]


def _write_text(parts: Iterable[Iterable[list[str]]], path: Path) -> Counter[str]:
    counts = Counter[str]()
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for sentences in parts:
            for tokens in sentences:
                counts.update(tokens)
                file.write(" ".join(tokens) + "\n")
    return counts


def _trained(
    text: Path, counts: dict[str, int], tokens: int, settings: VectorSettings, workers: int, track: Track
) -> Space:
    from gensim.models import FastText, Word2Vec

    options = {"vector_size": settings.size, "window": settings.window, "seed": settings.seed, "workers": workers}
    if settings.method == "fasttext":
        model = FastText(sg=1, min_count=1, bucket=min(_BUCKETS_FOR_A_WORD * len(counts), _MOST_BUCKETS), **options)
    else:
        model = Word2Vec(sg=1, min_count=1, **options)
    model.build_vocab_from_freq(counts)
    rates = np.linspace(model.alpha, model.min_alpha, settings.epochs + 1)
    for epoch in track(range(settings.epochs), "Training vectors", settings.epochs):
        model.train(
            corpus_file=str(text), total_words=tokens, epochs=1, start_alpha=rates[epoch], end_alpha=rates[epoch + 1]
        )
    return Space(model.wv.index_to_key, model.wv.vectors)
