import shutil

import polars as pl
import pytest

from corpus_forge.validate.run import validate_files


def finding(verdict, rule):
    return next(each for each in verdict.findings if each.rule == rule)


def lines(path, texts, end="\n", encoding="utf-8"):
    path.write_bytes("".join(text + end for text in texts).encode(encoding))
    return path


def test_a_folder_of_lines_passes_and_nothing_is_written(cli, sample, tmp_path):
    folder = shutil.copytree(sample / "parallel", tmp_path / "theirs")
    before = sorted(tmp_path.rglob("*"))
    status, out, _ = cli("validate", folder)
    assert status == 0 and "0 errors, 0 warnings" in out and sorted(tmp_path.rglob("*")) == before


def test_a_leak_between_files_is_placed_in_both(sample, tmp_path):
    folder = shutil.copytree(sample / "parallel", tmp_path / "theirs")
    for train in folder.glob("train.*"):
        train.write_bytes(train.with_stem("test").read_bytes().splitlines(True)[2] + train.read_bytes())
    (example,) = finding(validate_files(folder), "no-leakage").examples
    assert "test.old, line 3" in example["place"] and "line 1 of train" in example["value"]


def test_a_lost_line_is_found_where_it_was_lost(pairs, tmp_path):
    modern = pairs["modern"].to_list()
    del modern[40]
    verdict = validate_files(old=lines(tmp_path / "a.txt", pairs["old"]), modern=lines(tmp_path / "b.txt", modern))
    assert finding(verdict, "line-counts").outcome == "error"
    assert 38 <= int(finding(verdict, "no-shift").examples[0]["place"].split()[-1]) <= 41


@pytest.mark.parametrize(("end", "encoding"), [("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\n", "cp1254")])
def test_files_as_windows_saves_them_pass(pairs, tmp_path, end, encoding):
    verdict = validate_files(**{side: lines(tmp_path / side, pairs[side], end, encoding) for side in ("old", "modern")})
    assert verdict.passed and finding(verdict, "no-empty-side").checked == len(pairs)


@pytest.mark.parametrize(
    ("sides", "header", "columns"),
    [
        (["modern", "split", "ottoman", "old"], True, []),
        (["old", "ottoman", "modern"], False, []),
        (["id", "modern", "ottoman"], False, ["-", "modern", "ottoman"]),
    ],
)
def test_a_table_passes_by_its_header_its_scripts_or_named_columns(pairs, tmp_path, sides, header, columns):
    pairs.select(sides).write_csv(tmp_path / "pairs.tsv", separator="\t", include_header=header, quote_style="never")
    verdict = validate_files(tmp_path / "pairs.tsv", columns=columns)
    assert verdict.passed and finding(verdict, "ottoman-script").checked == len(pairs)


def test_a_side_that_the_header_names_may_not_be_empty(pairs, tmp_path):
    pairs.select("old", "modern", ottoman=pl.lit("")).write_csv(tmp_path / "pairs.csv")
    assert finding(validate_files(tmp_path / "pairs.csv"), "no-empty-side").count == len(pairs)


def test_rumi_years_agree_with_gregorian_ones(tmp_path):
    years = [("1336", "1920"), ("336", "1920"), ("1920", "1920"), ("1336", "1925")]
    table = pl.DataFrame(
        [(f"Sene {old} idi.", f"Yıl {new} idi.") for old, new in years], ["old", "modern"], orient="row"
    )
    table.write_csv(tmp_path / "pairs.csv")
    disagreeing = finding(validate_files(tmp_path / "pairs.csv"), "numbers-agree")
    assert [example["place"] for example in disagreeing.examples] == ["pairs.csv, line 5"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"old\tmodern\n", "holds no sentences"),
        (b"Bir.\nIki.\n", "not a table"),
        (b"\0\1\2\xff" * 9, "not a text file"),
    ],
)
def test_what_is_no_corpus_gets_one_line(cli, tmp_path, content, cause):
    (tmp_path / "pairs.tsv").write_bytes(content)
    status, _, err = cli("validate", tmp_path / "pairs.tsv")
    assert status == 2 and cause in err and err.count("\n") == 1
