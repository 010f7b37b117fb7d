"""One network's training: started or resumed, each checkpoint scored as it appears, and the best kept."""

import re
import time
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.nmt import opennmt
from corpus_forge.nmt.model import Checkpoint, Model
from corpus_forge.nmt.prepare import CONFIG, Schedule
from corpus_forge.nmt.translate import decode
from corpus_forge.stats.bleu import bleu

Report = Callable[[str], None]

_PROGRESS = re.compile(r"Step +(\d+)/ *(\d+); acc: *([\d.]+); ppl: *(\S+);.*/ *(\d+) tok/s")
_SAVING = re.compile(r"Saving checkpoint .*_step_(\d+)\.pt")


@dataclass
class Member:
    """One of an ensemble's networks, or the only one."""

    number: int
    folder: Path
    model: Model
    valid: tuple[Sequence[str], Sequence[str]]
    jobs: int | None
    report: Report

    @property
    def scored(self) -> list[Checkpoint]:
        return [checkpoint for checkpoint in self.model.checkpoints if checkpoint.member == self.number]

    @property
    def step(self) -> int:
        return max((checkpoint.step for checkpoint in self.scored), default=0)

    def score(self, weights: Sequence[str]) -> float:
        return round(bleu(decode(self.valid[0], self.folder, self.model, weights, self.jobs), self.valid[1]), 2)

    def train(self, schedule: Schedule) -> None:
        """Goes on from the last checkpoint that was scored, and so is known to be whole."""
        arguments: list[object] = ["-config", CONFIG, "-save_model", f"checkpoints/{self.number}"]
        arguments += ["-seed", self.model.preset.seed + self.number - 1]
        if self.step >= schedule.steps:
            return
        if self.scored:
            if not zipfile.is_zipfile(last := self.folder / self.scored[-1].file):
                raise InputError(f"{last}: missing or damaged, so training cannot go on; remove {self.folder}")
            self.report(f"Resuming at step {self.step:,}.")
            arguments += ["-train_from", self.scored[-1].file]
        origin = time.time() - (self.scored[-1].seconds if self.scored else 0)
        saving = None
        with (self.folder / "train.log").open("a", encoding="utf-8") as log:
            for line in opennmt.output_of("train", arguments, self.folder, self.jobs):
                print(line, file=log, flush=True)
                progress, starts_saving = _PROGRESS.search(line), _SAVING.search(line)
                if saving and (progress or starts_saving):
                    self._keep(saving, schedule, origin)
                    saving = None
                if starts_saving:
                    saving = int(starts_saving[1])
                elif progress:
                    self.report(
                        "Step {} of {}: {}% of units right, perplexity {}, {} units/s".format(*progress.groups())
                    )
        if saving:
            self._keep(saving, schedule, origin)

    def _keep(self, step: int, schedule: Schedule, origin: float) -> None:
        new = Checkpoint(
            member=self.number, step=step, epoch=round(step / schedule.steps_in_epoch, 1), seconds=0, bleu=0
        )
        new.seconds = round((self.folder / new.file).stat().st_mtime - origin, 1)
        new.bleu = self.score([new.file])
        self.model.checkpoints.append(new)
        self.model.save(self.folder)
        self.report(f"Step {step} (epoch {new.epoch}): validation BLEU {new.bleu:.2f}")
        self.remove_all_but([new, *self._best()])

    def _best(self) -> list[Checkpoint]:
        return sorted(self.scored, key=lambda checkpoint: (-checkpoint.bleu, -checkpoint.step))[
            : self.model.preset.average
        ]

    def remove_all_but(self, kept: Sequence[Checkpoint]) -> None:
        for checkpoint in self.scored:
            if checkpoint not in kept:
                (self.folder / checkpoint.file).unlink(missing_ok=True)

    def finish(self) -> float:
        """Keeps the average of the best checkpoints if it beats the best one. Returns its validation score."""
        best, partial = self._best(), f"checkpoints/{self.number}_average.pt"

        def average(checkpoints: Sequence[Checkpoint]) -> None:
            """Of one checkpoint too: that drops the optimizer's state, which is two thirds of the file."""
            files = [checkpoint.file for checkpoint in checkpoints]
            opennmt.run("average_models", ["-models", *files, "-output", partial], self.folder, self.jobs)

        average(best)
        score = self.score([partial]) if best[1:] else best[0].bleu
        if score < best[0].bleu:
            average(best[:1])
        (self.folder / partial).replace(self.folder / self.model.weights[self.number - 1])
        return max(score, best[0].bleu)
