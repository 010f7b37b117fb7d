"""Each export, read back by the program that it is meant for."""

import json

import openpyxl
import polars as pl
import pytest
from translate.storage.tmx import tmxfile

from corpus_forge.corpus.mono.shards import read_shards
from corpus_forge.validate.export import export
from corpus_forge.validate.run import validate

COLUMNS = ["id", "split", "ottoman", "old", "modern"]


@pytest.fixture
def awkward(corpus, pairs, seal):
    """A valid corpus whose modern lines look like formulas and markup."""
    pairs = pairs.with_columns(modern='=<&"\\ ' + pl.col("modern"))
    seal(corpus, pairs)
    assert validate(corpus).passed
    return corpus, pairs


@pytest.fixture
def load_dataset(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    import datasets

    return lambda folder, *name: datasets.load_dataset(str(folder), *name, cache_dir=str(tmp_path / "cache"))


def test_tmx_in_translate_toolkit(awkward, tmp_path):
    folder, pairs = awkward
    assert export(folder, tmp_path / "out.tmx", sides=["ottoman", "modern"]) == len(pairs)
    units = tmxfile.parsefile(str(tmp_path / "out.tmx")).units
    assert [(unit.getid(), unit.source, unit.target) for unit in units] == pairs["id", "ottoman", "modern"].rows()


def test_jsonl_on_standard_output(cli, awkward):
    folder, pairs = awkward
    rows = [
        json.loads(line) for line in cli("export", folder, "--format", "jsonl", "--splits", "test").out.splitlines()
    ]
    assert pl.DataFrame(rows)[COLUMNS].equals(pairs.filter(split="test")[COLUMNS])
    assert {row["ottoman_by"] for row in rows} == {"machine"}


def test_a_workbook_in_openpyxl_has_no_formulas(cli, awkward):
    folder, pairs = awkward
    assert cli("export", folder, "--format", "xlsx").status == 0
    heading, *rows = openpyxl.load_workbook(folder.with_suffix(".xlsx")).active.iter_rows(max_col=len(COLUMNS))
    assert [cell.value for cell in heading] == COLUMNS
    assert [tuple(cell.value for cell in row) for row in rows] == pairs[COLUMNS].rows()
    assert {cell.data_type for row in rows for cell in row} == {"s"}


def test_a_folder_in_datasets_with_its_card(sample_with_mono, pairs, tmp_path, load_dataset):
    out = tmp_path / "dataset"
    export(sample_with_mono, out, "hf")
    loaded = load_dataset(out)
    for theirs, ours in (("train", "train"), ("validation", "valid"), ("test", "test")):
        assert loaded[theirs][:]["ottoman"] == pairs.filter(split=ours)["ottoman"].to_list()
    assert load_dataset(out, "mono")["train"][:] == pl.concat(read_shards(sample_with_mono)).to_dict(as_series=False)
    card, manifest = (
        (out / "README.md").read_text("utf-8"),
        json.loads((sample_with_mono / "manifest.json").read_bytes()),
    )
    assert "The Ottoman side is machine-made" in card and manifest["inputs"]["modern"][0]["modern.txt"] in card
    assert str(sample_with_mono.parent) not in card


def test_monolingual_jsonl(sample_with_mono, tmp_path):
    export(sample_with_mono, tmp_path / "mono.jsonl", mono=True)
    rows = [json.loads(line) for line in (tmp_path / "mono.jsonl").read_bytes().splitlines()]
    assert rows == pl.concat(read_shards(sample_with_mono)).to_dicts()


def test_an_edited_corpus_is_refused(cli, corpus, tmp_path):
    (corpus / "parallel" / "test.old").write_text("Bir.\n")
    status, _, err = cli("export", corpus, "-o", tmp_path / "out.tmx")
    assert status == 2 and "changed after validation" in err and not (tmp_path / "out.tmx").exists()


def test_an_export_may_be_repeated_but_replaces_nothing_else(cli, sample, tmp_path):
    out = tmp_path / "out.jsonl"
    assert [cli("export", sample, "-o", out).status for _ in range(2)] == [0, 0]
    out.write_text("mine")
    assert cli("export", sample, "-o", out).status == 2
    assert out.read_text() == "mine" and list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(
    "options", ["", "--format doc", "--format tmx --sides old", "--format tmx --splits dev", "--format jsonl --mono"]
)
def test_bad_options_get_one_line(cli, sample, options):
    status, out, err = cli("export", sample, *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
