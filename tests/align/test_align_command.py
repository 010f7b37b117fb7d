from xml.etree import ElementTree

import pytest

from corpus_forge.align.glossary import load_glossary
from corpus_forge.align.limits import LARGEST_EDITION

OLD = [
    "Kumandan 3 Mart 336 günü sabah treniyle kasabaya vasıl oldu.",
    "Ahali istasyonda toplanmıştı.",
    "Belediye reisi kısa bir nutuk söyledi.",
    "Akşam mektepte bir içtima yapıldı & köprünün tamirine karar verildi.",
]
MODERN = [
    "Komutan 3 Mart 1920 günü sabah treniyle kasabaya ulaştı.",
    "Halk istasyonda toplanmıştı, belediye başkanı kısa bir konuşma yaptı.",
    "Akşam okulda bir toplantı yapıldı & köprünün onarılmasına karar verildi.",
]


@pytest.fixture
def write(tmp_path):
    def file(name, lines, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), encoding)
        return tmp_path / name

    return file


def test_beads_count_blank_lines_too(cli, write):
    result = cli(
        "align", write("old", OLD), write("modern", ["", *MODERN], "cp1254"), "--presplit", "--format", "beads"
    )
    assert result.out == "[]:[0]\n[0]:[1]\n[1, 2]:[2]\n[3]:[3]\n"


def test_paragraphs_are_split_first(cli, write):
    result = cli("align", write("old", [" ".join(OLD)]), write("modern", [" ".join(MODERN)]))
    rows = [line.split("\t") for line in result.out.splitlines()]
    assert [row[:2] for row in rows] == [[OLD[0], MODERN[0]], [f"{OLD[1]} {OLD[2]}", MODERN[1]], [OLD[3], MODERN[2]]]
    assert all(0.5 < float(row[2]) <= 1 for row in rows)


def test_tmx(cli, write):
    result = cli("align", write("old", OLD), write("modern", MODERN), "--presplit", "--format", "tmx", "--min-score", 0)
    assert [segment.text for segment in ElementTree.fromstring(result.out).iter("seg")][-2:] == [OLD[3], MODERN[2]]


def test_folders_and_unmatched_stretches(cli, write, editions, tmp_path):
    made = editions(60)
    write("old/1.txt", made.old[:30]), write("old/2.txt", made.old[30:])
    write("modern/a.txt", made.modern[30:]), write("modern/b.txt", made.modern[:30])
    extra = write("modern/c.txt", editions(10, seed=1).modern)
    result = cli("align", tmp_path / "old", tmp_path / "modern", "--presplit", "--min-score", 0.5)
    assert [tuple(line.split("\t")[:2]) for line in result.out.splitlines()] == list(
        zip(made.old, made.modern, strict=True)
    )
    assert f"unmatched: 10 modern sentences, {extra}, line 1 to line 10" in result.err


def test_pins_are_read_from_a_table(cli, write):
    pins = write("pins.csv", ["Old;Modern", "kısa bir nutuk;Akşam okulda", "yok böyle;Halk"])
    result = cli("align", write("old", OLD), write("modern", MODERN), "--presplit", "--pins", pins)
    assert any("nutuk" in line and "okulda" in line for line in result.out.splitlines())
    assert "pin not used" in result.err and "yok böyle" in result.err


@pytest.mark.parametrize("lines", [[], ["", "  "], ["...", "--"]])
def test_a_book_without_text_is_refused(cli, write, lines):
    result = cli("align", write("old", OLD), write("nothing.txt", lines), "--presplit")
    assert (result.status, result.out) == (2, "") and "nothing.txt" in result.err


def test_a_users_glossary_replaces_the_senses_of_its_words(write):
    glossary = load_glossary([str(write("own.tsv", ["old\tmodern", "Mektep\tokul, öğretmek"]))])
    assert [modern for old, modern in glossary if old == "mektep"] == ["okul", "öğret"]
    assert {("zabit", "subay"), ("teşrinisani", "kasım"), ("teşrinisani", "11")} <= set(glossary)


def test_a_glossary_row_without_a_gloss_is_refused(cli, write):
    own = write("own.tsv", ["old\tmodern", "mektep\t"])
    result = cli("align", write("old", OLD), write("modern", MODERN), "--presplit", "--glossary", own)
    assert result.status == 2 and "own.tsv, line 2" in result.err


@pytest.mark.parametrize("command", ["align", "build"])
def test_an_edition_past_the_size_limit_is_refused_unread(cli, write, tmp_path, command):
    for name in ("large/1.txt", "large/2.txt"):
        with write(name, MODERN).open("r+b") as file:
            file.truncate(LARGEST_EDITION // 2 + 1)  # Zeros: reading them would give another message.
    old, modern = write("old.txt", OLD), tmp_path / "large"
    arguments = [old, modern] if command == "align" else ["--old", old, "--modern", modern, "--out", tmp_path / "out"]
    result = cli(command, *arguments)
    assert result.status == 2 and "large: larger than 40 MB" in result.err


def test_an_edition_is_not_overwritten_by_the_result(cli, write):
    old = write("old", OLD)
    result = cli("align", old, write("modern", MODERN), "--presplit", "-o", old)
    assert result.status == 2 and old.read_text("utf-8").splitlines() == OLD
