import pytest

from corpus_forge.errors import InputError
from corpus_forge.store.atomic import replacing
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import open_executor


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(OSError, match="full"), replacing(path) as partial:
        partial.write_text("half")
        raise OSError("disk full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_cache_answers_its_own_key_only_and_survives_damage(tmp_path):
    Cache(tmp_path).put("stage", ["key", 1], "result")
    assert Cache(tmp_path).get("stage", ["key", 1]) == "result"
    assert Cache(tmp_path).get("stage", ["key", 2]) is None
    next((tmp_path / "stage").iterdir()).write_text('"res')
    assert Cache(tmp_path).get("stage", ["key", 1]) is None


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order(jobs):
    with open_executor(jobs) as executor:
        assert list(executor.map(abs, range(0, -30, -1), "Counting")) == list(range(30))


def test_no_jobs_is_refused():
    with pytest.raises(InputError, match="at least 1"), open_executor(0):
        pass
