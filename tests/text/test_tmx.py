from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.text.tmx import Unit, tmx_lines

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def parsed(languages, units):
    return ElementTree.fromstring("\n".join(tmx_lines(languages, units)).encode())


def test_three_languages_with_an_id_and_properties():
    tmx = parsed(["ota-Arab", "ota-Latn", "tr"], [Unit(["مكتب", "mektep", "<okul> & ]]>"], 'a"1', {"score": 0.5})])
    (unit,) = tmx.iter("tu")
    assert tmx.find("header").get("srclang") == "ota-Arab"
    assert (unit.get("tuid"), unit.find("prop").get("type"), unit.findtext("prop")) == ('a"1', "x-score", "0.5")
    assert [(each.get(LANGUAGE), each.findtext("seg")) for each in unit.iter("tuv")][::2] == [
        ("ota-Arab", "مكتب"),
        ("tr", "<okul> & ]]>"),
    ]


@given(st.text())
def test_any_text_gives_well_formed_xml_with_its_letters(text):
    written = parsed(["tr"], [Unit([text])]).findtext(".//seg")
    assert [*filter(str.isalnum, written)] == [*filter(str.isalnum, text)]
