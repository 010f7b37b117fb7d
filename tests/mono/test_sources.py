import bz2
import gzip
import io
import json

import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.corpus.mono import sources
from corpus_forge.corpus.tables import read_output
from corpus_forge.pipeline.mono import mono
from corpus_forge.text.files import shipped


def records(texts, field="text"):
    return "".join(json.dumps({"id": at, field: text}) + "\n" for at, text in enumerate(texts)).encode()


def parquet(texts, field="text"):
    pl.DataFrame({field: texts}).write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


def lines(texts, encoding="utf-8", end="\n"):
    return (end * 2).join(texts).encode(encoding)


FORMATS = {
    "plain.txt": lines,
    "no suffix": lines,
    "bom.txt": lambda texts: lines(texts, "utf-8-sig", "\r\n"),
    "mac.txt": lambda texts: lines(texts, end="\r"),
    "utf16.txt": lambda texts: lines(texts, "utf-16", "\r\n"),
    "windows.txt": lambda texts: lines(texts, "cp1254"),
    "text.GZ": lambda texts: gzip.compress(lines(texts[:1]) + b"\n\n") + gzip.compress(lines(texts[1:])),
    "text.txt.bz2": lambda texts: bz2.compress(lines(texts)),
    "text.txt.zst": lambda texts: pa.compress(lines(texts), "zstd", asbytes=True),
    "records.jsonl": records,
    "mac records.jsonl": lambda texts: records(texts).replace(b"\n", b"\r"),
    "records.jsonl.gz": lambda texts: gzip.compress(records(texts)),
    "deep/er/records.ndjson.zst": lambda texts: pa.compress(records(texts), "zstd", asbytes=True),
    "table.parquet": lambda texts: parquet([*texts, None]),
}


def test_every_format_gives_its_sentences_and_their_places(minutes, tmp_path):
    sentences, folder = iter(minutes.sentences(2 * len(FORMATS))), tmp_path / "in"
    (folder / "deep" / "er").mkdir(parents=True)
    expected = {}
    for name, encoded in FORMATS.items():
        first, second = next(sentences), next(sentences)
        (folder / name).write_bytes(encoded([first, second]))
        is_records = "records" in name or "table" in name
        expected[first] = (f"{name}:1", 1) if is_records else (name, 1)
        expected[second] = (f"{name}:2", 1) if is_records else (name, 3)
    built = mono(tmp_path / "out", [folder], jobs=1)
    assert built.verdict.passed and not built.skipped
    assert {row[0]: row[1:] for row in minutes.kept(tmp_path / "out")["latin", "source", "line"].rows()} == expected


def test_a_scanned_pdf_is_read(minutes, tmp_path):
    mono(tmp_path / "out", [shipped("pipelines") / "sample" / "old" / "2.pdf"], jobs=1)
    row = minutes.kept(tmp_path / "out").filter(latin="Müftü efendi kısa bir dua okudu.")
    assert row["ottoman", "source", "page"].rows() == [("مفتی افندی قیصه بر دعا اوقودی.", "2.pdf", 1)]


def test_unreadable_files_are_reported_and_skipped(cli, minutes, tmp_path):
    good, among_bad, *more = minutes.sentences(500)
    files = {
        "good.txt": good.encode(),
        "binary.txt": bytes(range(256)),
        "cut.gz": gzip.compress(lines(more))[:-500],
        "fake.parquet": b"PAR1",
        "fake.pdf": b"%PDF-1.4",
        "other column.parquet": parquet(more, "body"),
        "some bad.jsonl": b"{oops\n" + records([among_bad]) + b'{"text": 5}\n',
    }
    (tmp_path / "in").mkdir()
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    outcome = cli("mono", tmp_path / "in", "--out", tmp_path / "out", "--jobs", 1)
    bad = files.keys() - {"good.txt"}
    assert outcome.status == 1 and all(name in outcome.err for name in bad)
    assert set(read_output(tmp_path / "out", "rejects").filter(stage="read")["source"]) == bad
    assert list(minutes.kept(tmp_path / "out")["latin"]) == [good, among_bad]


def test_field_names_the_text(cli, minutes, tmp_path):
    sentences = minutes.sentences(2)
    (tmp_path / "a.jsonl").write_bytes(records(sentences[:1], "body"))
    (tmp_path / "b.parquet").write_bytes(parquet(sentences[1:], "body"))
    command = "mono", tmp_path / "a.jsonl", tmp_path / "b.parquet", "--out", tmp_path / "out", "--jobs", 1
    refused = cli(*command)
    assert refused.status == 2 and "--field" in refused.err and refused.err.count("\n") == 1
    assert cli(*command, "--field", "body").status == 0
    assert list(minutes.kept(tmp_path / "out")["latin"]) == sentences


@pytest.mark.parametrize(
    ("paths", "cause"), [([], "needs text"), (["none.txt"], "no such file"), (["."], "input folder")]
)
def test_bad_usage_gets_one_line(cli, monkeypatch, tmp_path, paths, cause):
    monkeypatch.chdir(tmp_path)
    outcome = cli("mono", *paths, "--out", "out")
    assert outcome.status == 2 and cause in outcome.err and not (tmp_path / "out").exists()


@given(st.text("aş. \n\f", max_size=300))
def test_cutting_a_file_loses_nothing_and_splits_no_character(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "PIECE", 20)
        pieces = list(sources.text_pieces("file", io.BytesIO(text.encode())))
    assert "".join(piece.data.decode() for piece in pieces) == text
    assert max(len(piece.data) for piece in pieces) <= 40
