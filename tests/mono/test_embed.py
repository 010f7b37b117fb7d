import shutil
from dataclasses import replace

import polars as pl
import pytest
from gensim.models import KeyedVectors

from corpus_forge.corpus.manifest import SIDES
from corpus_forge.corpus.tables import read_output
from corpus_forge.corpus.vectors import embed
from corpus_forge.corpus.vectors_files import check_vectors, nearest, read_space
from corpus_forge.errors import InputError
from corpus_forge.pipeline.build import build
from corpus_forge.pipeline.mono import mono
from corpus_forge.pipeline.recipe import load_recipe
from corpus_forge.text.tokens import tokenize

QUICK = {"size": 16, "epochs": 2, "jobs": 1}


@pytest.fixture
def corpus(sample, tmp_path):
    return shutil.copytree(sample, tmp_path / "corpus")


def tokens(pairs, *sides):
    return {token for side in sides for token in tokenize("\n".join(pairs[side]))}


@pytest.mark.parametrize("method", ["word2vec", "fasttext"])
def test_the_spaces_hold_the_tokens_of_train_and_no_others(corpus, method):
    record = embed(corpus, method=method, min_count=1, **QUICK)
    train = read_output(corpus).filter(split="train")
    for script, sides in {"latin": ["old", "modern"], "ottoman": ["ottoman"]}.items():
        loaded = KeyedVectors.load_word2vec_format(corpus / "vectors" / f"{script}.txt")
        assert set(loaded.index_to_key) == tokens(train, *sides) and loaded.vector_size == 16
    covered = {(row["side"], row["split"]): row["distinct_covered"] for row in record["coverage"]}
    assert all(covered[side, "train"] == 100 > covered[side, "test"] > 0 for side in SIDES)


def test_the_query_agrees_with_gensim_in_either_script(cli, corpus):
    assert "run corpus-forge embed" in cli("embed", corpus, "--near", "bir").err
    assert cli("embed", corpus, "--size", 16, "--jobs", 1).status == 0
    for script, typed, word in [("latin", "BİR", "bir"), ("ottoman", "افندي", "افندی")]:
        expected = KeyedVectors.load_word2vec_format(corpus / "vectors" / f"{script}.txt").most_similar(word, topn=3)
        rows = [line.split("\t") for line in cli("embed", corpus, "--near", typed, "--count", 3).out.splitlines()]
        assert [float(row[2]) for row in rows] == pytest.approx([cosine for _, cosine in expected], abs=1e-4)
        assert {row[0] for row in rows} == {word}
    assert cli("embed", corpus, "--near", "zırtlanbük").status == 2


def test_words_used_alike_become_neighbours(minutes, tmp_path):
    mono(tmp_path / "out", [minutes.write(tmp_path / "in.txt", 2_000)], jobs=1)
    embed(tmp_path / "out", size=16, window=1, jobs=1)
    assert set(nearest(tmp_path / "out", "bütçesini", 3)["neighbour"]) < {
        *("durumunu", "planını", "eksiklerini", "geleceğini", "hesaplarını")
    }


def test_a_monolingual_corpus_is_used_only_if_it_does_not_leak(cli, corpus, minutes, tmp_path):
    held = read_output(corpus).filter(pl.col("split") != "train")["modern"]
    (tmp_path / "in.txt").write_text("\n\n".join([*minutes.sentences(100), *held]))
    mono(out := tmp_path / "mono", [tmp_path / "in.txt"], jobs=1)
    refused = cli("embed", corpus, "--mono", out)
    assert refused.status == 2 and "copy valid or test" in refused.err and not (corpus / "vectors").exists()
    mono(out, [tmp_path / "in.txt"], holdout=corpus, jobs=1)
    embed(corpus, out, **QUICK)
    assert "kütüphanenin" in read_space(corpus).rows


def test_vectors_are_stale_once_the_split_changes(corpus):
    embed(corpus, **QUICK)
    check_vectors(corpus)
    recipe = load_recipe("sample")
    build(corpus, recipe=recipe.model_copy(update={"split": replace(recipe.split, seed=1)}), jobs=1)
    with pytest.raises(InputError, match="valid or test changed"):
        check_vectors(corpus)


def test_one_job_repeats_itself_and_a_users_file_is_never_replaced(corpus):
    first = embed(corpus, **QUICK)
    assert embed(corpus, seed=1, **QUICK)["files"] != first["files"]
    assert embed(corpus, **QUICK) == first
    (corpus / "vectors" / "latin.txt").write_text("mine")
    with pytest.raises(InputError, match="not replaced"):
        embed(corpus, **QUICK)
    assert (corpus / "vectors" / "latin.txt").read_text() == "mine"
