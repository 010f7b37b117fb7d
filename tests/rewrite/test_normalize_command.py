import json
import pickle
import zipfile

import pytest

from corpus_forge.rewrite.normalize.pairs import read_pairs


@pytest.fixture
def folder(language, normalizer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.tsv").write_text("".join(f"{old}\t{new}\n" for old, new in language.pairs[:200]), "utf-8")
    normalizer.save(tmp_path / "greek.model")
    return tmp_path


def test_train_then_apply(cli, folder):
    assert cli("normalize", "train", "pairs.tsv", "--model", "greek.model", "--language", "none").status == 0
    assert cli("normalize", "apply", "--model", "greek.model", stdin="Κουδανη\n\n7\n").out == "Κυδαν\n\n7\n"
    assert cli("normalize", "apply", "--model", "greek.model") == (0, "", "")


def test_evaluate_scores_a_model_cross_validates_and_measures_coverage(cli, folder):
    def rows(*options):
        return json.loads(cli("normalize", "evaluate", "pairs.tsv", "--json", *options).out)

    assert rows("--model", "greek.model")[0]["accuracy"] == 100
    assert 80 < rows("--repeats", 2, "--language", "none")[0]["accuracy"] <= 100
    before, after = rows("--model", "greek.model", "--coverage")
    assert before["coverage"] < after["coverage"]


def test_a_built_corpus_trains_on_its_train_split(cli, sample, tmp_path):
    outcome = cli("normalize", "train", sample, "--model", tmp_path / "m")
    assert "word list: tr" in outcome.err
    assert cli("normalize", "apply", "--model", tmp_path / "m", stdin="1336 senesi").out == "1336 yılı\n"
    assert "accuracy" in cli("normalize", "evaluate", sample, "--model", tmp_path / "m").out


@pytest.mark.parametrize(
    "content",
    [
        b'"\t"\n\nvn\tun\n\t\n#\t#\n,\t,\n',
        '"\t"\r\nvn \t un\r\n#\t#\r\n,\t,'.encode("utf-16"),
        b'My words\nModern;Old\n"""";""""\nun;vn\n#;#\n,;,\n',
    ],
)
def test_pairs_are_read_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs").write_bytes(content)
    assert read_pairs(tmp_path / "pairs") == ([('"', '"'), ("vn", "un"), ("#", "#"), (",", ",")], (), [])


def test_a_rare_row_that_lacks_a_word_is_named_and_left_out(cli, folder):
    with (folder / "pairs.tsv").open("a") as file:
        file.write("lone\t\n")
    outcome = cli("normalize", "evaluate", "pairs.tsv", "--model", "greek.model")
    assert outcome.status == 0
    assert "line 201" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("train gap.tsv --model new", "gap.tsv, line 2"),
        ("train turned.tsv --model new", "no column old"),
        ("train empty.tsv --model new", "no word pairs"),
        ("train missing.tsv --model new", "missing.tsv"),
        ("train pairs.tsv --model pairs.tsv", "is not a normalize model"),
        ("train pairs.tsv --model new --language xx", "no word list"),
        ("train pairs.tsv --model new --rules pairs.tsv", "needs --silver"),
        ("train pairs.tsv --model new --silver pairs.tsv --rules gap.tsv", "gap.tsv, line 2"),
        ("apply --model pickled", "not a normalize model"),
        ("apply --model cut", "damaged"),
        ("apply --model newer", "has format 99"),
        ("apply --model greek.model -o greek.model", "both input and output"),
        ("evaluate pairs.tsv --coverage", "needs --model"),
        ("evaluate pairs.tsv --model greek.model --language de", "for training"),
        ("evaluate few.tsv", "needs 20 pairs"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, folder, arguments, cause):
    (folder / "gap.tsv").write_text("a\tb\nc\nd\te\n")
    (folder / "turned.tsv").write_text("Modern\tHistorical\nup\tvp\n")
    (folder / "few.tsv").write_text("a\tb\n")
    (folder / "empty.tsv").write_text("old\tmodern\n")
    (folder / "pickled").write_bytes(pickle.dumps({}))
    (folder / "cut").write_bytes((folder / "greek.model").read_bytes()[:-100])
    with zipfile.ZipFile(folder / "newer", "w") as archive:
        archive.writestr("corpus-forge.json", '{"kind": "normalize", "format": 99}')
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, out, err = cli("normalize", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
