import pytest

from corpus_forge.text.tables import read_table

PAGE = "Bütün rnemurlar akşama kadar çarşıda zıbırtak\naradılar ve eli boş dön-\n\n- 7 -\n\fdüler.\n"
CLEAN = "Bütün memurlar akşama kadar çarşıda zıbırtak aradılar ve eli boş döndüler.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
def test_files_as_people_save_them(cli, tmp_path, encoding):
    (tmp_path / "page.txt").write_bytes(PAGE.replace("\n", "\r\n").encode(encoding))
    assert cli("clean", tmp_path / "page.txt")[:2] == (0, CLEAN)


def test_empty_input(cli):
    assert cli("clean", stdin="") == (0, "", "")


def test_correction_can_be_turned_off(cli):
    assert "rnemurlar" in cli("clean", "--correction", "off", stdin=PAGE).out


@pytest.mark.parametrize("kind", ["tsv", "xlsx"])
def test_reports(cli, tmp_path, kind):
    paths = {name: tmp_path / f"{name}.{kind}" for name in ("changes", "rejects", "doubtful")}
    assert (
        cli("clean", *(part for name, path in paths.items() for part in (f"--{name}", path)), stdin=PAGE).out == CLEAN
    )
    change = read_table(paths["changes"], ["before", "after", "reason"])[0].cells
    assert change == {"before": "rnemurlar", "after": "memurlar", "reason": "misread rn for m"}
    assert [row.cells for row in read_table(paths["rejects"], ["text", "reason"])] == [
        {"text": "- 7 -", "reason": "page number"}
    ]
    assert [row.cells["word"] for row in read_table(paths["doubtful"], ["word", "count"])] == ["zıbırtak"]


def test_no_cell_begins_a_formula(cli, tmp_path):
    cli("clean", "--rejects", tmp_path / "out.tsv", stdin=PAGE)
    assert "\t - 7 -\t" in (tmp_path / "out.tsv").read_text("utf-8")


def test_users_files_are_not_overwritten(cli, tmp_path):
    mine = tmp_path / "mine.tsv"
    mine.write_text("Benim notlarım", "utf-8")
    assert cli("clean", "--doubtful", mine, stdin=PAGE).status == 2
    assert cli("clean", mine, "-o", mine).status == 2
    assert mine.read_text("utf-8") == "Benim notlarım"


def test_a_learnt_table_corrects_new_text(cli, tmp_path):
    true = "Kapının önündeki küçük köpek bütün gece havladı ve komşular sabaha kadar hiç uyumadı.\n" * 5
    (tmp_path / "true.txt").write_text(true, "utf-8")
    table = tmp_path / "press.tsv"
    assert cli("clean", "--learn", tmp_path / "true.txt", "-o", table, stdin=true.replace("p", "q")).status == 0
    assert table.read_text("utf-8") == "seen\tmeant\tone_in\nq\tp\t3\n"
    assert "toqlantıya" in cli("clean", stdin="Herkes toqlantıya geldi.").out
    assert "toplantıya" in cli("clean", "--confusions", table, stdin="Herkes toqlantıya geldi.").out


def test_learning_from_other_pages_is_refused(cli, tmp_path):
    (tmp_path / "true.txt").write_text("Bu başka bir kitabın sayfasıdır.", "utf-8")
    outcome = cli("clean", "--learn", tmp_path / "true.txt", stdin=PAGE)
    assert outcome.status == 2
    assert "same pages" in outcome.err


def test_a_table_can_take_a_confusion_out(cli, tmp_path):
    (tmp_path / "off.csv").write_text("Seen;Meant;One in\nrn;m;0\n", "cp1254")
    assert "memurlar" not in cli("clean", "--confusions", tmp_path / "off.csv", stdin=PAGE).out


@pytest.mark.parametrize("row", ["a\ta\t5", "abcd\te\t5", "a\te\toften", "a\te\t0.5", "a\tspace\t5", "\te\t5"])
def test_a_bad_row_is_named(cli, tmp_path, row):
    (tmp_path / "bad.tsv").write_text(f"seen\tmeant\tone_in\n{row}\n", "utf-8")
    outcome = cli("clean", "--confusions", tmp_path / "bad.tsv", stdin=PAGE)
    assert outcome.status == 2
    assert "bad.tsv, line 2: " in outcome.err
