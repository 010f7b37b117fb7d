import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz import fuzz

from corpus_forge.align.editions import Pair
from corpus_forge.corpus.copies import NEAR, near_copies
from corpus_forge.corpus.corrections import Correction
from corpus_forge.corpus.selection import select_rows
from corpus_forge.corpus.settings import SplitSettings
from corpus_forge.errors import InputError
from corpus_forge.text.records import Passage

WIDE = SplitSettings(valid=0.2, test=0.2)


def sentence(seed):
    generator = random.Random(seed)
    return " ".join("".join(generator.choices("abcdeiklmnorstu", k=6)) for _ in range(8)).capitalize() + "."


def pair(old, modern, source="book"):
    return Pair(Passage(old, source), Passage(modern, source), 1.0)


BOOK = [pair(sentence(number), sentence(-number - 0.5), f"part{number // 50}") for number in range(300)]


def rows(pairs, settings=WIDE, pieces=None, corrections=()):
    return select_rows(pairs, pieces or [[each] for each in pairs], corrections, 0.5, settings).rows


def held_out():
    return next(row for row in rows(BOOK) if row.split == "test")


def test_a_pair_keeps_its_id_and_split_when_the_book_changes():
    before = {row.id: row.split for row in rows(BOOK)}
    after = {row.id: row.split for row in rows(BOOK[:99:-1])}
    assert after.items() <= before.items()
    assert set(after.values()) == {"train", "valid", "test"}


def test_sizes_can_be_numbers():
    assert Counter(row.split for row in rows(BOOK, SplitSettings(10, 25))) == {"train": 265, "valid": 10, "test": 25}


def test_repeats_are_numbered_and_go_to_train():
    row = held_out()
    twins = [each for each in rows([*BOOK, pair(row.old.text, row.modern.text)]) if each.old.text == row.old.text]
    assert [(each.id, each.split) for each in twins] == [(row.id, "train"), (f"{row.id}-2", "train")]


@pytest.mark.parametrize("side", ["old", "modern"])
@pytest.mark.parametrize("where", ["whole", "sentence", "clause", "correction"])
def test_a_near_copy_anywhere_sends_a_pair_to_train(side, where):
    row = held_out()
    copy = getattr(row, side).text.upper().replace("I", "İ")[:-3] + "."
    texts = {"old": sentence("a"), "modern": sentence("b")}
    pieces, corrections = [], []
    if where == "correction":
        corrections = [Correction(rows([pair(**texts)])[0].id, "edit", {side: copy}, "")]
    elif where == "clause":
        pieces = [pair(**texts), pair(**texts | {side: copy})]
    else:
        texts[side] = copy if where == "whole" else f"{texts[side]} {copy}"
    found = rows([*BOOK, pair(**texts)], WIDE, [*([each] for each in BOOK), pieces or [pair(**texts)]], corrections)
    assert next(each.split for each in found if each.id == row.id) == "train"


def test_only_train_is_cut():
    pieces = [
        [pair(each.old.text[:27], each.modern.text[:27]), pair(each.old.text[28:], each.modern.text[28:])]
        for each in BOOK
    ]
    found = rows(BOOK, WIDE, pieces)
    assert {(row.split, row.id == row.whole) for row in found} == {("train", False), ("valid", True), ("test", True)}


def test_documents_and_blocks_stay_together():
    by_document = rows(BOOK, SplitSettings(0.1, 0.1, "document"))
    assert Counter(split for _, split in {(row.old.source, row.split) for row in by_document}) == {
        "train": 4,
        "valid": 1,
        "test": 1,
    }
    splits = [row.split for row in rows(BOOK, SplitSettings(0.1, 0.1, "block"))]
    assert len(set(splits)) == 3
    assert sum(first != second for first, second in pairwise(splits)) < 15


def test_impossible_splits_are_refused():
    with pytest.raises(InputError, match="a file for each split"):
        rows(BOOK[:50], SplitSettings(by="document"))
    with pytest.raises(InputError, match="for train"):
        rows(BOOK, SplitSettings(200, 200))


@given(st.lists(st.text("ab", min_size=1, max_size=14), max_size=40), st.lists(st.text("ab", max_size=14), max_size=40))
def test_the_length_band_misses_no_near_copy(queries, keys):
    expected = {
        (i, j) for i, query in enumerate(queries) for j, key in enumerate(keys) if fuzz.ratio(query, key) >= NEAR
    }
    assert set(near_copies(queries, keys)) == expected
