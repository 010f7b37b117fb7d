"""What a model learns from: the train split, the shipped word lists, and synthetic pairs from a monolingual corpus."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.morphology.lexicon import load_stems
from corpus_forge.nmt.reading import respaced, tokens_of
from corpus_forge.nmt.settings import Preset, sides_of
from corpus_forge.nmt.units import Units
from corpus_forge.nmt.windows import Cut, Example, find_cuts, random_windows
from corpus_forge.rewrite.augment import content_pairs, reversed_pairs
from corpus_forge.text.files import read_lines, shipped
from corpus_forge.text.tables import read_shipped

# Starts a source whose target is its own wording, where the task is to modernise. No word holds a bracket.
SAME_WORDING = "[same]"

Tagged = tuple[tuple[str, ...], Example]

_MOST_SYNTHETIC = 1_000_000
_SENTENCES_ALIGNED_AT_ONCE = 50_000


class Pool(NamedTuple):
    """Pairs of one kind, and how many of them each pass takes."""

    pairs: list[Example]
    cuts: list[list[Cut]]
    per_pass: int
    tag: tuple[str, ...] = ()


def read_split(corpus: Path, split: str, side: str) -> list[str]:
    return read_lines(corpus / "parallel" / f"{split}.{side}")


def gather(corpus: Path, task: str, preset: Preset, shards: Sequence[Path]) -> list[Pool]:
    """The first pool is the train split."""
    source, target = sides_of(task)
    chance = random.Random(preset.seed)

    def pool(texts: list[tuple[str, str]], per_pass: int, tag: tuple[str, ...] = (), share: float = 0) -> Pool:
        if source == "ottoman":
            texts = [(respaced(left, chance) if chance.random() < share else left, right) for left, right in texts]
        pairs = [pair for left, right in texts if all(pair := (tokens_of(left, source), tokens_of(right, target)))]
        starts = range(0, len(pairs), _SENTENCES_ALIGNED_AT_ONCE)
        cuts = [cut for start in starts for cut in find_cuts(pairs[start : start + _SENTENCES_ALIGNED_AT_ONCE])]
        return Pool(pairs, cuts, min(per_pass, len(pairs)), tag)

    train = list(zip(read_split(corpus, "train", source), read_split(corpus, "train", target), strict=True))
    if not train:
        raise InputError(f"{corpus}: has no train pairs")
    pools = [pool(train, len(train))]
    if preset.respaced and source == "ottoman":
        pools.append(pool(train, round(preset.respaced * len(train)), share=1))
    if preset.lexicon:
        pools.append(pool(_word_list(task), round(preset.lexicon * len(train))))
    if preset.synthetic and shards:
        per_pass = round(preset.synthetic * len(train))
        texts = _sample(shards, source, min(per_pass * preset.passes, _MOST_SYNTHETIC), preset.seed)
        pools.append(pool(texts, per_pass, (SAME_WORDING,) * (target == "modern"), preset.respaced))
    return [pool for pool in pools if pool.per_pass]


def one_pass(pools: Sequence[Pool], preset: Preset, units: Units, chance: random.Random) -> list[tuple[str, str]]:
    """Each pass cuts its sentences at other places."""
    examples: list[Tagged] = []
    window = preset.window
    for pool in pools:
        for at in chance.sample(range(len(pool.pairs)), pool.per_pass):
            pieces = random_windows(pool.pairs[at], pool.cuts[at], window, chance) if window else [pool.pairs[at]]
            kept = (piece for piece in pieces if not window or _is_balanced(piece, window))
            examples += [(pool.tag, (units.segmented(source), units.segmented(target))) for source, target in kept]
        if pool is pools[0]:
            examples += _augmented([piece for _, piece in examples], preset)
    chance.shuffle(examples)
    return [(" ".join([*tag, units.line(source)]), units.line(target)) for tag, (source, target) in examples]


def _augmented(pairs: list[Example], preset: Preset) -> list[Tagged]:
    """Tagged, or the model would learn to drop and reorder the words of real input."""
    return [
        ((f"[{kind}]",), pair)
        for kind in preset.augment
        for pair in (reversed_pairs(pairs) if kind == "reversed" else content_pairs(pairs, load_analyser()))
    ]


def _is_balanced(piece: Example, window: int) -> bool:
    """A piece that is lopsided, or long for want of links, is where an editor added or dropped something."""
    shorter, longer = sorted(map(len, piece))
    return longer <= 2 * shorter + 2 and shorter <= 2 * window


def _word_list(task: str) -> list[tuple[str, str]]:
    glossary = [
        (row["old"], row["modern"].split(",")[0]) for _, row in read_shipped(shipped("lexicons") / "glossary.tsv")
    ]
    stems = [stem for stem in load_stems() if stem.word_class not in ("verb", "prefix") and "rare" not in stem.flags]
    if task == "ottoman-old":
        return [(stem.ottoman, stem.latin) for stem in stems]
    # Names and Turkish and Western words stay as they are, which teaches a model to carry over what it has not met.
    glossed = dict(glossary)
    unchanged = [stem for stem in stems if not stem.is_loan and stem.latin not in glossed]
    if task == "old-modern":
        return glossary + [(stem.latin, stem.latin) for stem in unchanged]
    changed = [(stem.ottoman, glossed[stem.latin]) for stem in stems if stem.latin in glossed]
    return changed + [(stem.ottoman, stem.latin) for stem in unchanged]


def _sample(shards: Sequence[Path], source: str, size: int, seed: int) -> list[tuple[str, str]]:
    """Evenly from the whole corpus, a shard in memory at a time."""
    share = min(1.0, size / max(1, pl.scan_parquet(list(shards), glob=False).select(pl.len()).collect().item()))
    texts: list[tuple[str, str]] = []
    for shard in shards:
        rows = pl.read_parquet(shard, columns=["latin", "ottoman"], glob=False).sample(fraction=share, seed=seed)
        texts += zip(rows["ottoman" if source == "ottoman" else "latin"], rows["latin"], strict=True)
    return texts
