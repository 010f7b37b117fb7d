import pytest

from corpus_forge.text.records import Change, Passage, Reject

BODIES = [
    "Vapur limana sabaha karşı girdi ve yolcular\n"
    "rıhtımda bekleyen arabalara binerek şehre\ndoğru yola çıktılar. Hava soğuk, yollar ise",
    "çamurluydu. Arabacılar hayvanları yormamak\n"
    "için ağır gidiyor, yokuş başlarında durup\nbiraz dinleniyorlardı. Öğleye doğru büyük",
    "köprüyü geçtiler ve eski çarşının yanındaki\n"
    "hana indiler. Hancı onları kapıda karşıladı,\nodalarını gösterdi ve sıcak bir çorba ile",
    "taze ekmek getirdi. Yemekten sonra herkes\n"
    "odasına çekildi, yalnız genç doktor aşağıda\nkalıp geç vakte kadar mektup yazdı.",
]
STORY = " ".join(BODIES).replace("\n", " ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Balıkçılar ağlarını güneşte kurut-\ntuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut\xad\ntuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut¬\ntuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut\ufffetuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut-\n\ntuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut\xad\nI tuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut- .\n, tuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Balıkçılar ağlarını güneşte kurut\ntuktan sonra kahveye gittiler.", "kuruttuktan"),
        ("Dilekçeyi okuyan kâtip hemen Meclis-\ni Mebusan reisine haber verdi.", "Meclis-i Mebusan"),
        ("Dilekçeyi okuyan kâtip hemen Şûra-\nyı Devlet reisine haber verdi.", "Şûra-yı Devlet"),
        ("Garson akşam olunca bahçedeki masa-\nyı içeriye taşıdı.", "masayı içeriye"),
        ("Bu küçük okulun kayıtları 1908-\n1912 arasında tutulmuş.", "1908-1912"),
        ("Bütün gece süren tipi yüzünden Ankara-\nKonya yolu kapandı.", "Ankara-Konya"),
        ("Yaşlı öğretmen bütün yazı Trabzon'-\nda geçirdi.", "Trabzon'da"),
        ("Biri hem-fikir idi, ötekiler de hem-\nfikir göründüler.", "de hem-fikir göründüler"),
        ("BELEDİYE MECLİSİNİN YENİ KARAR-\nLARI HAKKINDA", "KARARLARI"),
    ],
)
def test_line_end_hyphens(tidy, text, expected):
    assert expected in tidy(text)
    assert "\n" not in tidy(text)


def test_a_word_whose_end_is_in_another_column_is_not_glued_to_a_stranger(tidy):
    assert "Ka- Maliye" in tidy("Orman işleri hakkında yeni Ka\xad\nMaliye Komisyonu").replace("\n", " ")


def test_paragraphs_headings_and_list_items(tidy):
    text = (
        "KASABANIN ÇARŞISI\n"
        "Çarşının dükkânları sabah erkenden açılır ve akşam\n"
        "ezanına kadar müşteri bekler. En eski dükkân Hacı\n"
        "Osman Efendinindir.\n"
        "Belediye esnaftan bu yıl şu iki şeyi istemiş bulunuyor:\n"
        "1 - Dükkânların önü her sabah süpürülecek ve gerekirse\n"
        "yıkanacak,\n"
        "2 - Tartılar mühürlenecek.\n"
    )
    starts = [paragraph[:9] for paragraph in tidy(text).split("\n")]
    assert starts == ["KASABANIN", "Çarşının ", "Belediye ", "1 - Dükkâ", "2 - Tartı"]


def test_a_speaker_keeps_the_speech_that_begins_on_the_next_line(tidy):
    text = "MALİYE VEKİLİ HASAN FEHMİ B. (Gümüşhane)\n— Efendiler, bütçe bu hafta Meclise gelecektir."
    assert tidy(text) == text.replace("\n", " ")


