import pytest

from corpus_forge.ottoman.ottomanizer import ottomanize
from corpus_forge.text.files import shipped
from corpus_forge.text.sheets import write_sheet
from corpus_forge.text.tables import read_table


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "benim sözlüğüm.tsv"


def test_the_shipped_tables_pass_the_lint(cli):
    assert cli("lexicon", "lint")[:2] == (0, "")


def test_lint_names_file_and_line(cli, mine, tmp_path):
    mine.write_text("latin\tottoman\nkalem\tكتاب\nkitap\tكتاب\nkitap\tكتاب\nev\t????\n", "utf-8")
    (tmp_path / "suffixes.tsv").write_text("name\tlatin\tfollows\tgives\tottoman\nx\tlAr\tnuon\tnoun\tلر\n", "utf-8")
    outcome = cli("lexicon", "lint", mine, "--suffixes", tmp_path / "suffixes.tsv")
    causes = [
        "line 2: كتاب cannot be read as kalem",
        "line 4: kitap repeats",
        "line 5: the Ottoman",
        "line 2: unknown state",
    ]
    assert outcome.status == 1
    assert all(cause in line for cause, line in zip(causes, outcome.out.splitlines(), strict=True))


def test_add_never_overwrites_without_leave(cli, mine):
    assert cli("lexicon", "add", "kitap", "كیتاب", "--to", mine).out.startswith("respells")
    assert cli("lexicon", "add", "kitap", "كیتاپ", "--to", mine).status == 2
    assert ottomanize(["kitabı"], lexicons=[mine]) == ["كیتابی"]
    assert cli("lexicon", "add", "kitap", "كیتاپ", "--to", mine, "--replace").out.startswith("replaces")
    assert ottomanize(["kitap"], lexicons=[mine]) == ["كیتاپ"]
    assert cli("lexicon", "add", "kitap", "كیتاب", "--to", shipped("lexicons") / "mine.tsv").status == 2


def test_a_row_makes_a_rare_reading_the_usual_one(cli, mine):
    cli("lexicon", "add", "arz", "ارض", "--to", mine)
    readings = [line.split("\t")[1] for line in cli("lexicon", "lookup", "arz", "--lexicon", mine).out.splitlines()]
    assert readings[:2] == ["ارض", "عرض"]


def test_lookup_by_ottoman(cli):
    assert cli("lexicon", "lookup", "کتاب").out.startswith("kitap\tكتاب\tarabic")


def test_import_refuses_ruined_cells_by_row(cli, mine, tmp_path):
    (tmp_path / "list.csv").write_text("Latin;Ottoman\nzımbırık;زیمبیریق\nev;????\nsu;#NAME?\n", "utf-8-sig")
    assert cli("lexicon", "import", tmp_path / "list.csv", "--to", mine, "--dry-run").out == "new\tzımbırık زیمبیریق\n"
    assert not mine.exists()
    outcome = cli("lexicon", "import", tmp_path / "list.csv", "--to", mine)
    assert outcome.status == 2 and "line 3" in outcome.err and "line 4" in outcome.err
    assert ottomanize(["zımbırığı"], lexicons=[mine]) == ["زیمبیریغی"]


def test_the_missing_sheet_goes_out_and_comes_back(cli, mine, tmp_path):
    (tmp_path / "book.txt").write_text("Zımbırık zımbırıklar fırtak pırtol.\nBir zımbırık arz.\nfırtak", "utf-8")
    assert cli("lexicon", "missing", tmp_path / "book.txt", "-o", tmp_path / "missing.xlsx").status == 0
    columns = ["latin", "ottoman", "guess", "status", "tokens"]
    rows = [row.cells for row in read_table(tmp_path / "missing.xlsx", columns)]
    assert [(row["latin"], row["tokens"]) for row in rows[:2]] == [("zımbırık", "3"), ("fırtak", "2")]
    assert any(row["latin"] == "arz" and row["status"] == "ambiguous" for row in rows)
    rows[0]["ottoman"], rows[1]["ottoman"] = "ضمبرق", "OK"
    write_sheet(tmp_path / "filled.xlsx", dict.fromkeys(columns, 9), [list(row.values()) for row in rows])
    assert cli("lexicon", "import", tmp_path / "filled.xlsx", "--to", mine).err == "2 new\n"
    assert ottomanize(["zımbırık fırtak"], lexicons=[mine]) == [f"ضمبرق {rows[1]['guess']}"]


def test_learn_takes_the_stem_out_of_an_inflected_word(cli, mine, tmp_path):
    (tmp_path / "pairs.tsv").write_text("Bu zımbırıklardan aldım.\tبو ضمبرقلردن آلدم\n", "utf-8")
    assert cli("lexicon", "learn", tmp_path / "pairs.tsv", "--to", mine).out == "new\tzımbırık ضمبرق\n"
    assert ottomanize(["zımbırıkta"], lexicons=[mine]) == ["ضمبرقده"]
