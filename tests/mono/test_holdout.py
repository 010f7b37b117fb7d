import random
import shutil

import polars as pl
import pytest

from corpus_forge.corpus.copies import copy_key, near_copies
from corpus_forge.corpus.holdout import check_holdout, find_leaks, read_holdout
from corpus_forge.corpus.tables import read_output
from corpus_forge.errors import InputError
from corpus_forge.pipeline.mono import mono


@pytest.fixture
def leaky(minutes, sample, tmp_path):
    """Two safe sentences, a copy of an old test sentence and a near copy of a modern valid one."""
    pairs = read_output(sample)
    old, modern = (
        max(pairs.filter(split=split)[side], key=len) for split, side in [("test", "old"), ("valid", "modern")]
    )
    (tmp_path / "in.txt").write_text("\n\n".join([*minutes.sentences(2), old, modern.replace(" ", " da ", 1)]))
    return tmp_path / "in.txt"


def test_holdout_keeps_copies_and_near_copies_out(cli, minutes, sample, leaky, tmp_path):
    mono(out := tmp_path / "out", [leaky], jobs=1)
    leaks = list(find_leaks(out, sample)["latin"])
    assert leaks == list(minutes.kept(out)["latin"][2:]) and len(leaks) >= 2
    with pytest.raises(InputError, match=r"in\.txt, line 5.*--holdout"):
        check_holdout(out, sample)
    assert cli("mono", leaky, "--out", out, "--holdout", sample, "--jobs", 1).status == 0
    assert list(minutes.kept(out)["latin"]) == minutes.sentences(2)
    assert list(read_output(out, "rejects").filter(stage="holdout")["text"]) == leaks
    check_holdout(out, sample)


def test_build_keeps_its_own_valid_and_test_out(cli, minutes, sample, leaky, tmp_path):
    corpus = shutil.copytree(sample, tmp_path / "corpus")
    assert cli("build", "--recipe", "sample", "--mono", leaky, "--out", corpus, "--jobs", 1).status == 0
    assert list(minutes.kept(corpus)["latin"]) == minutes.sentences(2)
    assert read_output(corpus).equals(read_output(sample))
    assert read_output(corpus, "rejects").filter(pl.col("side") != "mono").equals(read_output(sample, "rejects"))
    refused = cli("mono", leaky, "--out", corpus)
    assert refused.status == 2 and "holds a parallel corpus" in refused.err


def test_the_quick_search_finds_what_comparing_every_pair_does(sample):
    holdout, chance = read_holdout(sample), random.Random(0)
    texts = [
        "".join(letter if chance.random() > rate else chance.choice(["", "x", letter + "e"]) for letter in key)
        for key in holdout.latin
        for rate in (0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.5)
    ]
    expected = {at for at, _ in near_copies(list(map(copy_key, texts)), holdout.latin)}
    found = holdout.copies(pl.DataFrame({"latin": texts, "ottoman": ""}))
    assert set(found.nonzero()[0]) == expected and 0 < len(expected) < len(texts)
