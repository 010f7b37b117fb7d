"""One split for all three corpora, from hashes of the old text, with nothing of valid or test near anything else."""

from collections import Counter
from collections.abc import Collection, Sequence

from corpus_forge.corpus.copies import copy_key, near_copies
from corpus_forge.corpus.rows import digest
from corpus_forge.corpus.settings import SplitSettings
from corpus_forge.errors import InputError
from corpus_forge.text.records import Passage
from corpus_forge.text.sentences import split_sentences


def draw_splits(old: Sequence[Passage], settings: SplitSettings) -> list[str]:
    """Each group has a point between 0 and 1: valid is taken from the low end, and test from the high end."""
    points = [_point(group, settings.seed) for group in _groups(old, settings)]
    sizes = Counter(points)
    if settings.by == "document" and len(sizes) <= bool(settings.valid) + bool(settings.test):
        raise InputError(f"a split by document needs a file for each split, and the old edition has {len(sizes)}")
    valid = _taken(sorted(sizes), sizes, settings.valid, settings, 0)
    test = _taken(sorted(sizes.keys() - valid, reverse=True), sizes, settings.test, settings, 1)
    return ["valid" if point in valid else "test" if point in test else "train" for point in points]


def with_copies(held: Collection[int], texts: Sequence[Sequence[str]]) -> list[int]:
    """Of the held-out pairs, those with a near copy in another pair.

    `texts` has, for each pair, one side whole and then its pieces. Sentences within them count too.
    """
    owners: dict[str, set[int]] = {}
    for at, pieces in enumerate(texts):
        for key in copy_keys(pieces):
            owners.setdefault(key, set()).add(at)
    keys = list(owners)
    queries = [(at, key) for at in held for key in copy_keys(texts[at][:1])]
    found = near_copies([key for _, key in queries], keys)
    return sorted({queries[query][0] for query, key in found if owners[keys[key]] != {queries[query][0]}})


def copy_keys(texts: Sequence[str]) -> set[str]:
    return {
        copy_key(part) for part in {*texts, *(sentence for text in set(texts) for sentence in split_sentences(text))}
    }


def _groups(old: Sequence[Passage], settings: SplitSettings) -> list[str]:
    if settings.by == "document":
        return [passage.source for passage in old]
    groups = [passage.text for passage in old]
    if settings.by == "block":
        # The text says where a block starts, so that a pair more or less moves no other block.
        for at in range(1, len(groups)):
            if int(digest(groups[at]), 16) % settings.block_size:
                groups[at] = groups[at - 1]
    return groups


def _point(group: str, seed: int) -> float:
    return int(digest(str(seed), group)[:13], 16) / (1 << 52)


def _taken(points: list[float], sizes: Counter[float], size: float, settings: SplitSettings, end: int) -> set[float]:
    if size < 1 and settings.by == "sentence":
        return {point for point in points if abs(point - end) < size}
    wanted = size if size >= 1 else size * sizes.total()
    taken, count = set(), 0
    for point in points:
        if count >= wanted:
            break
        taken.add(point)
        count += sizes[point]
    if taken and len(taken) == len(points):
        raise InputError(f"valid and test as the recipe asks leave none of the {sizes.total():,} pairs for train")
    return taken
