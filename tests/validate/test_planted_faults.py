"""One fault at a time in a good corpus, and the rule that is meant to catch it."""

import unicodedata

import polars as pl
import pytest

from corpus_forge.pipeline.mono import mono
from corpus_forge.text.files import shipped
from corpus_forge.validate import mono_measures
from corpus_forge.validate.run import validate

ROW = 4
AT = pl.int_range(pl.len())
OLD, MODERN, OTTOMAN = pl.col("old"), pl.col("modern"), pl.col("ottoman")
FIRST_OF_TEST = (pl.col("split") == "test") & pl.col("split").is_first_distinct()


def cell(column, change, row=ROW):
    def plant(rows):
        values = rows[column].to_list()
        values[row] = change(values[row]) if callable(change) else change
        return rows.with_columns(pl.Series(column, values, rows.schema[column]))

    return plant


def columns(**expressions):
    return lambda rows: rows.with_columns(**expressions)


def shifted(column, start):
    return columns(**{column: pl.when(start <= AT).then(pl.col(column).shift(-1)).otherwise(column).forward_fill()})


def leaked(change):
    def plant(rows):
        held = rows.filter(split="test").sort(OLD.str.len_chars())["old"][-1]
        return cell("old", change(held), rows["split"].index_of("train"))(rows)

    return plant


def misdecoded(text):
    return text.encode().decode("cp1252", "ignore")


IN_PAIRS = {
    "modern shifted by a line": ("no-shift", shifted("modern", 40)),
    "modern shuffled": ("sides-related", columns(modern=MODERN.shuffle(1))),
    "Ottoman shifted by a line": ("ottoman-matches", shifted("ottoman", 70)),
    "Ottoman and old swapped": ("latin-script", columns(old=OTTOMAN, ottoman=OLD)),
    "old and modern swapped": ("ottoman-matches", columns(old=MODERN, modern=OLD)),
    "one edition twice": ("two-wordings", columns(modern=OLD)),
    "a test sentence in train": ("no-leakage", leaked(lambda text: text)),
    "a near copy in train": ("no-leakage", leaked(lambda text: f"Ve {text[:-3].replace('â', 'a')}!")),
    "a test sentence inside a train pair": ("no-leakage", leaked(lambda text: f"{text} Sonra herkes evine döndü.")),
    "Latin inside Ottoman": ("ottoman-script", cell("ottoman", lambda text: f"{text} köprü")),
    "a Cyrillic look-alike": ("latin-script", cell("modern", lambda text: text.replace("e", "\u0435", 1))),
    "UTF-8 read as Windows-1252": ("decoding", cell("modern", misdecoded)),
    "Windows-1254 read as Windows-1252": ("decoding", cell("old", lambda text: text.encode("cp1254").decode("cp1252"))),
    "letters lost to question marks": ("no-lost-letters", columns(modern=MODERN.str.replace_all("[ışğ]", "?"))),
    "an empty side": ("no-empty-side", cell("modern", "")),
    "a missing cell": ("complete", cell("score", None)),
    "a control character": ("no-control-characters", cell("old", lambda text: f"{text}\x07")),
    "a direction mark": ("no-control-characters", cell("ottoman", lambda text: f"\u202e{text}")),
    "a replacement character": ("no-control-characters", cell("modern", lambda text: text.replace("ü", "\ufffd"))),
    "decomposed letters": ("unicode-form", cell("modern", lambda text: unicodedata.normalize("NFD", text))),
    "a presentation form": ("unicode-form", cell("ottoman", lambda text: text.replace("ر", "\ufeae"))),
    "modern cut short": ("length-ratio", columns(modern=MODERN.str.slice(0, 12))),
    "spaces lost": ("word-ratio", columns(modern=MODERN.str.replace_all(" ", ""))),
    "an Ottoman word lost": ("ottoman-words", cell("ottoman", lambda text: text.split(" ", 1)[1])),
    "another year in the Ottoman": ("ottoman-numbers", columns(ottoman=OTTOMAN.str.replace("١٣٣٦", "١٣٢٦"))),
    "numbers misread": ("numbers-mostly-agree", columns(old=OLD + " 17", modern=MODERN + " 71")),
    "a book given twice": ("mostly-distinct", lambda rows: pl.concat([rows, rows.filter(split="train")])),
    "a repeat in test": ("no-repeats-held-out", lambda rows: pl.concat([rows, rows.filter(FIRST_OF_TEST)])),
    "an id used twice": ("unique-ids", lambda rows: cell("id", rows["id"][0])(rows)),
    "an unknown split": ("known-split", cell("split", "dev")),
    "clauses in two splits": ("clauses-stay-together", columns(whole=pl.lit("p0"))),
    "a pair under the threshold": ("score-threshold", cell("score", 0.1)),
    "a score over 1": ("score-range", cell("score", 7.0)),
    "most words guessed": ("mostly-known", columns(guessed=pl.lit(0.8))),
    "a sentence lost": ("accounted-for", cell("modern", lambda text: text.rsplit(" ", 2)[0])),
}


