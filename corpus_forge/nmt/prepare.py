"""The files that OpenNMT trains from: examples, vocabularies, word vectors and its config."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from corpus_forge.nmt.examples import Pool, one_pass
from corpus_forge.nmt.model import Model
from corpus_forge.nmt.numerals import learn_converted
from corpus_forge.nmt.settings import Preset
from corpus_forge.nmt.units import Units, learn_units
from corpus_forge.nmt.windows import learn_cutting
from corpus_forge.rewrite.writing import learn_forms
from corpus_forge.store.atomic import write_atomically
from corpus_forge.text.script import ARABIC_SCRIPT

CONFIG = "config.yaml"
ENDS = ("src", "tgt")

# OpenNMT's defaults, where we need to reckon with them.
_DEFAULTS = {"batch_size": 64, "batch_type": "sents", "hidden_size": 500, "word_vec_size": 500, "warmup_steps": 4000}
_LARGEST_BUCKET = 32_768


class Schedule(NamedTuple):
    steps: int
    steps_in_epoch: float
    examples_in_epoch: int


def options_of(preset: Preset) -> dict[str, Any]:
    return {**_DEFAULTS, **preset.opennmt}


def learn_text(model: Model, pools: Sequence[Pool], target_lines: Sequence[str], folder: Path) -> None:
    """Everything but the network: units, letters that can be read, numbers that change, where to cut, and capitals."""
    learn_units(
        (token for pool in pools for pair in pool.pairs for side in pair for token in side), model.preset, folder
    )
    letters = {letter for pool in pools for source, _ in pool.pairs for letter in "".join(source)}
    if model.task.startswith("ottoman"):
        letters = {letter for letter in letters if ARABIC_SCRIPT.match(letter) or not letter.isalpha()}
    model.alphabet = "".join(sorted(letters))
    model.converted_numbers = learn_converted(pools[0].pairs)
    model.cutting = learn_cutting(pools[0].pairs, pools[0].cuts)
    model.forms = learn_forms(target_lines)


def write_examples(pools: Sequence[Pool], preset: Preset, folder: Path, seed: str) -> Schedule:
    units, chance, options = Units(preset, folder), random.Random(seed), options_of(preset)
    examples, passes, batches = list[tuple[str, str]](), 0, 0.0
    # OpenNMT reads a bucket ahead; passes beyond twice the steps would never be reached.
    while passes < preset.passes and batches < 2 * (preset.steps or math.inf):
        drawn = one_pass(pools, preset, units, chance)
        examples += drawn
        passes, batches = passes + 1, batches + _batches(drawn, options)
    for end, lines in zip(ENDS, zip(*examples, strict=True), strict=True):
        write_atomically(folder / "data" / f"train.{end}", "".join(f"{line}\n" for line in lines))
    steps = math.ceil(round(preset.epochs * batches / passes, 6))
    return Schedule(min(steps, preset.steps or steps), batches / passes, len(examples) // passes)


def _batches(examples: Sequence[tuple[str, str]], options: dict[str, Any]) -> float:
    size = len(examples)
    if options["batch_type"] == "tokens":  # OpenNMT counts the longer side, and the target's two end marks.
        size = sum(max(source.count(" ") + 1, target.count(" ") + 3) for source, target in examples)
    return float(size / options["batch_size"] / options.get("accum_count", 1))


def write_vocabularies(preset: Preset, folder: Path) -> list[list[str]]:
    """Of the source and the target, the commonest first. Units smaller than words are shared by both."""
    counts = [Counter((folder / "data" / f"train.{end}").read_text("utf-8").split()) for end in ENDS]
    if preset.units != "words":
        counts = [counts[0] + counts[1] + Counter(Units(preset, folder).inventory)] * 2
    kept = [count.most_common(preset.vocabulary if preset.units == "words" else None) for count in counts]
    for end, rows in zip(ENDS, kept, strict=True):
        write_atomically(folder / "data" / f"vocab.{end}", "".join(f"{unit}\t{count}\n" for unit, count in rows))
    return [[unit for unit, _ in rows] for rows in kept]


def learning_rate(preset: Preset) -> float:
    """OpenNMT multiplies Noam's rate by (hidden size × warm-up steps)^-½ at the peak: 0.001 as it stands is 7e-7."""
    options = options_of(preset)
    is_noam = options.get("decay_method") in ("noam", "noamwd")
    return round(preset.peak_rate * math.sqrt(options["hidden_size"] * options["warmup_steps"] if is_noam else 1), 8)


def write_config(preset: Preset, schedule: Schedule, folder: Path, *, gpu: bool) -> None:
    """Paths start from the model's folder, so that it can be moved to another machine."""
    config = {
        "data": {"corpus": {"path_src": "data/train.src", "path_tgt": "data/train.tgt"}},
        **{f"{end}_vocab": f"data/vocab.{end}" for end in ENDS},
        **{f"{end}_vocab_size": 2 * preset.vocabulary + 10_000 for end in ENDS},
        "share_vocab": preset.units != "words",
        "save_model": "checkpoints/1",
        "seed": preset.seed,
        "train_steps": schedule.steps,
        "save_checkpoint_steps": math.ceil(schedule.steps / preset.checkpoints),
        "report_every": max(1, min(100, schedule.steps // 50)),
        # A bucket is sorted by length; one larger than an epoch would put a sentence's repeats side by side.
        "bucket_size": min(schedule.examples_in_epoch, _LARGEST_BUCKET),
        "num_workers": 0,
        "optim": "adam",  # OpenNMT's default, SGD, learns nothing at the default peak rate.
        "learning_rate": learning_rate(preset),
    }
    if gpu:
        config |= {"world_size": 1, "gpu_ranks": [0], "model_dtype": "fp16", "num_workers": 1, "batch_size_multiple": 1}
    if preset.vectors != "none":
        config |= {f"{end}_embeddings": f"data/vectors.{end}" for end in ENDS}
        config |= {"embeddings_type": "word2vec", "save_data": "data/vectors"}
        config |= dict.fromkeys(["freeze_word_vecs_enc", "freeze_word_vecs_dec"], preset.vectors == "frozen")
    heading = "# In this folder: onmt_train -config config.yaml\n"
    write_atomically(folder / CONFIG, heading + yaml.safe_dump(config | options_of(preset), sort_keys=False))