def test_a_paragraph_a_line_is_left_alone(cleaned):
    lines = ["Yolculuk", STORY, "Hancıya yazılan mektup ve onun ertesi gün gelen cevabı", "1918", "* * *", STORY] * 3
    result = cleaned("\n".join(lines))
    assert result == ([Passage(line, "book.txt", 0, n) for n, line in enumerate(lines, 1)], [], [], result.doubtful)


def test_heads_and_page_numbers_are_taken_out_and_recorded(cleaned):
    heads = ["BİR YOLCULUK", "BİR YOLCULUK", "BIR YOLCULIJK", "BİR YOLCULUK"]
    text = "".join(f"{head}\n\n{body}\n\n{n}\n\f" for n, (head, body) in enumerate(zip(heads, BODIES, strict=True), 21))
    result = cleaned(text)
    assert result.paragraphs == [Passage(STORY, "book.txt", 1, 3)]
    assert result.rejects[4:6] == [
        Reject("BIR YOLCULIJK", "clean", "running head", "book.txt", 3, 1),
        Reject("23", "clean", "page number", "book.txt", 3, 7),
    ]
    assert len(result.rejects) == 8


def test_heads_that_differ_but_carry_the_page_number(tidy):
    heads = ["12 Limanda", "Çamurlu Yollar 13", "14 Eski Çarşı", "Gece 15"]
    assert tidy("\f".join(f"{head}\n{body}" for head, body in zip(heads, BODIES, strict=True))) == STORY


def test_a_figure_at_the_foot_of_a_page_stays(tidy):
    text = "\f".join(
        f"— {n} —\n{body}\n{figure}" for n, body, figure in zip((1, 2, 3, 4), BODIES, (70, 5, 912, 33), strict=True)
    )
    assert all(figure in tidy(text).split() for figure in ("70", "5", "912", "33"))
    assert "—" not in tidy(text)


def test_page_numbers_without_form_feeds(cleaned):
    page = "\n".join([BODIES[1]] * 3)
    result = cleaned("".join(f"{page}\n{n}\n" for n in (7, 8, 9)) + BODIES[3])
    assert [(reject.text, reject.page, reject.line) for reject in result.rejects] == [
        ("7", 0, 10),
        ("8", 0, 20),
        ("9", 0, 30),
    ]
    assert len(result.paragraphs) == 1


def test_numbered_sections_are_not_pages(cleaned):
    section = "\n".join([BODIES[0], *BODIES[1:]])
    assert not cleaned("".join(f"{n}\n{section}\n" for n in (1, 2, 3, 4))).rejects


@pytest.mark.parametrize(("call", "mark"), [(" (1)", "(1) "), ("[2]", "[2] "), ("¹", "¹ "), ("*", "* "), ("3", "3 ")])
def test_footnotes(cleaned, call, mark):
    first = BODIES[0].replace("girdi", f"girdi{call}")
    result = cleaned(f"{first}\n{mark}Vapur üç saat gecikmiş,\nkaptan özür dilemişti.\n\f" + "\n".join(BODIES[1:]))
    assert [paragraph.text for paragraph in result.paragraphs] == [STORY]
    assert [reject[:3] for reject in result.rejects] == [
        (f"{mark}Vapur üç saat gecikmiş, kaptan özür dilemişti.", "clean", "footnote")
    ]
    assert result.changes == [Change(f"girdi{call}", "girdi", "footnote mark", "book.txt", 1, 1)]


def test_a_numbered_clause_is_no_footnote(cleaned):
    assert not cleaned(f"{BODIES[0]} (1) numaralı\n(1) Yolcular bilet alır.\n\f{BODIES[3]}").rejects


def test_a_change_has_the_place_of_its_own_line(cleaned):
    text = "Köprünün başındaki kara\xad\nkolda K e m a l B e y ile\n"
    text += "oturan adam , uzun süre\n\fsustu ve sonra bütün\nrnektupları yaktı."
    assert [(change.after, change.page, change.line) for change in cleaned(text).changes] == [
        ("karakolda", 1, 1),
        ("Kemal Bey", 1, 2),
        ("adam,", 1, 3),
        ("mektupları", 2, 2),
    ]
