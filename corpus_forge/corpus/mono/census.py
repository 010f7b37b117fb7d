"""The last step on a batch: held-out sentences go, and the rest are counted as in the thesis's section 3.4."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

import polars as pl

from corpus_forge.corpus.holdout import Holdout
from corpus_forge.corpus.mono.duplicates import Seen
from corpus_forge.corpus.mono.shards import SCRIPTS
from corpus_forge.text.tokens import tokenize


class Counted(NamedTuple):
    """`held` marks the rows that copy valid or test. The counts, by script, are of the others."""

    held: pl.Series
    tokens: dict[str, int]
    distinct: dict[str, pl.Series]


def count(sentences: pl.DataFrame, holdout: Holdout) -> Counted:
    held = pl.Series(holdout.copies(sentences))
    counted = Counted(held, {}, {})
    for script in SCRIPTS:
        counts = token_counts(sentences[script].filter(~held))
        counted.tokens[script] = counts.total()
        counted.distinct[script] = pl.Series(list(counts), dtype=pl.String)
    return counted


def token_counts(sentences: pl.Series) -> Counter[str]:
    """No token spans a space, so each distinct stretch between spaces is tokenised once."""
    by_uses = defaultdict(list)
    for chunk, uses in Counter(" ".join(sentences.to_list()).split(" ")).items():
        by_uses[uses].append(chunk)
    counts = Counter(tokenize(" ".join(by_uses.pop(1, ()))))
    for uses, chunks in by_uses.items():
        for token in tokenize(" ".join(chunks)):
            counts[token] += uses
    return counts


class Census:
    def __init__(self) -> None:
        self.sentences = 0
        self._tokens = Counter[str]()
        self._distinct = {script: Seen() for script in SCRIPTS}

    def add(self, counted: Counted) -> None:
        self.sentences += int((~counted.held).sum())
        self._tokens.update(counted.tokens)
        for script, seen in self._distinct.items():
            seen.add(counted.distinct[script].hash().to_numpy())

    def statistics(self) -> list[dict[str, Any]]:
        return [
            {
                "split": "mono",
                "side": script,
                "tokens": self._tokens[script],
                "distinct": len(self._distinct[script]),
                "sentences": self.sentences,
                "mean_length": round(self._tokens[script] / max(self.sentences, 1), 2),
            }
            for script in SCRIPTS
        ]
