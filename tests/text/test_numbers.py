import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.text.numbers import numbers, spelled_numbers, with_comparable_numbers
from corpus_forge.text.script import ottoman_signs


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1336, 336’da ve 1920", [1920, 1920, 1920]),
        ("338-922", [1922, 1922]),
        ("15.9.35", [15, 9, 1919]),
        ("18 Kânun-ı evvel 35", [18, 1919]),
        ("35 kişi", [35]),
        ("5 Şubat 1330", [5, 1915]),
        ("5 Şubat 1336", [5, 1920]),
        ("٢٣ نیسان ١٣٣٦", [23, 1920]),
        ("45.000 ve 1.250.000", [45000, 1250000]),
        ("10.30", [10, 30]),
        ("hiç", []),
    ],
)
def test_numbers(text, expected):
    assert numbers(text) == expected


@given(st.text("0123456789./, a", max_size=30))
def test_ottoman_digits_read_as_latin_ones(text):
    assert numbers(ottoman_signs(text.replace(",", " "))) == numbers(text.replace(",", " "))


def test_numbers_are_rewritten_in_place():
    assert with_comparable_numbers("3 Mart 336’da 2.000 er") == "3 Mart 1920’da 2000 er"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("On Beşinci Kolordu", 15),
        ("dördüncü", 4),
        ("onikinci", 12),
        ("iki bin üç yüz kırk", 2340),
        ("Teşrîn-i evvel", 10),
    ],
)
def test_spelled_numbers(text, number):
    assert number in spelled_numbers(text)


def test_plain_words_spell_no_number():
    assert spelled_numbers("kasabaya geldi") == set()
