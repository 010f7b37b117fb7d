"""The test scores of a corpus's models, in the rows of the thesis's Table 5.3, beside those of copying the input."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from corpus_forge.corpus.copies import copy_key, near_copies
from corpus_forge.corpus.statistics import as_lines
from corpus_forge.errors import InputError
from corpus_forge.nmt import opennmt
from corpus_forge.nmt.examples import read_split
from corpus_forge.nmt.model import Model, corpus_key, finished_models
from corpus_forge.nmt.settings import TASKS
from corpus_forge.nmt.translate import decode
from corpus_forge.ottoman.gold import read_gold
from corpus_forge.stats.bleu import score
from corpus_forge.store.atomic import write_atomically
from corpus_forge.validate.verdict import require_valid

# Each row's steps, and the thesis's figure: on its own editions and tokens, so context rather than a contest.
_ROWS = {
    "Ottoman → Old": (["ottoman-old"], 73.53),
    "Old → Modern": (["old-modern"], 42.34),
    "Ottoman → Old → Modern": (["ottoman-old", "old-modern"], 42.10),
    "Ottoman → Modern": (["ottoman-modern"], 41.84),
}


def evaluate(
    corpus: Path | str,
    preset: str | Path | None = None,
    *,
    split: str = "test",
    real_ottoman: Path | str | None = None,
    jobs: int | None = None,
) -> pl.DataFrame:
    """A row for each task that has a finished model. The translations are left in the models' folders."""
    opennmt.require_installed()
    corpus = Path(corpus)
    if split not in ("valid", "test"):
        raise InputError(f"{split}: not a split to score on; choose valid or test")
    models = _models(corpus, preset)
    if not read_split(corpus, split, "old"):
        raise InputError(f"{corpus}: has no {split} pairs")
    real = _unseen_gold(Path(real_ottoman), corpus) if real_ottoman else None
    if real and "ottoman-old" not in models:
        raise InputError(f"{corpus}: has no finished model of ottoman-old to read {real_ottoman} with")

    def through(task: str, lines: Sequence[str]) -> list[str]:
        folder, model = models[task]
        return decode(lines, folder, model, model.weights, jobs)

    rows, outputs = [], dict[str, list[str]]()
    for name, (steps, thesis) in _ROWS.items():
        if all(step in models for step in steps):
            source, target = steps[0].split("-")[0], steps[-1].split("-")[1]
            inputs = read_split(corpus, split, source)
            outputs[" ".join(steps)] = output = through(steps[-1], outputs[steps[0]] if steps[1:] else inputs)
            file = models[steps[-1]][0] / f"{split}.{'two-step.' * (len(steps) - 1)}{target}"
            write_atomically(file, "".join(f"{line}\n" for line in output))
            kind = "round-trip" if source == "ottoman" else "edition"
            used = " + ".join(models[step][0].name.partition(".")[2] for step in steps)
            rows.append(_row(name, kind, used, inputs, output, read_split(corpus, split, target), thesis))
    if real:
        texts = real[0], through("ottoman-old", real[0]), real[1]
        inputs, output, references = ([_bare(line) for line in lines] for lines in texts)
        rows.append(_row("Ottoman → Old", "real print", rows[0]["preset"], inputs, output, references, None))
    return pl.DataFrame(rows)


def _models(corpus: Path, preset: str | Path | None) -> dict[str, tuple[Path, Model]]:
    """A model from before the corpus changed may have trained on what is now its test split."""
    manifest, models = require_valid(corpus), {}
    for task in TASKS:
        found = finished_models(corpus, task, preset)
        if current := [(folder, model) for folder, model in found if model.corpus == corpus_key(manifest, task)]:
            models[task] = current[0]
        elif found:
            raise InputError(f"{found[0][0]}: was trained before the corpus changed; remove it and train again")
    if not models:
        raise InputError(
            f"{corpus}: has no finished model{f' of {preset}' if preset else ''}; run corpus-forge nmt train"
        )
    return models


def _unseen_gold(path: Path, corpus: Path) -> tuple[list[str], list[str]]:
    """The Ottoman and the Latin of the sentences that have no near copy in train."""
    gold = read_gold(path)
    train = [copy_key(line) for line in read_split(corpus, "train", "old")]
    seen = {at for at, _ in near_copies([copy_key(sentence.latin) for sentence in gold], train)}
    if not (unseen := [sentence for at, sentence in enumerate(gold) if at not in seen]):
        raise InputError(f"{path}: all of its sentences are in the train split")
    return [" ".join(sentence.words) for sentence in unseen], [sentence.latin for sentence in unseen]


def _bare(line: str) -> str:
    """Such a set gives words without punctuation, and has its own habits of circumflex, apostrophe and hyphen."""
    return copy_key(line.replace("-", "").replace("’", ""))


def _row(
    task: str, kind: str, preset: str, inputs: list[str], output: list[str], references: list[str], thesis: float | None
) -> dict[str, Any]:
    scores, copying = score(output, references), score(inputs, references)
    row: dict[str, Any] = {"task": task, "input": kind, "preset": preset, "lines": len(inputs), "thesis_bleu": thesis}
    for name, own, copied in zip(scores._fields, scores, copying, strict=True):
        row |= {name: own.value, f"{name}_margin": own.margin, f"copy_{name}": copied.value}
        row[f"{name}_signature"] = own.signature
    return row


def table_lines(table: pl.DataFrame) -> list[str]:
    rows = [
        {
            **{name: row[name] for name in ("task", "input", "preset", "lines")},
            "BLEU": f"{row['bleu']:5.2f} ± {row['bleu_margin']:.2f}",
            "chrF": f"{row['chrf']:5.2f} ± {row['chrf_margin']:.2f}",
            "copy BLEU": row["copy_bleu"],
            "copy chrF": row["copy_chrf"],
            "thesis BLEU": row["thesis_bleu"] or "",
        }
        for row in table.iter_rows(named=True)
    ]
    return [
        *as_lines(rows),
        "",
        "± is the 95% interval. Round-trip input is machine-made Ottoman, which flatters a model.",
        "The thesis's figures are from its own editions and tokens.",
        f"BLEU {table['bleu_signature'][0]}",
        f"chrF {table['chrf_signature'][0]}",
    ]
