import json
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman import stem_model
from corpus_forge.ottoman.ottomanizer import ottomanize, ottomanizer_for
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.text.script import bare_letters


@pytest.mark.parametrize(
    ("latin", "ottoman"),
    [
        ("edilen", "ایدیلن"),
        ("serianın", "سریعه~نڭ"),
        ("edilmiş", "ایدلمش"),
        ("olduğu", "اولدیغی"),
        ("edecek", "ایده~جك"),
        ("yazmaya", "یازمغه"),
        ("milletin", "ملتڭ"),
        ("tarafından", "طرفندن"),
        ("kendinde", "كندنده"),
        ("aleyhinde", "علیهنده"),
        ("meselesi", "مسئله~سی"),
        ("nokta-i nazar", "نقطهٔ نظر"),
        ("Şûrâ-yı Devlet", "شورای دولت"),
        ("noktai nazarı budur", "نقطهٔ نظری بودر"),
        ("vaziyeti gördüm", "وضعیتی گوردم"),
        ("bi'l-âhire", "بالآخره"),
        ("küre-i arz", "كرهٔ ارض"),
        ("arz ederim", "عرض ایدرم"),
        ("Ali Bey ve âlî makam", "علی بگ و عالی مقام"),
        ("19 uncu fırka, 1335'te?", "١٩ نجی فرقه، ١٣٣٥ده؟"),
    ],
)
def test_spelling(latin, ottoman):
    assert ottomanize([latin]) == [ottoman.replace("~", "\u200c")]


@pytest.mark.parametrize(
    ("typed", "careful"),
    [
        ("IRMAĞIN İKİ KIYISI", "ırmağın iki kıyısı"),
        ("Sivas’tan", "Sivas'tan"),
        ("Sivasta", "Sivas'ta"),
        (unicodedata.normalize("NFD", "İmkânı çok düşük"), "İmkânı çok düşük"),
        ("hükumetin imkanı", "hükûmetin imkânı"),
        ("Ahmed'in mektubdan", "Ahmet'in mektuptan"),
        ("müstenidtir", "müstenittir"),
        ("terketmeyiz", "terk etmeyiz"),
        ("Heyeti Temsiliye kararı", "Heyet-i Temsiliye kararı"),
        ("kaydü şart", "kayıt ve şart"),
        ("yirmiüçüncü", "yirmi üçüncü"),
        ("göstermiye", "göstermeğe"),
        ("kararile", "kararıyla"),
        ("tarzıhareketimiz", "tarz-ı hareketimiz"),
    ],
)
def test_orthographies_agree(typed, careful):
    assert len({bare_letters(line) for line in ottomanize([typed, careful])}) == 1


def test_unknown_words():
    lines = ["Zımbırıklar geldi.", "Kitap geldi."]
    guessed, kept, dropped = (ottomanize(lines, OttomanSettings(unknown)) for unknown in ("guess", "keep", "drop"))
    assert guessed[0].endswith("قلر گلدی.") and kept[0] == "Zımbırıklar گلدی." and dropped[0] == ""
    assert guessed[1] == kept[1] == dropped[1] == "كتاب گلدی."
    assert ottomanizer_for(load_analyser()).line(lines[0]).guessed == 0.5


def test_the_thesis_method_has_no_izafet():
    assert ottomanize(["Harbi Umumî"], OttomanSettings("drop", "thesis")) == ["حربی عمومی"]


def test_command(cli):
    assert cli("ottomanize", "--plain-kaf", stdin="deniz\n\ngeldi\n").out == "دكز\n\nكلدی\n"
    assert "1\tevden\tاودن\tlexicon\tev (noun) + den (ablative)" in cli("ottomanize", "--explain", stdin="evden").out


@given(st.text("abcçdefgğhıijklmnoöprsştuüvyzâîAİI-'., 19", max_size=40))
def test_no_latin_letter_is_left(line):
    (spelled,) = ottomanize([line])
    assert not re.search("[a-zA-ZçğıöşüâîİI0-9]", spelled)


@given(st.text(max_size=30))
def test_any_line_gives_one_line(line):
    assert "\n" not in "".join(ottomanize([line]))


def test_the_stem_model_is_that_of_the_lexicon():
    counted = json.loads(json.dumps(stem_model.train(load_analyser().stems)))
    shipped = json.loads(stem_model.model_file().read_bytes())
    assert abs(len(counted["spellings"]) / len(shipped["spellings"]) - 1) < 0.05, "run python -m tools.train_tables"


@pytest.mark.parametrize(
    ("latin", "ottoman"),
    [("i'zâmı", "اعزامی"), ("ref'i", "رفعی"), ("nev'inden", "نوعندن"), ("habîsler", "خبیثلر"), ("rengîn", "رنگین")],
)
def test_a_mark_rules_out_a_stem_whose_letters_cannot_carry_it(latin, ottoman):
    assert ottomanize([latin]) == [ottoman]


def test_an_endless_chain_of_izafets_is_spelled():
    assert ottomanize(["kitab" + "-ı" * 5000]) == ["كتاب"]
