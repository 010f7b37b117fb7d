import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.cleanup.filters import judge, scores
from corpus_forge.cleanup.filters_settings import FilterSettings
from corpus_forge.corpus.mono.duplicates import Seen

CASES = {
    "Kabul edilmiştir.": None,
    "BAŞKAN — Buyurun efendim.": None,
    "Kanun 23 Nisan 1920 tarihinde Meclise sunulmuş ve aynı gün görüşülmüştür.": None,
    "Toplantıya Ali Bey, Hasan Bey, Nuri Paşa ve Kemal Efendi katıldı.": None,
    "Komisyonun raporu (1/234) dün dağıtıldı.": None,
    "Teşekkür ederim Sayın Başkan.": None,
    "Bütçeye 250 000 lira ödenek konmuştur.": None,
    "Kuva-yı Milliye'nin vaziyeti hakkında ne düşünüyorsunuz?": None,
    "Bu kanun g\ufffdrüşülmedi.": "broken characters",
    "Yazı I5 Nisan günü gönderildi.": "broken characters",
    "Ayrıntılar www.ornek.gov.tr adresinde bulunmaktadır.": "address",
    "12 Mart 1985 Salı": "date",
    "125 340 17,5 toplam 482": "numbers",
    "Kapıda Москва yazıyordu.": "another script",
    "Evet.": "too short",
    "söz " * 251: "too long",
    "GELEN KÂĞITLAR VE YOKLAMA": "all capitals",
    "Köprülerin onarımı hakkında görüşme ........ 214": "table of contents",
    "Yol ve su so- Meclis Başkanlığına I runları sunulmuştur.": "mixed columns",
    "Bakanın yazılı cevabı (7/1976) Meclis Başkanlığına sunulur.": "table of contents",
    "İlgi: geçen ay gönderilen 45 sayılı yazınız.": "table of contents",
    "Plan ve Bütçe Kom.": "list of names or titles",
    "Bu yıl kabul edilen önergelerin sayısı ise, 33": "heading or fragment",
    "Ali Yıldız Hasan Demir Ayşe Kaya Mehmet Öz": "list of names or titles",
    "Kabul kabul kabul kabul kabul edildi.": "repeats",
    "The report of the committee was sent to the house.": "not Turkish",
    "Bu ka^nun tekl!fi hakk#nda söz aldım.": "OCR rubbish",
    "Komisyonun raporu ve": "heading or fragment",
}


def test_each_kind_of_line_gets_its_reason():
    judged = judge(scores(list(CASES)), FilterSettings())
    assert dict(zip(CASES, judged["reason"], strict=True)) == CASES
    assert list(judged["score"].is_null()) == [reason is None for reason in CASES.values()]


@given(st.lists(st.text(max_size=30), max_size=5))
def test_any_text_is_scored_apart_from_its_neighbours(texts):
    together = scores(texts)
    assert together.rows()[:1] == scores(texts[:1]).rows()
    assert all(score is None or 0 <= score <= 30 for row in together.rows() for score in row)


@pytest.mark.parametrize("wrong", [{"max_rubbish": 12}, {"min_words": -1}, {"min_words": 9, "max_words": 8}])
def test_impossible_thresholds_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        FilterSettings(**wrong)


@given(st.lists(st.lists(st.integers(0, 40))))
def test_seen_agrees_with_a_set(batches):
    seen, earlier = Seen(), []
    for batch in batches:
        repeated = seen.add(np.array(batch, np.uint64))
        assert list(repeated) == [number in earlier + batch[:at] for at, number in enumerate(batch)]
        earlier += batch
    assert len(seen) == len(set(earlier))
