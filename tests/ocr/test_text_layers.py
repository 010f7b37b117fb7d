import pytest

from corpus_forge.store.cache import Cache

TRUE = "Bu sene yollar erken bozuldu ve kervanlar handa bekledi. Sonra hava biraz durulunca herkes yola devam etti."
SPOILT = "Bu sene yoUar erken bozuldn ve kcrvanlar handa bekledi. Sonra hava biraz dnrulunca herkes yola devam etti."
SHUFFLED = "Sonra hava biraz durulunca herkes yola devam etti. Bu sene yollar erken bozuldu ve kervanlar handa bekledi."


def test_typeset_text_is_taken_without_ocr(press, read, tmp_path):
    cache = Cache()
    document = read(press.pdf(tmp_path / "a.pdf", TRUE), cache)
    assert (document.text.split(), document.layer_pages, cache.ran) == (TRUE.split(), [1], [])


@pytest.mark.parametrize(("layer", "is_taken"), [(TRUE, True), (SPOILT, False), (SHUFFLED, False), ("Bu sene", False)])
def test_a_layer_over_a_scan_is_taken_only_if_it_is_as_good(press, read, tmp_path, layer, is_taken):
    document = read(press.pdf(tmp_path / "a.pdf", layer, press.page(TRUE)))
    assert (document.text.split(), bool(document.layer_pages)) == (TRUE.split(), is_taken)


@pytest.mark.parametrize(("setting", "layer", "expected"), [("always", SPOILT, SPOILT), ("never", TRUE, TRUE)])
def test_the_setting_overrules_the_measure(press, read, tmp_path, setting, layer, expected):
    document = read(press.pdf(tmp_path / "a.pdf", layer, press.page(TRUE)), text_layer=setting)
    assert (document.text.split(), bool(document.layer_pages)) == (expected.split(), setting == "always")


@pytest.mark.parametrize("over_scan", [False, True])
def test_a_good_layer_needs_no_tesseract(press, read, tmp_path, monkeypatch, over_scan):
    monkeypatch.setenv("PATH", "")
    document = read(press.pdf(tmp_path / "a.pdf", TRUE, press.page(TRUE) if over_scan else None))
    assert document.text.split() == TRUE.split()
    assert ["apt-get install" in problem for problem in document.problems] == [True] * over_scan
