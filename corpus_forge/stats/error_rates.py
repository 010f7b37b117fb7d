"""Word and character error rates against a true text."""

import re
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from corpus_forge.errors import InputError
from corpus_forge.text.characters import normalize


class ErrorRates(NamedTuple):
    word_errors: int
    words: int
    character_errors: int
    characters: int

    @property
    def wer(self) -> float:
        return self.word_errors / self.words

    @property
    def cer(self) -> float:
        return self.character_errors / self.characters


def error_rates(truth: str, text: str) -> ErrorRates:
    """Case, circumflexes and reading order count; punctuation and line breaks do not."""
    expected, found = _words(truth), _words(text)
    if not expected:
        raise InputError("the true text holds no words")
    numbers = {word: number for number, word in enumerate({*expected, *found})}
    # The hint lets a whole book be compared within a band instead of letter against letter.
    words = Levenshtein.distance([numbers[word] for word in expected], [numbers[word] for word in found], score_hint=64)
    letters = " ".join(expected)
    return ErrorRates(words, len(expected), Levenshtein.distance(letters, " ".join(found), score_hint=64), len(letters))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", normalize(text).replace("'", ""))
