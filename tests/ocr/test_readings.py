from itertools import groupby, product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.ocr.agreement import differences, guesses_by_word
from corpus_forge.ocr.network import ALPHABET
from corpus_forge.ocr.readings import cost_of, likeliest
from corpus_forge.ocr.records import Guess
from corpus_forge.stats.error_rates import error_rates

WORDS = st.lists(st.text("abı.", min_size=1, max_size=5), min_size=1, max_size=6)


@given(st.lists(st.tuples(*[st.floats(0.1, 1)] * 3), min_size=1, max_size=3))
def test_costs_are_sums_over_every_path(rows):
    rows = np.array(rows) / np.sum(rows, axis=1, keepdims=True)
    frames = np.zeros((len(rows), len(ALPHABET)))
    frames[:, [0, ALPHABET.index("a"), ALPHABET.index("b")]] = rows
    chances = {}
    for path in product(range(3), repeat=len(rows)):
        text = "".join(["", "a", "b"][step] for step, _ in groupby(path))
        chances[text] = chances.get(text, 0) + prod(row[step] for row, step in zip(rows, path, strict=True))
    for text, cost in likeliest(frames).items():
        assert 10**-cost == pytest.approx(chances[text]) == 10 ** -cost_of(text, frames)


@given(WORDS, WORDS)
def test_cutting_tesseracts_line_loses_nothing(ours, theirs):
    cut = guesses_by_word(ours, [Guess(word, 0.9) for word in theirs])
    assert len(cut) == len(ours)
    assert "".join(guess.text for guess in cut).replace(" ", "") == "".join(theirs)


@pytest.mark.parametrize(("ours", "theirs", "count"), [("malûm", "malüm", 0), ("millî", "milli", 0), ("hâl", "hal", 1)])
def test_tesseract_has_no_say_on_letters_that_it_lacks(ours, theirs, count):
    assert differences(ours, theirs) == count


def test_error_rates_count_case_and_circumflexes_but_not_punctuation():
    rates = error_rates("Millî Meclis, İzmir’de açıldı.", "Milli meclis İzmir'de\naçıldı")
    assert (rates.wer, rates.character_errors, rates.characters) == (0.5, 2, 27)
