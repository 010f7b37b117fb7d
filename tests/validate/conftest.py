import json
import shutil

import polars as pl
import pytest

from corpus_forge.corpus.parallel import write_parallel
from corpus_forge.pipeline.build import build
from corpus_forge.store.hashes import hash_file
from corpus_forge.text.files import shipped


@pytest.fixture
def corpus(sample, tmp_path):
    return shutil.copytree(sample, tmp_path / "corpus")


@pytest.fixture(scope="session")
def pairs(sample):
    return pl.read_parquet(sample / "pairs.parquet")


@pytest.fixture(scope="session")
def sample_with_mono(sample, tmp_path_factory):
    folder = shutil.copytree(sample, tmp_path_factory.mktemp("mono") / "corpus")
    build(folder, recipe="sample", mono=[shipped("pipelines") / "sample" / "modern.txt"], jobs=1)
    return folder


@pytest.fixture
def with_mono(sample_with_mono, tmp_path):
    return shutil.copytree(sample_with_mono, tmp_path / "corpus")


@pytest.fixture
def seal():
    """Writes `pairs` and puts every hash right, as a faulty stage would: no rule can then lean on the hashes."""

    def call(folder, pairs=None):
        if pairs is not None:
            shutil.rmtree(folder / "parallel")
            write_parallel(pairs, folder)
        manifest = json.loads((folder / "manifest.json").read_bytes())
        names = [*manifest["outputs"], *sorted(f"mono/{path.name}" for path in folder.glob("mono/part-*"))]
        manifest["outputs"] = {name: hash_file(folder / name) for name in names if (folder / name).exists()}
        (folder / "manifest.json").write_text(json.dumps(manifest))

    return call
