import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.text.casing import capitalize, lower, upper
from corpus_forge.text.characters import fold, normalize
from corpus_forge.text.script import bare_letters
from corpus_forge.text.tokens import tokenize


def test_turkish_casing():
    assert lower("IŞIK İZMİR") == "ışık izmir"
    assert upper("ılık içki") == "ILIK İÇKİ"
    assert capitalize("izmir") == "İzmir"


@given(st.text("abcçgğıiîâûoösşuü"))
def test_casing_goes_there_and_back(text):
    assert lower(upper(text)) == text


def test_one_way_to_type_each_character():
    assert normalize(unicodedata.normalize("NFD", "Kâzım’ın\u00a0ﬁkri\u200b")) == "Kâzım'ın fikri"
    assert fold("MİLLÎ Mes'ele") == "milli mesele"


def test_keyboards_agree_on_bare_letters():
    assert bare_letters("گله\u200cجك") == bare_letters("کلە جک") != bare_letters("كلجك")


def test_tokens():
    assert tokenize("Harb-i Umumî'de, 23.4.1336...") == ["harb-i", "umumî'de", ",", "23.4.1336", "..."]
