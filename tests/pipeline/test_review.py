import shutil

import pytest

from corpus_forge.corpus.tables import read_output
from corpus_forge.pipeline.build import build
from corpus_forge.text.files import shipped
from corpus_forge.text.sheets import write_sheet
from corpus_forge.text.tables import read_table

COLUMNS = ["id", "decision", "old", "modern", "ottoman", "check", "score", "old_before"]


@pytest.fixture
def corpus(sample, tmp_path):
    return shutil.copytree(sample, tmp_path / "corpus")


def review(cli, corpus, *options):
    sheet = corpus.parent / "review.xlsx"
    assert cli("review", corpus, "-o", sheet, *options).status == 0
    return [row.cells for row in read_table(sheet, COLUMNS)]


def saved(corpus, rows):
    write_sheet(
        corpus.parent / "filled.xlsx", dict.fromkeys(COLUMNS, 9), [[row.get(name) for name in COLUMNS] for row in rows]
    )
    return corpus.parent / "filled.xlsx"


def test_decisions_apply_and_outlive_a_lexicon_change(cli, corpus, tmp_path):
    rows = review(cli, corpus)
    assert [float(row["score"]) for row in rows] == sorted(float(row["score"]) for row in rows)
    assert any(row["old_before"] for row in rows)
    rows[0]["decision"], rows[1]["decision"] = "REJECT", "Accept"
    rows[2]["modern"] += " Evet."
    rows[3]["old"] += " Evet."
    rows[4]["ottoman"] += " آمین"
    (tmp_path / "mine.tsv").write_text("bir\tبیر\n", "utf-8")
    built = build(corpus, recipe="sample", corrections=[saved(corpus, rows)], lexicons=[tmp_path / "mine.tsv"])
    pairs = {pair["id"]: pair for pair in read_output(corpus).to_dicts()}
    assert built.messages == [] and "align" not in built.ran and built.verdict.passed
    assert [pairs[row["id"]]["review"] for row in rows[1:5]] == ["accepted", "modern", "old", "ottoman"]
    assert not any(pairs[row["id"]]["review"] for row in rows[5:])
    assert pairs[rows[3]["id"]]["ottoman"].endswith("اوت.") and pairs[rows[4]["id"]]["ottoman"] == rows[4]["ottoman"]
    assert rows[0]["id"] not in pairs
    assert rows[0]["old"] in read_output(corpus, "rejects").filter(reason="rejected in review")["text"]


def test_a_pair_under_the_threshold_can_be_accepted(cli, corpus, tmp_path):
    pairs = read_output(corpus)
    recipe = tmp_path / "strict.yaml"
    recipe.write_text(f"align: {{min_score: {pairs['score'].sort()[3] + 0.00005}}}")
    books = {side: shipped("pipelines") / "sample" / name for side, name in (("old", "old"), ("modern", "modern.txt"))}
    build(corpus, **books, recipe=recipe)
    row = review(cli, corpus, "--left-out")[0]
    assert row["id"] not in read_output(corpus)["id"]
    build(corpus, **books, recipe=recipe, corrections=saved(corpus, [row | {"decision": "accept"}]))
    assert read_output(corpus).filter(id=row["id"])["old"].item() == row["old"]


def test_what_no_longer_applies_is_reported_on_every_build(cli, corpus):
    rows = [
        {"id": "p00000000000000", "decision": "reject"},
        {"decision": "pin", "old": "Böyle bir cümle yok.", "modern": "Bu da yok."},
    ]
    sheet = saved(corpus, rows)
    for _ in range(2):
        outcome = cli("build", "--recipe", "sample", "--out", corpus, "--corrections", sheet)
        assert "line 2: this reject no longer applies" in outcome.err and "line 3: this pin" in outcome.err


def test_a_pin_is_a_pair(corpus):
    pin = {
        "decision": "pin",
        "old": "Ekseriyet bu fikri kabul etmedi.",
        "modern": "Sonuçta beş kişiden oluşan bir kurul seçildi.",
    }
    build(corpus, recipe="sample", corrections=[saved(corpus, [pin])])
    assert any(
        pin["old"] in old and pin["modern"] in modern
        for old, modern in read_output(corpus).select("old", "modern").rows()
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"id": "p1", "decision": "maybe"}, "unknown decision"),
        ({"id": "p1", "ottoman": "???? ???"}, "lost its letters"),
        ({"id": "p1", "modern": "#NAME?"}, "lost its text"),
        ({"decision": "reject"}, "has no id"),
    ],
)
def test_a_bad_row_is_named(cli, corpus, row, cause):
    outcome = cli("build", "--recipe", "sample", "--out", corpus, "--corrections", saved(corpus, [row]))
    assert outcome.status == 2 and "filled.xlsx, line 2" in outcome.err and cause in outcome.err
