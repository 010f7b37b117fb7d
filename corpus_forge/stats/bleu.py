"""BLEU and chrF: sacrebleu's, on ordinary text after Turkish lower-casing."""

from collections.abc import Sequence
from typing import NamedTuple

from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from corpus_forge.errors import InputError
from corpus_forge.text.casing import lower

_RESAMPLES = 1000


class Score(NamedTuple):
    """`value ± margin` is the 95% bootstrap interval. The signature says how sacrebleu made it."""

    value: float
    margin: float
    signature: str

    def __str__(self) -> str:
        return f"{self.value:.2f} ± {self.margin:.2f}"


class Scores(NamedTuple):
    bleu: Score
    chrf: Score


def bleu(outputs: Sequence[str], references: Sequence[str]) -> float:
    """The figure alone, which is quicker: for choosing between models."""
    return float(_bleu().corpus_score(*_lowered(outputs, references)).score)


def score(outputs: Sequence[str], references: Sequence[str]) -> Scores:
    texts = _lowered(outputs, references)
    return Scores(_with_interval(_bleu(), *texts), _with_interval(CHRF(lowercase=True), *texts))


def _bleu() -> BLEU:
    return BLEU(lowercase=True, force=True)


def _lowered(outputs: Sequence[str], references: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    if len(outputs) != len(references) or not references:
        raise InputError(f"cannot score {len(outputs)} lines against {len(references)} lines of reference")
    return [lower(line) for line in outputs], [[lower(line) for line in references]]


def _with_interval(metric: Metric, outputs: list[str], references: list[list[str]]) -> Score:
    result = metric.corpus_score(outputs, references, n_bootstrap=_RESAMPLES)
    return Score(float(result.score), float(result._ci), metric.get_signature().format())
