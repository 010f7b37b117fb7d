import shutil

import pytest

from corpus_forge.validate.run import validate


@pytest.fixture(scope="session")
def validated(sample, tmp_path_factory):
    folder = shutil.copytree(sample, tmp_path_factory.mktemp("validated") / "corpus")
    assert validate(folder).passed
    return folder


@pytest.fixture
def corpus(validated, tmp_path):
    return shutil.copytree(validated, tmp_path / "corpus")
