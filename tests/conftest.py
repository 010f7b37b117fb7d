import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from corpus_forge.cli.main import run
from corpus_forge.pipeline.build import build

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process: `cli("sentences", stdin="...")`."""

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample recipe, built once. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("sample") / "corpus"
    build(folder, recipe="sample", jobs=1)
    return folder
