"""The report in Chromium."""

import shutil

import polars as pl
import pytest
from playwright.sync_api import sync_playwright

from corpus_forge.corpus.tables import CHANGES, REJECTS, table
from corpus_forge.pipeline.build import build
from corpus_forge.validate.run import validate, validate_files

MARKUP = "</script><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\"><!-- {{ 7*7 }} &lt;"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def report(browser):
    """Opens a folder's report, which must raise no error and ask for nothing else."""
    trouble, pages = [], []

    def call(folder, **options):
        page, address = browser.new_page(offline=True, **options), (folder / "report.html").as_uri()
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.goto(address)
        pages.append(page)
        return page

    yield call
    for page in pages:
        page.close()
    assert not trouble


def test_it_has_the_verdict_the_plots_the_funnels_and_the_thesis(report, sample_with_mono):
    page = report(sample_with_mono)
    assert page.inner_text(".banner").startswith("Passed")
    assert page.eval_on_selector_all(".dots, .bars", "paths => paths.map(p => p.getBBox().height > 50)") == [True] * 3
    assert "no counterpart in the old edition" in page.inner_text("#funnel")
    assert page.locator(".funnels > div").count() == 3 and page.locator(".listing .rows .row").count() == 20
    assert "364,493" in page.inner_text("#size")


def test_pairs_are_paged_filtered_and_searched_in_either_script(report, sample, pairs):
    page = report(sample)

    def shown():
        return page.locator(".rows .old").all_text_contents()

    assert page.eval_on_selector(".rows .ottoman", "text => getComputedStyle(text).direction") == "rtl"
    page.click(".next")
    assert shown() == pairs["old"][10:20].to_list()
    for query in ("YEGANE kopru", "يگانه كوپر"):
        page.fill("[type=search]", query)
        assert shown() == [text for text in pairs["old"] if "yegâne köprü" in text] != []
    page.fill("[type=search]", "")
    page.select_option("select", "test")
    assert shown() == pairs.filter(split="test")["old"].to_list()


def test_it_fits_a_phone(report, sample):
    page = report(sample, viewport={"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_guessed_words_are_marked_and_their_stems_listed(report, pairs, tmp_path):
    for side in ("old", "modern"):
        text = "\n\n".join(pairs[side]).replace("Hasan Bey,", "Pifton Bey,")
        (tmp_path / f"{side}.txt").write_text(text, "utf-8")
    build(tmp_path / "out", tmp_path / "old.txt", tmp_path / "modern.txt", jobs=1)
    page = report(tmp_path / "out")
    page.check("[type=checkbox]")
    assert set(page.locator(".rows .old .guess").all_text_contents()) == {"Pifton"}
    assert page.locator(".rows .ottoman .guess").first.inner_text() == page.inner_text(".stems .ottoman")
    assert "lexicon import" in page.inner_text("#fix")


def assert_stays_text(page):
    assert page.title() == "Corpus report: failed"
    assert page.locator("img").count() == 0 and page.locator("script").count() == 2
    assert MARKUP in page.inner_text(".rows") and MARKUP in page.inner_text("#verdict")


def test_corpus_text_stays_text_even_without_the_content_policy(report, corpus, pairs, seal):
    reject, change = ("old", MARKUP, "align", MARKUP, MARKUP, 1, 1, None, None), ("old", *[MARKUP] * 4, 1, 1)
    table([reject], REJECTS).write_parquet(corpus / "rejects.parquet")
    table([change], CHANGES).write_parquet(corpus / "changes.parquet")
    texts = pl.col("old", "modern", "ottoman", "old_source", "id") + MARKUP
    seal(corpus, pairs.with_columns(texts, guessed=pl.lit(0.5), score=pl.lit(0.9)))
    validate(corpus)
    page = report(corpus, bypass_csp=True)
    assert_stays_text(page)
    assert MARKUP in page.inner_text("#funnel") and MARKUP in page.inner_text(".changes")


def test_text_and_file_names_from_elsewhere_stay_text(report, tmp_path):
    files = {side: tmp_path / f"<img src={side}>.txt" for side in ("ottoman", "modern")}
    for file in files.values():
        file.write_text(f"{MARKUP}\n", "utf-8")
    validate_files(**files, out=tmp_path / "out")
    page = report(tmp_path / "out", bypass_csp=True)
    assert_stays_text(page)
    assert "<img src=modern>.txt" in page.inner_text("header")
