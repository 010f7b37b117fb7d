import random

import pytest

from corpus_forge.corpus.mono.shards import shard_paths
from corpus_forge.nmt.examples import SAME_WORDING, gather, one_pass, read_split
from corpus_forge.nmt.reading import tokens_of
from corpus_forge.nmt.settings import Preset
from corpus_forge.nmt.units import Units
from corpus_forge.pipeline.mono import mono

UNHEARD_OF = "Balıkçılar sabah erkenden ağlarını toplayıp limana döndüler."


def examples(corpus, task, shards=(), **settings):
    preset = Preset(**settings)
    return one_pass(gather(corpus, task, preset, shards), preset, Units(preset, corpus), random.Random(0))


def plain(corpus, split="train"):
    sides = (
        [" ".join(tokens_of(line, side)) for line in read_split(corpus, split, side)] for side in ("old", "modern")
    )
    return list(zip(*sides, strict=True))


def monolingual(folder, lines, **options):
    (text := folder / "text.txt").write_text("\n\n".join(lines), "utf-8")
    mono(folder / "mono", [text], jobs=1, **options)
    return folder / "mono"


def test_without_options_the_examples_are_the_train_split(sample):
    assert sorted(examples(sample, "old-modern")) == sorted(plain(sample))


def test_augmented_copies_are_tagged_and_made_from_train(sample):
    found = examples(sample, "old-modern", augment=("content-words", "reversed"))
    assert sorted(pair for pair in found if not pair[0].startswith("[")) == sorted(plain(sample))
    backwards = [(" ".join(source.split()[:0:-1]), target) for source, target in found if "[reversed]" in source]
    assert sorted(backwards) == sorted(plain(sample))
    content = {word for source, _ in found if "[content-words]" in source for word in source.split()[1:]}
    assert set() < content < {word for source, _ in plain(sample) for word in source.split()} - {"ve", "."}


def test_morphemes_are_split_for_the_model_and_join_back(sample):
    units, found = Units(Preset(morphemes=True), sample), examples(sample, "old-modern", morphemes=True)
    assert any("+plural" in target.split() for _, target in found)
    assert sorted(" ".join(units.tokens(target)) for _, target in found) == sorted(pair[1] for pair in plain(sample))


def test_synthetic_pairs_are_tagged_where_the_task_is_to_modernise(sample, tmp_path):
    shards = shard_paths(monolingual(tmp_path, [UNHEARD_OF], holdout=sample))
    for task, is_tagged in (("ottoman-old", False), ("ottoman-modern", True)):
        [source] = [source for source, target in examples(sample, task, shards, synthetic=1) if "ağlarını" in target]
        assert "صباح" in source
        assert source.startswith(SAME_WORDING) == is_tagged


@pytest.mark.parametrize("split", ["valid", "test"])
def test_monolingual_text_that_holds_a_scored_sentence_is_refused(split, corpus, cli, tmp_path):
    leaking = monolingual(tmp_path, [UNHEARD_OF, max(read_split(corpus, split, "modern"), key=len)])
    refused = cli("nmt", "train", corpus, "--task", "ottoman-old", "--mono", leaking)
    assert refused.status == 2
    assert "copy valid or test" in refused.err
    assert not (corpus / "models").exists()
