"""Sources -> refined batches, in order. Each is stored as it arrives, so that a broken run resumes."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgpack

from corpus_forge.corpus.mono.refine import Refined, Refiner
from corpus_forge.corpus.mono.sources import Piece, Source, batched, read_pieces
from corpus_forge.errors import InputError
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor, untracked
from corpus_forge.store.hashes import hash_value

_STAGE = "mono"
_PAGES_FOR_ONE_WORKER = 2


def refined_batches(
    sources: Sequence[Source], refiner: Refiner, version: object, cache: Cache, executor: Executor
) -> Iterator[Refined]:
    """`version` names all else that shapes a result. A batch with a problem is not stored: its cause may be mended."""
    scans = {source.name: source.digest for source in sources if source.is_scan}
    keys: list[str] = []
    stored = set()
    for_pages = replace(executor, track=untracked)

    def tasks() -> Iterator[list[Piece] | Refined]:
        for batch in batched(_pieces(sources, refiner.mono.field)):
            keys.append(key := hash_value(version, _digest(batch), scans.get(batch[-1].source)))
            if found := _unpacked(cache.get_bytes(_STAGE, key)):
                stored.add(key)
                yield found
            else:
                yield refiner.refine(batch, for_pages) if _is_long_scan(batch[-1], refiner) else batch

    for at, refined in enumerate(executor.map(partial(_finished, refiner), tasks(), "Refining text")):
        if keys[at] not in stored and not refined.problems:
            cache.put_bytes(_STAGE, keys[at], msgpack.packb(tuple(refined)))
        yield refined
    cache.keep_only(_STAGE, keys)


def _finished(refiner: Refiner, task: list[Piece] | Refined) -> Refined:
    return task if isinstance(task, Refined) else refiner(task)


def _pieces(sources: Sequence[Source], field: str) -> Iterator[Piece]:
    for source in sources:
        if source.is_scan:
            yield Piece("scan", source.name, os.fsencode(source.path.absolute()))
        else:
            yield from read_pieces(source, field)


def _digest(batch: Sequence[Piece]) -> str:
    digest = hashlib.sha256()
    for piece in batch:
        digest.update(msgpack.packb(tuple(piece._replace(data=b"") if piece.kind == "scan" else piece)))
    return digest.hexdigest()


def _unpacked(data: bytes) -> Refined | None:
    try:
        return Refined(*msgpack.unpackb(data))
    except (ValueError, TypeError):
        return None


def _is_long_scan(piece: Piece, refiner: Refiner) -> bool:
    """The pages of a long scan are shared out; short scans are shared out whole."""
    if piece.kind != "scan":
        return False
    from corpus_forge.ocr.pages import list_pages

    try:
        return len(list_pages(Path(os.fsdecode(piece.data)), refiner.ocr)) > _PAGES_FOR_ONE_WORKER
    except (InputError, OSError):
        return False
