import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.cleanup.candidates import proposer_for
from corpus_forge.cleanup.clean import clean
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.morphology.analyser import load_analyser

CLEAN = "Akşam olunca bütün aile sofranın başında toplanır ve günün haberlerini konuşurdu. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Þoför ýþýðý açtý.", "Şoför ışığı açtı."),
        ("Şoför ışığı açtı.".encode().decode("cp1252"), "Şoför ışığı açtı."),
        (unicodedata.normalize("NFD", "İki çiçek Ömer’in kâsesinde."), "İki çiçek Ömer’in kâsesinde."),
        ("Eski ﬁlm\u200b bit\x07ti.", "Eski film bitti."),
        ("Kapıyı aç\ufffdp d\ufffd\ufffdarı çıktı.", "Kapıyı açıp dışarı çıktı."),
        (
            "Mektup Hasan Bey 'den Konya' ya, 3 ' üncü tabura gitti.",
            "Mektup Hasan Bey'den Konya'ya, 3'üncü tabura gitti.",
        ),
        ("Elma , armut ( iki kilo ) aldık ; yedik .", "Elma, armut (iki kilo) aldık; yedik."),
        ("Tren geldi.Yolcular indi,hamallar koştu.", "Tren geldi. Yolcular indi, hamallar koştu."),
        ("Evrak Meclis- i Vükelâ toplan- tısında okundu.", "Evrak Meclis-i Vükelâ toplantısında okundu."),
        ("Sözü o gün H a s a n T a h s i n B e y aldı.", "Sözü o gün Hasan Tahsin Bey aldı."),
        ("Orada bulunanA l i P a ş a 'ya sordu.", "Orada bulunan Ali Paşa'ya sordu."),
        ("B İ R İ N C İ K I S I M", "BİRİNCİ KISIM"),
        ("Okul 3.l0.l9l8 günü 2O öğrenciyle açıldı.", "Okul 3.10.1918 günü 20 öğrenciyle açıldı."),
        ("Okul 5 Nisan1918 günü 120öğrenciyle açıldı.", "Okul 5 Nisan 1918 günü 120 öğrenciyle açıldı."),
        ("Çocuk1ar kitapIarını rnasaya bıraktı.", "Çocuklar kitaplarını masaya bıraktı."),
        ("Bütün arkadaşlanmız toplantıya katılmı$tı.", "Bütün arkadaşlarımız toplantıya katılmıştı."),
        ("Gemi îstanbul limanından ayrıldı.", "Gemi İstanbul limanından ayrıldı."),
        ("BÎRÎNCÎ KISIM", "BİRİNCİ KISIM"),
        ("Bu husus herkesçe malüm idi.", "Bu husus herkesçe malûm idi."),
        ("Dün gelen 'komutan bugün gitti.", "Dün gelen komutan bugün gitti."),
        ("Yolcular köprüyügeçtikten sonra dinlendi.", "Yolcular köprüyü geçtikten sonra dinlendi."),
        ("Mektubu getirenMehmet Efendi idi.", "Mektubu getiren Mehmet Efendi idi."),
        ("Bütün komu tanlar orada bulu nuyordu.", "Bütün komutanlar orada bulunuyordu."),
    ],
)
def test_repairs(cleaned, text, expected):
    result = cleaned(text)
    assert [paragraph.text for paragraph in result.paragraphs] == [expected]
    assert result.changes


@pytest.mark.parametrize(
    "text",
    [
        "Gelmiyen talebe mektub yazmağa mecbur olmıyacaktır.",
        "Keyfiyeti vekâlete arzeder, muhtac olanlara tevziini istirham eylerim.",
        "Âzanın hepsi mevcudolduğundan müzakereye bilâtehir başlandı.",
        "Ahmed Cevdet ile Monsieur Cambon ve Lord Curzon Tekfurdağı'nda idiler.",
        "Guðmundur Þórsson ışığı kapatıp dışarı çıktı.",
        "Bu gayr-i meşrû' bir iştir; tab' ve neşri yasaktır.",
        "Ona 'yarın Ankara' da demedim.",
        "IV. Murad 12 nci sayfada, 3/45 sayılı ve 1 . 9 . 1338 tarihli yazıda 2,5 lira ile anılır.",
        "Şıklar a b c d diye sıralanır; şifre (m k t l) idi ... ve www.ornek.com,tr yazıyordu.",
        "“HÂLÂ» dedi.",
    ],
)
def test_what_is_printed_stays(cleaned, text):
    result = cleaned(text, correction="on")
    assert ([paragraph.text for paragraph in result.paragraphs], result.changes) == ([text], [])


