"""Training one task with one preset on a validated corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from corpus_forge.corpus.holdout import check_holdout
from corpus_forge.corpus.mono.shards import shard_paths
from corpus_forge.corpus.vectors_files import check_vectors
from corpus_forge.errors import InputError
from corpus_forge.nmt import opennmt, prepare
from corpus_forge.nmt.checkpoints import Member, Report
from corpus_forge.nmt.examples import gather, read_split
from corpus_forge.nmt.model import RECORD, Model, corpus_key, model_folder, read_model
from corpus_forge.nmt.settings import Preset, load_preset, sides_of
from corpus_forge.nmt.vectors import vectors_file, write_vectors
from corpus_forge.store.hashes import hash_file, hash_value
from corpus_forge.text.files import files_under
from corpus_forge.validate.verdict import require_valid


def quiet(_message: str) -> None:
    pass


def train(
    corpus: Path | str,
    task: str,
    preset: str | Path = "cpu",
    *,
    mono: Path | str | None = None,
    jobs: int | None = None,
    report: Report = quiet,
) -> Path:
    """Trains, or goes on where an earlier call stopped. Returns the model's folder."""
    opennmt.require_installed()
    folder = model_folder(Path(corpus), task, preset)
    train_in(folder, Path(corpus), task, load_preset(preset), Path(mono) if mono else None, jobs, report)
    return folder


def train_in(
    folder: Path, corpus: Path, task: str, preset: Preset, mono: Path | None, jobs: int | None, report: Report
) -> Model:
    sides = sides_of(task)
    manifest = require_valid(corpus)
    if "statistics" not in manifest or not read_split(corpus, "valid", sides[0]):
        raise InputError(f"{corpus}: has no valid pairs to choose a checkpoint by; build it from two editions")
    if mono:
        require_valid(mono)
        check_holdout(mono, corpus)
    shards = shard_paths(mono or corpus) if preset.synthetic else []
    vectors = vectors_files(corpus, task, preset)
    extra_data = hash_value([hash_file(file) for file in (*shards, *vectors)])
    wanted = Model(task=task, preset=preset, corpus=corpus_key(manifest, task), extra_data=extra_data)
    with _opened(folder, wanted) as model:
        if model.bleu is None:
            if preset.synthetic and not shards:
                report("No monolingual corpus, so no synthetic pairs; --mono DIR names one.")
            if mono and not preset.synthetic:
                report(f"{mono} is not used: the preset takes no synthetic pairs.")
            _train(folder, corpus, model, shards, vectors, jobs, report)
        return model


def vectors_files(corpus: Path, task: str, preset: Preset) -> list[Path]:
    if preset.vectors != "none":
        check_vectors(corpus)
    size = prepare.options_of(preset)["word_vec_size"]
    return [vectors_file(corpus, side, size) for side in sides_of(task) if preset.vectors != "none"]


@contextmanager
def _opened(folder: Path, wanted: Model) -> Iterator[Model]:
    """The record of an earlier run of the very same training, or a new one; for one run at a time."""
    if folder.exists() and not (folder / RECORD).is_file() and files_under(folder):
        raise InputError(f"{folder}: holds files that corpus-forge did not write; move them")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"{folder}: another run is training this model") from error
    with lock:
        earlier = read_model(folder) if (folder / RECORD).is_file() else wanted
        model = earlier if earlier.checkpoints else wanted
        causes = {
            "corpus": "another corpus",
            "preset": "other settings",
            "extra_data": "other vectors or monolingual text",
        }
        for name, cause in causes.items():
            if getattr(model, name) != getattr(wanted, name):
                raise InputError(f"{folder}: was trained with {cause}; move or remove it to train anew")
        model.save(folder)
        yield model


def _train(
    folder: Path, corpus: Path, model: Model, shards: list[Path], vectors: list[Path], jobs: int | None, report: Report
) -> None:
    preset, (source, target) = model.preset, sides_of(model.task)
    valid = read_split(corpus, "valid", source), read_split(corpus, "valid", target)
    members = [Member(number + 1, folder, model, valid, jobs, report) for number in range(preset.ensemble)]
    pools = gather(corpus, model.task, preset, shards)
    if not model.checkpoints:
        prepare.learn_text(model, pools, read_split(corpus, "train", target), folder)
    # OpenNMT reads its examples from the top when it resumes, so they are drawn afresh.
    schedule = prepare.write_examples(pools, preset, folder, seed=f"{preset.seed} {len(model.checkpoints)}")
    if not model.checkpoints:
        model.steps = schedule.steps
        vocabularies = prepare.write_vocabularies(preset, folder)
        for path, side, end, vocabulary in zip(vectors, (source, target), prepare.ENDS, vocabularies, strict=False):
            share = write_vectors(path, side, vocabulary, folder / "data" / f"vectors.{end}")
            report(f"Word vectors cover {share:.0%} of the {side} vocabulary.")
    schedule = schedule._replace(steps=model.steps)
    prepare.write_config(preset, schedule, folder, gpu=opennmt.has_gpu())
    device = "GPU" if opennmt.has_gpu() else "CPU"
    report(f"Training on the {device}: {schedule.steps:,} steps, {schedule.examples_in_epoch:,} examples an epoch.")
    scores = []
    for member in members:
        member.train(schedule)
        scores.append(member.finish())
    model.bleu = members[0].score(model.weights) if members[1:] else scores[0]
    model.save(folder)
    for member in members:
        member.remove_all_but([])
