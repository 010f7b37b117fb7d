"""The same bytes from one process, several, a cluster that loses a worker, and a run that was killed."""

import os
import signal
import subprocess
import sys

import pypdfium2
import pytest
from distributed import Client, LocalCluster

from corpus_forge.corpus.mono import sources
from corpus_forge.corpus.mono.refine import Refiner
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ocr.read import read_document
from corpus_forge.ocr.settings import OcrSettings
from corpus_forge.pipeline.mono import mono
from corpus_forge.store.cache import Cache
from corpus_forge.store.executors import Executor, open_executor
from corpus_forge.text.files import shipped

PIECE = 8_000


@pytest.fixture(scope="module")
def alone(minutes, tmp_path_factory):
    """An input folder of many batches, and the files that one process makes of it."""
    folder = tmp_path_factory.mktemp("alone")
    (folder / "in").mkdir()
    minutes.write(folder / "in" / "long.txt", 3_000)
    for at, sentence in enumerate(minutes.sentences(3_020)[-40:]):
        (folder / "in" / f"short {at}.txt").write_text(sentence)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "PIECE", PIECE)
        assert mono(folder / "out", [folder / "in"], jobs=1).manifest["mono"]["counts"]["kept"] == 3_020
    return folder / "in", minutes.contents(folder / "out")


def test_two_jobs_give_the_same_bytes(alone, minutes, small_batches, tmp_path):
    mono(tmp_path, [alone[0]], jobs=2)
    assert minutes.contents(tmp_path) == alone[1]


def test_a_killed_run_resumes(alone, minutes, monkeypatch, small_batches, tmp_path):
    script = f"""if True:
        import os, signal, sys
        from corpus_forge.corpus.mono import sources
        from corpus_forge.pipeline.mono import mono

        def track(results, label, total):
            for done, result in enumerate(results):
                if done == 5:
                    os.kill(os.getpid(), signal.SIGKILL)
                yield result

        sources.PIECE = {PIECE}
        mono(sys.argv[1], [sys.argv[2]], jobs=1, track=track)
    """
    assert subprocess.run([sys.executable, "-c", script, tmp_path, alone[0]]).returncode == -signal.SIGKILL
    assert minutes.contents(tmp_path) == {}
    refined, refine = [], Refiner.refine
    monkeypatch.setattr(Refiner, "refine", lambda *arguments: refined.append(1) or refine(*arguments))
    mono(tmp_path, [alone[0]], jobs=1)
    assert minutes.contents(tmp_path) == alone[1]
    assert len(refined) == len(list((tmp_path / ".cache" / "mono").iterdir())) - 5


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as started, Client(started, set_as_default=False) as client:
        yield client


class Killer:
    """As a `track`: after the first result, kills a worker that has work in hand."""

    def __init__(self, client):
        client.wait_for_workers(2)
        self.client, self.pids, self.killed = client, client.run(os.getpid), None

    def __call__(self, results, label, total):
        for result in results:
            yield result
            busy = [] if self.killed else [worker for worker, tasks in self.client.processing().items() if tasks]
            if busy:
                self.killed = busy[0]
                os.kill(self.pids[self.killed], signal.SIGKILL)


def test_mono_on_a_cluster_that_loses_a_worker(alone, cluster, minutes, small_batches, tmp_path):
    killer = Killer(cluster)
    mono(tmp_path, [alone[0]], scheduler=cluster.scheduler.address, track=killer)
    assert killer.killed and minutes.contents(tmp_path) == alone[1]


def test_ocr_on_a_cluster_that_loses_a_worker(cluster, tmp_path):
    page = pypdfium2.PdfDocument(shipped("pipelines") / "sample" / "old" / "2.pdf")[0].render(200 / 72).to_pil()
    for at in range(4):
        page.crop((0, at * page.height // 6, page.width, (at + 1) * page.height // 6)).save(tmp_path / f"{at}.png")
    killer, arguments = Killer(cluster), (tmp_path, load_analyser(), OcrSettings(), Cache())
    with open_executor(scheduler=cluster.scheduler.address, track=killer) as executor:
        shared = read_document(*arguments, executor)
    assert killer.killed and "Müftü" in shared.text and shared == read_document(*arguments, Executor())