def test_words_are_corrected_only_where_the_text_is_damaged(tidy):
    damaged = "Bütün rnemurlar kitapIarını topladı. "
    text = f"{CLEAN * 400}{damaged}{CLEAN * 400}".strip()
    assert tidy(text) == text
    assert "kitapIarını" not in tidy(text, correction="on")
    first, second = tidy(f"{text}\n{(CLEAN + damaged) * 50}").split("\n")
    assert first == text
    assert "rnemurlar" not in second


def test_correction_off_still_mends_the_layout(tidy):
    assert (
        tidy("Bütün rnemurlar , l920 yılında toplan-\ndı.", correction="off")
        == "Bütün rnemurlar, l920 yılında toplandı."
    )


def test_the_document_vouches_for_a_name(tidy):
    text = "Bugün Zorlubaşgil geldi. " * 12 + "Dün Zorlubasgil gitti."
    assert "Zorlubasgil" not in tidy(text, correction="on")
    assert "Zorlubasgil" in tidy("Dün Zorlubasgil gitti.", correction="on")


def test_unknown_words_are_listed_and_corrected_ones_are_not(cleaned):
    result = cleaned("Sabah erkenden kalkan bütün rnemurlar\nçarşıda zıbırtak aradı.")
    assert [(word.text, word.line) for word in result.doubtful] == [("zıbırtak", 2)]


def test_certain_spellings_are_neither_corrected_nor_doubted():
    result = clean("Bütün rnemurlar kitapIarını top\nladı.", load_analyser(), certain={"rnemurlar", "ladı"})
    assert ([paragraph.text for paragraph in result.paragraphs], result.doubtful) == (
        ["Bütün rnemurlar kitaplarını topladı."],
        [],
    )


def test_a_sentence_that_cannot_be_restored_is_rejected(cleaned):
    result = cleaned("Kapı açıldı. İçeri \ufffd\ufffd\ufffd\ufffd girdi. Herkes sustu.")
    assert [paragraph.text for paragraph in result.paragraphs] == ["Kapı açıldı. Herkes sustu."]
    assert [reject.reason for reject in result.rejects] == ["unreadable character"]


def test_the_result_does_not_depend_on_earlier_texts(cleaned):
    text = "Rnemurlar kitapIarını rnasaya bırakıp dışarıçıktılar, zıbırtak aradılar."
    proposer_for.cache_clear()
    first = cleaned(text)
    proposer_for.cache_clear()
    cleaned("Zıbırtak zıbırtak rnasaya dışarıçıktılar aynntılan. " * 50)
    assert cleaned(text) == first


def test_settings_are_checked():
    with pytest.raises(ValueError, match="auto, on or off"):
        CleanupSettings("always")


PIECES = [
    *"aıeBİ1l0 -'’.,:()*\n\n\f\r\t\xad\x00\x1f\x85\ufffd\u0301\u200b\u2028ý¬ب😀",
    "ev ",
    "Ali ",
    " a b ",
    "geldi",
    "12\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=80).map("".join), st.sampled_from(["auto", "on", "off"]))
def test_any_text_gives_printable_paragraphs_in_order(cleaned, text, correction):
    paragraphs = cleaned(text, correction=correction).paragraphs
    assert all(
        p.text.isprintable() and "\ufffd" not in p.text and p.text == " ".join(p.text.split()) != "" for p in paragraphs
    )
    assert [p[2:] for p in paragraphs] == sorted({p[2:] for p in paragraphs})


@given(
    st.lists(st.sampled_from([*"aıeBK12 -'.,(*)\n\n\f\xad", "evden ", "Ali ", "geldi", "\n12\n"]), max_size=120).map(
        "".join
    )
)
def test_no_letter_vanishes(cleaned, text):
    result = cleaned(text, correction="off")
    kept = "".join(record.text for record in [*result.paragraphs, *result.rejects])
    assert sorted(filter(str.isalpha, kept)) == sorted(filter(str.isalpha, text))
