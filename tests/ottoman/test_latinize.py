import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.corpus.tables import read_output
from corpus_forge.ottoman.latin.latinizer import latinize
from corpus_forge.text.characters import fold, normalize


@pytest.mark.parametrize(
    ("ottoman", "latin"),
    [
        ("كتابلرمزی آنقره\u200cدن گتیردك.", "Kitaplarımızı Ankara’dan getirdik."),
        ("کتابلریمزی انقره دن كتيردك", "Kitaplarımızı Ankara’dan getirdik"),
        ("بو نقطهٔ نظری قبول ایتدم", "Bu nokta-i nazarı kabul ettim"),
        ("هیئت وكیله قرار ویردی", "Heyet-i Vekile karar verdi"),
        ("اونلر ده گلدی، بز ده", "Onlar da geldi, biz de"),
        ("بونی آڭلادیڭزمی؟", "Bunu anladınız mı?"),
        ("تهلكه\u200cیی حس ایتدم", "Tehlikeyi hissettim"),
        ("١٩ نجی فرقه ١٣٣٥ده", "19 uncu fırka 1335’te"),
        ("دشمن بتون كون دوغرو كلدی", "Düşman bütün gün doğru geldi"),
    ],
)
def test_reading(ottoman, latin):
    assert fold(latinize([ottoman])[0]) == fold(latin)


def test_a_word_is_a_name_where_the_word_before_makes_it_one():
    assert latinize(["غرب جبهه\u200cسنه", "دشمن جبهه\u200cسنه"]) == ["Garp Cephesi’ne", "Düşman cephesine"]


def test_context_chooses_between_readings():
    lines = latinize(["حكومت مركزیه گیتدی", "حكومت استعفا ایتدی"])
    assert [fold(line.split()[0]) for line in lines] == ["hükümet-i", "hükümet"]


def test_the_sample_comes_back(sample):
    pairs = read_output(sample)
    ours, true = (
        [fold(normalize(line)).split() for line in lines] for lines in (latinize(pairs["ottoman"]), pairs["old"])
    )
    right = sum(word in expected for words, expected in zip(ours, true, strict=True) for word in words)
    assert right > 0.9 * sum(map(len, true))


def test_a_users_stem_is_read(cli, tmp_path):
    (tmp_path / "mine.tsv").write_text("zımbırık\tضمبرق\n", "utf-8")
    assert (
        cli("latinize", "--lexicon", tmp_path / "mine.tsv", stdin="ضمبرقلردن\n\nبو\n").out == "Zımbırıklardan\n\nBu\n"
    )


@given(st.text("ابتجدرسقكلمنوهیعءآة\u064b\u200c ١.", max_size=20))
def test_no_ottoman_letter_is_left(line):
    assert not re.search("[ء-ی]", latinize([line])[0])
