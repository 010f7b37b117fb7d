import json

import pytest

from corpus_forge.ottoman.check import check

ROWS = [("Kitap geldi.", "كتاب كلدى"), ("Arz ettim.", "عرضايتدم"), ("Kalem geldi.", "قالم كلدى")]
TREEBANK = "\n".join(
    f"# sent_id = s{number}\n# text = {latin}\n"
    + "".join(
        f"{at}\t_\t_\t_\t_\t_\t0\t_\t_\tSpaceAfter=No|Original={word}\n" for at, word in enumerate(ottoman.split(), 1)
    )
    for number, (latin, ottoman) in enumerate(ROWS)
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "gold.tsv",
            "id\tlatin\twords\n" + "".join(f"s\t{latin}\t{ottoman.replace(' ', '|')}\n" for latin, ottoman in ROWS),
        ),
        ("gold.txt", "".join(f"{latin}\t{ottoman}\n" for latin, ottoman in ROWS)),
        ("gold.csv", "Osmanlıca;Türkçe\n" + "".join(f"{ottoman};{latin}\n" for latin, ottoman in ROWS)),
        ("gold.conllu", TREEBANK),
    ],
)
def test_gold_in_each_form(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    result = check(tmp_path / name)
    assert (result["words"], result["accuracy"], result["errors_by_kind"]) == (5, 0.8, {"vowel letters": 1})
    assert result["interval"][0] < 0.8 < result["interval"][1]


def test_minimum_and_ids(cli, tmp_path):
    (tmp_path / "gold.conllu").write_text(TREEBANK, "utf-8")
    (tmp_path / "ids").write_text("s0, s1")
    assert cli("check", tmp_path / "gold.conllu", "--min", "0.9").status == 1
    assert cli("check", tmp_path / "gold.conllu", "--min", "90", "--ids", tmp_path / "ids").status == 0


def test_a_row_without_its_spelling_is_named(cli, tmp_path):
    (tmp_path / "gold.tsv").write_text("latin\tottoman\nKitap\tكتاب\nKalem\t????\n", "utf-8")
    outcome = cli("check", tmp_path / "gold.tsv")
    assert outcome.status == 2 and "line 3" in outcome.err


def test_the_regression_set(cli):
    result = json.loads(cli("check", "--json").out)
    assert result["sentences"] == 70 and result["accuracy"] >= 0.985
    assert "not an accuracy estimate" in result["set"]
