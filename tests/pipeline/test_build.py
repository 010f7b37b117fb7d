import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest

from corpus_forge.corpus.folder import open_output
from corpus_forge.corpus.manifest import SIDES, SPLITS, read_manifest
from corpus_forge.corpus.tables import read_output
from corpus_forge.pipeline.build import build
from corpus_forge.text.files import files_under, read_lines, read_text, shipped
from corpus_forge.text.tokens import WORD

BOOKS = shipped("pipelines") / "sample"
OLD, MODERN = BOOKS / "old" / "1.txt", BOOKS / "modern.txt"


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in files_under(folder)}


@pytest.fixture
def copy(sample, tmp_path):
    return shutil.copytree(sample, tmp_path / "corpus")


def test_the_sample_reads_text_and_scans_into_three_corpora(sample):
    pairs = read_output(sample)
    assert len(pairs) > 70 and set(pairs["split"]) == set(SPLITS)
    scanned = pairs.filter(old="Müftü efendi kısa bir dua okudu.").row(0, named=True)
    assert (scanned["old_source"], scanned["old_page"], scanned["ottoman"]) == (
        "2.pdf",
        1,
        "مفتی افندی قیصه بر دعا اوقودی.",
    )
    for row in read_manifest(sample)["statistics"]:
        lines = read_lines(sample / "parallel" / f"{row['split']}.{row['side']}")
        assert lines == list(pairs.filter(split=row["split"])[row["side"]]) and len(lines) == row["sentences"]


def test_nothing_vanishes(sample):
    kept = [*read_output(sample)["modern"], *read_output(sample, "rejects").filter(side="modern")["text"]]
    assert Counter(WORD.findall(" ".join(kept))) == Counter(WORD.findall(read_text(MODERN)))


def test_the_same_bytes_anywhere_and_with_any_number_of_jobs(sample, tmp_path):
    books = shutil.copytree(BOOKS, tmp_path / "başka yer [1]")
    build(tmp_path / "çıktı [2]", books / "old", books / "modern.txt", recipe="sample", jobs=2)
    assert contents(tmp_path / "çıktı [2]") == contents(sample)


def test_only_what_changed_runs_again(copy, tmp_path):
    assert build(copy, recipe="sample").ran == []
    before = read_output(copy)
    (tmp_path / "mine.tsv").write_text("köprü\tكوپرو\n", "utf-8")
    ran = build(copy, recipe="sample", lexicons=[tmp_path / "mine.tsv"]).ran
    after = read_output(copy)
    assert "ottomanize" in ran and not {"ocr", "align", "split"} & set(ran)
    assert after.select("id", "split").equals(before.select("id", "split"))
    assert after["ottoman"].str.contains("كوپرو").sum() > before["ottoman"].str.contains("كوپرو").sum()


def test_a_killed_build_ends_in_the_same_bytes(sample, tmp_path):
    command = [sys.executable, "-m", "corpus_forge", "build", "--recipe", "sample", "--out", tmp_path / "out"]
    for sign in (".cache/clean", ".cache/align", ".cache/staging/pairs.parquet", "manifest.json"):
        with subprocess.Popen(command, start_new_session=True, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (tmp_path / "out" / sign).exists():
                time.sleep(0.002)
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    subprocess.run(command, check=True, capture_output=True)
    assert contents(tmp_path / "out") == contents(sample)


@pytest.mark.parametrize("moves", [0, 3, 9])
def test_a_stop_while_files_are_moved_in_looks_unfinished_and_mends(sample, copy, tmp_path, monkeypatch, moves):
    real, count = os.replace, iter(range(100))

    def replace(source, target):
        if "staging" in str(source) and "staging" not in str(target) and next(count) == moves:
            raise KeyboardInterrupt
        real(source, target)

    (tmp_path / "mine.tsv").write_text("bir\tبیر\n", "utf-8")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", replace)
        build(copy, recipe="sample", lexicons=[tmp_path / "mine.tsv"])
    assert not (copy / "manifest.json").exists() and not (copy / "validation.json").exists()
    build(copy, recipe="sample")
    assert contents(copy) == contents(sample)


def test_a_users_files_and_edits_survive_a_rebuild(sample, copy):
    (copy / "notes.txt").write_text("mine")
    (copy / "parallel" / "test.old").write_text("my edit")
    (message,) = build(copy, recipe="sample").messages
    assert "had been edited" in message
    assert [file.read_text() for file in (copy / "notes.txt", *files_under(copy / "edited"))] == ["mine", "my edit"]
    assert contents(copy / "parallel") == contents(sample / "parallel")


def test_text_needs_no_tesseract_and_a_scan_says_how_to_get_it(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    outcome = cli("build", "--old", OLD, "--modern", MODERN, "--out", tmp_path / "text")
    assert outcome.status == 0 and "mean length" in outcome.out and "\r" not in outcome.err
    command = [sys.executable, "-m", "corpus_forge", "build", "--recipe", "sample", "--out", tmp_path / "scan"]
    failed = subprocess.run(command, capture_output=True, text=True)
    assert failed.returncode == 2 and "install tesseract-ocr" in failed.stderr


def another_book():
    generator, words = (
        random.Random(0),
        ["deniz", "balık", "ağ", "kayık", "martı", "liman", "rüzgâr", "dalga", "kum", "ada", "fener", "yelken", "tuz"],
    )
    return "\n".join(
        " ".join(generator.choices(words, k=generator.randint(4, 14))).capitalize() + "." for _ in range(60)
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no text"),
        (bytes(range(256)), "not a text file"),
        (None, "No such file"),
        (another_book().encode(), "editions"),
    ],
    ids=["empty", "binary", "missing", "another book"],
)
def test_bad_input_gets_one_line_and_harms_no_corpus(cli, sample, copy, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "book.txt").write_bytes(content)
    for out in (tmp_path / "new", copy):
        outcome = cli("build", "--old", tmp_path / "book.txt", "--modern", MODERN, "--out", out)
        assert (
            outcome.status == 2 and cause in outcome.err and "book.txt" in outcome.err and outcome.err.count("\n") == 1
        )
    assert not any((tmp_path / "new").glob("[!.]*")) and contents(copy) == contents(sample)


@pytest.mark.parametrize("name", ["thesis.docx", "manifest.json"])
def test_someone_elses_folder_is_refused(cli, tmp_path, name):
    (tmp_path / name).write_text("{}")
    outcome = cli("build", "--recipe", "sample", "--out", tmp_path)
    assert outcome.status == 2 and name in outcome.err and list(tmp_path.iterdir()) == [tmp_path / name]


def test_one_run_at_a_time(cli, copy):
    with open_output(copy):
        assert "another run" in cli("build", "--recipe", "sample", "--out", copy).err


def test_a_recipe_filters_on_guessed_words(tmp_path):
    (tmp_path / "old.txt").write_text(read_text(OLD).replace("Cevap ancak", "Cevap zımbırık ancak"), "utf-8")
    (tmp_path / "strict.yaml").write_text("old: old.txt\npairs: {max_guessed: 0.1}")
    build(tmp_path / "out", modern=MODERN, recipe=tmp_path / "strict.yaml")
    rejects = read_output(tmp_path / "out", "rejects").filter(reason="too many guessed words")
    assert set(rejects["side"]) == set(SIDES[1:]) and "zımbırık" in " ".join(rejects["text"])
