import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.errors import InputError
from corpus_forge.text.files import decode, files_under, read_lines
from corpus_forge.text.sheets import write_sheet
from corpus_forge.text.tables import read_table

TEXT = "Işık söndü; çocuğu İzmir'e götürdüler.\nKâtip ağladı.\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1254"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\u2028").encode(),
        TEXT.replace(" ", "\xa0").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_text_as_people_save_it(tmp_path, data):
    (tmp_path / "şu kitap.txt").write_bytes(data)
    assert read_lines(tmp_path / "şu kitap.txt") == TEXT.splitlines()


@given(st.text("abcçgğıİöşüâî ’“”.\t\nكتاب", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_misread(text, encoding):
    assert decode(text.encode(encoding), "file") == text


def test_binary_is_refused():
    with pytest.raises(InputError, match="photo: not a text file"):
        decode(bytes(range(256)) * 4, "photo")


def test_files_come_in_reading_order(tmp_path):
    for name in ("page10.txt", "Page2.txt", ".hidden", "Thumbs.db"):
        (tmp_path / name).touch()
    assert [file.name for file in files_under(tmp_path)] == ["Page2.txt", "page10.txt"]


@pytest.mark.parametrize(
    "content",
    [
        "latin\tnote\nkitap\ta, b\n",
        'Word list\n\nNOTE;LATİN\n"a, b"; kitap \n;\n',
        'latin,note\r\n# a comment\r\nkitap,"a, b"\r\n',
        '"latin"\t"note"\n"kitap"\t"a, b"',
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    (tmp_path / "table.csv").write_text(content, "utf-8")
    assert [row.cells for row in read_table(tmp_path / "table.csv", ["latin", "note"])] == [
        {"latin": "kitap", "note": "a, b"}
    ]


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ('a\tb\n"one\ntwo"\tx\n"3\t4"\ty\n', ["one\ntwo", "3\t4"]),
        ('a\tb\n"Gel, dedi.\tx\nGit."\ty\n', ['"Gel, dedi.', 'Git."']),
    ],
)
def test_a_quote_in_a_tsv_holds_a_cell_together_only_where_a_spreadsheet_put_it(tmp_path, content, cells):
    (tmp_path / "table.tsv").write_text(content)
    assert [row.cells["a"] for row in read_table(tmp_path / "table.tsv", ["a", "b"])] == cells


def test_text_past_the_limit_is_refused_from_a_pipe_too(cli, monkeypatch):
    monkeypatch.setattr("corpus_forge.text.files.LARGEST_TEXT_FILE", 10)
    outcome = cli("sentences", stdin=TEXT)
    assert outcome.status == 2
    assert "standard input: larger than" in outcome.err


def test_a_filter_does_not_replace_its_own_input(cli, tmp_path):
    book = tmp_path / "book.txt"
    book.write_text(TEXT, "utf-8")
    assert cli("ottomanize", book, "-o", book).status == 2
    assert book.read_text("utf-8") == TEXT


@given(st.text('ab\t;,|"\n# ', max_size=60))
def test_any_table_is_read_or_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(text)
    try:
        assert all(set(row.cells) == {"a", "b"} for row in read_table(path, ["a", "b"], header=False))
    except InputError as error:
        assert str(path) in str(error)


def test_a_sheet_keeps_text_as_text_and_is_never_replaced(tmp_path):
    sheet = tmp_path / "sheet.xlsx"
    write_sheet(sheet, {"text": 10}, [["=1+1"], ["007"]])
    with pytest.raises(InputError, match="exists"):
        write_sheet(sheet, {"text": 10}, [])
    assert [row.cells["text"] for row in read_table(sheet, ["text"])] == ["=1+1", "007"]
