import polars as pl
import pytest

from corpus_forge.corpus.manifest import read_manifest
from corpus_forge.corpus.mono import shards, sources
from corpus_forge.corpus.tables import read_output
from corpus_forge.pipeline.mono import mono
from corpus_forge.text.files import read_lines, read_text, shipped
from corpus_forge.text.tokens import tokenize

DAMAGED = """\
BAŞKAN — Sayın milletvekilleri, bugünkü gündemde köprülerin ona-
rımı hakkındaki kanun teklifi bulunmaktadır . K â z ı m Paşa bu konu-
da söz istemiştir; kendisini kürsüye davet ediyorum. Hükümetin bu rnese-
leyi yakından takip ettiğini biliyoruz. Ankara 'nın Zırtlanbük köyünde 1923
senesinde Harbi Umumî hatıraları konuşuluyordu. Arkadaşlarıınız bu teklifi
kabul ettiler. Kabul edilmiştir. Kabul edilmiştir.

İKİNCİ OTURUM

"""


def test_defaults_clean_and_spell_as_clean_and_ottomanize_do(cli, minutes, tmp_path):
    (file := tmp_path / "minutes.txt").write_text(DAMAGED + read_text(shipped("pipelines") / "sample" / "modern.txt"))
    assert cli("mono", file, "--out", tmp_path / "out", "--jobs", 1, "--text").status == 0
    sentences = cli("sentences", stdin=cli("clean", file).out).out.splitlines()
    kept, rejects = minutes.kept(tmp_path / "out"), read_output(tmp_path / "out", "rejects")
    left_out = rejects.filter(pl.col("stage") != "clean")["text"]
    assert sorted([*kept["latin"], *left_out]) == sorted(sentences)
    assert list(kept["latin"]) == sorted(kept["latin"], key=sentences.index)
    assert list(kept["ottoman"]) == cli("ottomanize", stdin="\n".join(kept["latin"])).out.splitlines()
    assert "Hükümetin bu meseleyi yakından takip ettiğini biliyoruz." in kept["latin"] and kept["guessed"].max() > 0
    assert {"letter-spaced", "line-end hyphen"} <= set(read_output(tmp_path / "out", "changes")["reason"])
    for script in shards.SCRIPTS:
        assert read_lines(tmp_path / "out" / "mono" / f"{script}.txt") == list(kept[script])
    for row in read_manifest(tmp_path / "out")["mono"]["statistics"]:
        tokens = tokenize("\n".join(kept[row["side"]]))
        assert (row["tokens"], row["distinct"], row["sentences"]) == (len(tokens), len(set(tokens)), len(kept))


def test_a_file_in_pieces_and_shards_keeps_its_sentences_and_places(minutes, monkeypatch, tmp_path):
    file = minutes.write(tmp_path / "minutes.txt", 600)
    mono(tmp_path / "whole", [file], jobs=1)
    monkeypatch.setattr(sources, "PIECE", 8_000)
    monkeypatch.setattr(shards, "_ROWS_IN_SHARD", 250)
    assert mono(tmp_path / "cut", [file], jobs=1).verdict.passed
    assert [len(shard) for shard in shards.read_shards(tmp_path / "cut")] == [250, 250, 100]
    assert minutes.kept(tmp_path / "cut").equals(minutes.kept(tmp_path / "whole"))
    assert list(minutes.kept(tmp_path / "cut")["latin"]) == minutes.sentences(600)


@pytest.mark.parametrize("near", [False, True])
def test_duplicates_go_across_files_and_near_ones_on_request(minutes, small_batches, tmp_path, near):
    first = "Komisyon, köprünün onarımı için ayrılan ödeneğin bu yıl da yetmeyeceğini bütün üyelere yazıyla bildirdi."
    alike, other = first.replace("bildirdi.", "bildirdiler."), "Yağmur dinince çocuklar bahçeye çıktı."
    (folder := tmp_path / "in").mkdir()
    (folder / "1.txt").write_text(first)
    (folder / "2.txt").write_text("Kabul edilmiştir.\n" * 1_000)
    (folder / "3.txt").write_text(f"{first} {alike} {other}")
    mono(tmp_path / "out", [folder], jobs=1, near_duplicates=near)
    assert list(minutes.kept(tmp_path / "out")["latin"]) == [first, "Kabul edilmiştir.", *[alike] * (not near), other]
    rejects = read_output(tmp_path / "out", "rejects").filter(source="3.txt")["text", "reason"].rows()
    assert rejects == [(first, "duplicate"), *[(alike, "near duplicate")] * near]


def test_a_recipe_sets_thresholds_and_a_reject_has_its_score(minutes, tmp_path):
    short, long = "Kabul edilmiştir.", minutes.sentences(1)[0]
    (tmp_path / "in.txt").write_text(f"{short} {long} Zırtlanbük fışkırdaklı höpürtengeç geldi.")
    (tmp_path / "recipe.yaml").write_text("mono: [in.txt]\nfilters: {min_words: 3}\n")
    mono(tmp_path / "out", recipe=tmp_path / "recipe.yaml", jobs=1)
    assert list(minutes.kept(tmp_path / "out")["latin"]) == [long]
    rejects = read_output(tmp_path / "out", "rejects")
    assert list(rejects["reason"]) == ["too short", "too many guessed words"] and rejects["score"][0] == 2
    assert mono(tmp_path / "out", recipe=tmp_path / "recipe.yaml", jobs=1).ran == []
