"""A trained normaliser: applies to words or to running text, and is kept in a model file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex

from corpus_forge.rewrite.model_file import Arrays, reading_model, write_model
from corpus_forge.rewrite.normalize.automaton import Automaton
from corpus_forge.rewrite.normalize.candidates import Candidates
from corpus_forge.rewrite.normalize.context import Casing, case_choices, word_choices
from corpus_forge.rewrite.normalize.ranker import Ranker
from corpus_forge.rewrite.normalize.transducer import Transducer

KIND = "normalize"
TOKEN = regex.compile(r"\w+(?:['’-]\w+)*|\S")

_WORDS_AT_ONCE = 10_000


@dataclass
class Normalizer:
    candidates: Candidates
    case: Casing
    word_ranker: Ranker
    case_ranker: Ranker

    def words(self, words: Sequence[str], *, known_only: bool = False) -> list[str]:
        """A word for a word, each in the context of its neighbours. `known_only` makes the lexical filter strict."""
        news: list[str] = []
        for start in range(0, len(words), _WORDS_AT_ONCE):
            first = max(start - 2, 0)
            batch = self._batch(words[first : start + _WORDS_AT_ONCE + 2], known_only)
            news += batch[start - first :][:_WORDS_AT_ONCE]
        return news

    def _batch(self, olds: Sequence[str], known_only: bool) -> list[str]:
        choices, texts = word_choices([self.case.key(old) for old in olds], self.candidates, known_only=known_only)
        news = [texts[line] for line in choices.lines[self.word_ranker.best(choices)].tolist()]
        choices, texts = case_choices(olds, news, self.case, self.candidates.known)
        return [texts[row] for row in self.case_ranker.best(choices).tolist()]
