import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.text.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Tren geldi.|Kimse inmedi!|Neden?|Bilmiyorum...|Sonra anladık.",
        "Ertesi gün 12. Fırka yola çıktı.|Akşam köye vardı.",
        "1. Köprü tamir edilecektir.|2. Mektep açılacaktır.",
        "Raporu M. Nuri Bey ile Dr. Sabri yazdı.|İkisi de imzaladı.",
        "II. Mahmut devrinde yapılmıştır.",
        "Mektup 4. 7. 1335 tarihlidir.|Cevabı yoktur.",
        "Mektup 3. XI.335 tarihlidir.",
        "O sene 1336.|Kış pek sert geçti.",
        '"Yarın gelirim." dedi.|"Geç kalma!"|Kapı kapandı.',
        "Telgrafı okudum (metni kısadır. Aynen aldım) ve sakladım.",
        "Emri hemen gönderdim. (Vesika 14)",
        "Un, şeker vs. aldık.|İş bitti.",
        "Işık söndü.|İçerisi karardı.|Şimdi ne olacak?",
    ],
)
def test_boundaries(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


@given(st.lists(st.sampled_from([*'.!?…"()”-', " ", " ", "Ali", "ve", "3", "Dr", "II", "1335"])).map("".join))
def test_only_space_is_lost(text):
    sentences = split_sentences(text)
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")
    assert all(sentence == sentence.strip() != "" for sentence in sentences)


@pytest.mark.parametrize("filler", [".", ". "])
def test_a_page_of_leader_dots_is_one_sentence(filler):
    assert len(split_sentences("Önsöz" + filler * 200_000)) == 1


def test_command(cli):
    assert cli("sentences", stdin="Geldi. Gitti.\r\n\r\nBitti.").out == "Geldi.\nGitti.\nBitti.\n"
