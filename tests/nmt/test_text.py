import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.errors import InputError
from corpus_forge.nmt.numerals import around_numbers, keeps_numbers, learn_converted
from corpus_forge.nmt.reading import respaced, tokens_of
from corpus_forge.nmt.settings import Preset
from corpus_forge.nmt.units import Units, learn_units
from corpus_forge.nmt.windows import cut_input, find_cuts, learn_cutting, random_windows
from corpus_forge.rewrite.writing import as_text, learn_forms

WORDS = st.lists(st.text("abçıî'-1", min_size=1, max_size=6), min_size=1, max_size=30)
FORMS = learn_forms(["Dün Kemal Paşa ile bir paşa ve o paşa İzmir’e geldi."])


@pytest.mark.parametrize(
    "printed",
    ["كمينك آدى، ١٣٣٦ سنهده؟", "کمینک ادی, ۱۳۳۶ سنەده?", "كَمينِك أدى، 1336 سـنهده؟", "ﻛﻤﻴﻨﻚ ﺁﺩﻯ، ١٣٣٦ سنهده؟"],
)
def test_print_reads_as_our_own_spelling(printed):
    assert tokens_of(printed, "ottoman") == tokens_of("گمینڭ آدی، ١٣٣٦ سنه\u200cده؟", "ottoman")


def test_respacing_opens_and_closes_gaps_and_keeps_the_letters():
    spellings = {respaced("هر سنه\u200cده", random.Random(seed)) for seed in range(40)}
    assert spellings == {"هر سنه ده", "هرسنه ده"}


@pytest.mark.parametrize(
    "line",
    [
        "Kemal Paşa, İzmir’e gitti. Bir paşa (o değil) kaldı!",
        "Dedi ki: “gelmem”, ayın 14/15. gecesi %20 arttı...",
        'Buna "harb-i umumî" derler; “yol”’dan Sivas’a 23.4.1336 günü.',
        "",
    ],
)
def test_tokens_become_the_same_ordinary_text(line):
    assert as_text(tokens_of(line, "old"), "", FORMS) == line


def test_the_source_lends_its_capitals():
    assert as_text(["sonra", "ılgaz", "göründü"], "Bilâhare Ilgaz göründü", FORMS) == "Sonra Ilgaz göründü"
    assert as_text(["ilk", "bölüm"], "BİRİNCİ FASIL", FORMS) == "İLK BÖLÜM"


@pytest.mark.parametrize("kind", ["words", "subwords", "characters"])
def test_units_join_back_into_tokens(kind, tmp_path):
    preset = Preset(units=kind, vocabulary=200)
    learn_units(["kalemler", "kalem", "izmir'e", "harb-i", "1336", "."], preset, tmp_path)
    units, tokens = Units(preset, tmp_path), ["kalemlere", "harb-i", "izmir'e", "1633", "."]
    assert units.tokens(f"{units.line(tokens)} <unk>") == tokens


@pytest.mark.parametrize("content", [b"", b"cut short"])
def test_damaged_subwords_are_refused(content, tmp_path):
    (tmp_path / "subwords.model").write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        Units(Preset(units="subwords"), tmp_path)


def test_pairs_are_not_cut_inside_a_reordering_or_after_an_izafet():
    words = [("bu", "bu"), ("harp", "savaş"), ("umumi", "genel"), ("bitti", "bitti")]
    taught = [([old], [modern]) for old, modern in words] * 20
    swapped = (["bu", "harp", "umumi", "bitti"], ["bu", "genel", "savaş", "bitti"])
    bound = (["bu", "harb-i", "umumi"], ["bu", "harb-i", "umumi"])
    pairs = [swapped, swapped, bound, *taught]
    cuts = find_cuts(pairs)
    assert cuts[0] == [(0, 0), (1, 1), (3, 3), (4, 4)]
    assert cuts[2] == [(0, 0), (1, 1), (3, 3)]
    assert ["harp", "umumi"] in [window[-2:] for window in cut_input(swapped[0], 2, learn_cutting(pairs, cuts))]


@given(WORDS, WORDS, st.integers(1, 9))
def test_windows_lose_no_word(source, target, size):
    [cuts] = find_cuts([(source, target)])
    pieces = list(random_windows((source, target), cuts, size, random.Random(0)))
    assert all(left and right for left, right in pieces)
    assert [[word for piece in pieces for word in piece[side]] for side in (0, 1)] == [source, target]
    windows = cut_input(source, size, learn_cutting([(source, target)], [cuts]))
    assert [word for window in windows for word in window] == source
    assert max(map(len, windows)) <= size


@pytest.mark.parametrize(
    ("source", "output", "is_kept"),
    [
        ("5 mart 335", "5 mart 1919", True),
        ("fırka 61 ve 3", "3 ve 61'inci tümen", True),
        ("on beş", "15", True),
        ("48731 nefer", "4873 er", False),
        ("5 mart 335", "5 mart", False),
        ("5 mart", "6 mart", False),
        ("1.250", "1.250.25", False),
    ],
)
def test_only_numbers_that_train_converts_may_change(source, output, is_kept):
    converted = learn_converted([(["5", "335"], ["5", "1919"])] * 2 + [(["48731"], ["4873"])])
    assert keeps_numbers(source.split(), output.split(), converted) == is_kept


def test_numbers_are_set_apart_with_their_latin_suffixes_only():
    assert around_numbers(["tam", "da", "5'te", "1.250ده", "وار"]) == [["tam", "da"], "5'te", "1.250", ["ده", "وار"]]
