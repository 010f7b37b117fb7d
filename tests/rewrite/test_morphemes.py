import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.rewrite.augment import content_pairs, reversed_pairs
from corpus_forge.rewrite.morphemes import Segmenter


@pytest.fixture(scope="module")
def segmenter(analyser):
    return Segmenter(analyser)


@pytest.mark.parametrize(
    ("word", "morphemes"),
    [
        ("köprülerden", "köprü +plural +ablative"),
        ("kitaba", "kitap +dative"),
        ("İzmir'e", "İzmir +' +dative"),
        ("KÖPRÜDEN", "KÖPRÜ +ablative"),
        ("tarz-ı", "tarz +-ı"),
        ("xqzw", "xqzw"),
    ],
)
def test_a_word_splits_and_joins(segmenter, word, morphemes):
    assert segmenter.segment_line(word) == morphemes
    assert segmenter.join_line(morphemes) == word


@pytest.mark.parametrize(
    ("morphemes", "word"),
    [
        ("okul +plural +ablative", "okullardan"),
        ("saat +dative", "saate"),
        ("ağaç +locative", "ağaçta"),
        ("çocuk +dative", "çocuğa"),
        ("zırto +plural", "zırtolar"),
        ("ev +plural +ablative +plural", "evlerden"),
        ("ev +nonsense +plural", "ev"),
    ],
)
def test_new_words_are_in_harmony_and_lose_trailing_suffixes_only_at_need(segmenter, morphemes, word):
    assert segmenter.join_line(morphemes) == word


def test_the_reverse_map_comes_before_the_suffix_table(analyser, segmenter):
    morphemes = segmenter.segment_line("başlayacak")
    assert morphemes != "başlayacak"
    assert Segmenter(analyser, ["O başlıyacak."]).join_line(morphemes) == "başlıyacak"


PIECES = ["ev", "Evler", "KİTABI", "den", "+", "+plural", " ", " ", "'", "’", "-", "-i", "1", "_", ".", "İzmir", "كتاب"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_line_comes_back(segmenter, line):
    assert segmenter.join_line(segmenter.segment_line(line)) == line


def test_the_command_restores_a_corpus(cli, sample):
    text = "".join((sample / "parallel" / f"train.{side}").read_text("utf-8") for side in ("old", "modern"))
    split = cli("segment", stdin=text).out
    assert len(split.split()) > 1.5 * len(text.split())
    assert cli("segment", "--join", stdin=split).out == text


def test_augmentations(cli, analyser):
    line = "Köprüden ve okula.\n"
    assert cli("segment", "--content-words", stdin=line).out == "köprü okul\n"
    assert cli("segment", "--reverse", stdin=line).out == ". okul +dative ve köprü +ablative\n"
    assert cli("segment", "--join", "--reverse", stdin=line).status == 2
    pairs = [(["ev", "+plural", "ve", "yol"], ["ev", "ile", "yol"]), (["ve"], ["yol"])]
    assert content_pairs(pairs, analyser) == [(["ev", "yol"], ["ev", "yol"])]
    assert reversed_pairs(pairs[:1]) == [(["yol", "ve", "ev", "+plural"], ["ev", "ile", "yol"])]