def errors(verdict):
    return {finding.rule for finding in verdict.having("error")}


def test_the_good_corpus_breaks_no_rule_and_every_rule_for_it_runs(with_mono, pairs, seal):
    seal(with_mono, pairs)
    verdict = validate(with_mono)
    assert not errors(verdict) and not verdict.having("warning")
    assert {finding.rule for finding in verdict.having("not run")} == {"line-counts", "table-form"}


@pytest.mark.parametrize(("rule", "plant"), IN_PAIRS.values(), ids=IN_PAIRS)
def test_a_fault_in_the_pairs_is_caught_by_its_rule(corpus, pairs, seal, rule, plant):
    seal(corpus, plant(pairs))
    broken = errors(validate(corpus))
    assert rule in broken and "file-hashes" not in broken


def cut(path):
    path.write_bytes(path.read_bytes()[:-200])


IN_FILES = {
    "a cut text file": ("text-matches-table", "parallel/train.modern", cut),
    "a line added": ("text-matches-table", "parallel/test.old", lambda path: path.write_bytes(path.read_bytes() * 2)),
    "a cut table": ("schema", "pairs.parquet", cut),
    "a column lost": ("schema", "pairs.parquet", lambda path: pl.read_parquet(path).drop("old").write_parquet(path)),
    "rejects lost": ("accounted-for", "rejects.parquet", lambda path: pl.read_parquet(path)[:0].write_parquet(path)),
    "a file deleted": ("file-hashes", "parallel/valid.ottoman", lambda path: path.unlink()),
}


@pytest.mark.parametrize(("rule", "name", "plant"), IN_FILES.values(), ids=IN_FILES)
def test_a_fault_in_a_file_is_caught_by_its_rule(corpus, seal, rule, name, plant):
    plant(corpus / name)
    seal(corpus)
    assert errors(validate(corpus)) == {rule}


IN_SHARDS = {
    "Ottoman shifted by a line": ("ottoman-matches", shifted("ottoman", 30)),
    "Latin inside Ottoman": ("ottoman-script", cell("ottoman", lambda text: f"{text} köprü")),
    "mis-decoded text": ("decoding", cell("latin", misdecoded)),
    "an empty side": ("no-empty-side", cell("ottoman", "")),
    "a sentence lost": ("mono-accounted-for", lambda rows: rows[1:]),
}


@pytest.mark.parametrize(("rule", "plant"), IN_SHARDS.values(), ids=IN_SHARDS)
def test_a_fault_in_a_shard_is_caught_by_its_rule(with_mono, seal, rule, plant):
    shard = with_mono / "mono" / "part-00000.parquet"
    plant(pl.read_parquet(shard)).write_parquet(shard)
    seal(with_mono)
    assert rule in errors(validate(with_mono))


def test_every_row_of_every_shard_is_checked_against_the_others_and_the_holdout(with_mono, pairs, seal, monkeypatch):
    monkeypatch.setattr(mono_measures, "_ROWS_IN_BUCKET", 10)
    first = pl.read_parquet(with_mono / "mono" / "part-00000.parquet")
    held = pairs.filter(split="test").select(latin="old", ottoman="ottoman")[:1]
    leak = first[:1].with_columns(*held, source=pl.lit("late.txt"), page=pl.lit(0, pl.Int32))
    pl.concat([first[:3], leak]).write_parquet(with_mono / "mono" / "part-00001.parquet")
    seal(with_mono)
    found = {finding.rule: finding for finding in validate(with_mono).findings if finding.table == "mono"}
    assert (found["no-duplicates"].count, found["no-duplicates"].checked) == (3, len(first) + 4)
    assert found["no-leakage"].count == 1 and found["no-leakage"].examples[0]["place"].startswith("late.txt")


def test_a_failure_names_the_rule_the_count_and_the_place(cli, corpus, pairs, seal):
    seal(corpus, cell("ottoman", lambda text: f"{text} köprü\x1b[2J")(pairs))
    status, out, _ = cli("validate", corpus)
    row = pairs.row(ROW, named=True)
    assert status == 1 and f"error: ottoman-script (1 of {len(pairs)} rows of pairs)" in out
    assert f"{row['old_source']}, line {row['old_line']}" in out and row["id"] in out
    assert "\x1b" not in out and "<U+001B>" in out


def test_a_corpus_from_mono_alone_is_held_to_its_text_files(tmp_path, seal):
    folder = tmp_path / "corpus"
    assert mono(folder, shipped("pipelines") / "sample" / "modern.txt", jobs=1, text=True).verdict.passed
    cut(folder / "mono" / "ottoman.txt")
    seal(folder)
    assert errors(validate(folder)) == {"text-matches-table"}
