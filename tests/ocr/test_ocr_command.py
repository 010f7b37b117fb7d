import pytest
from PIL import ImageDraw

from corpus_forge.store.cache import Cache


@pytest.fixture
def book(press, tmp_path):
    pages = [press.page(), press.page(press.second), press.page("Defter burada bitti.")]
    pages[0].save(tmp_path / "book.tif", save_all=True, append_images=pages[1:])
    return tmp_path / "book.tif"


def test_the_same_text_for_any_number_of_jobs_and_on_dask(cli, press, book):
    distributed = pytest.importorskip("distributed")
    alone = cli("ocr", book, "--jobs", 1)
    assert alone.out.split() == f"{press.first} {press.second} Defter burada bitti.".split()
    assert cli("ocr", book, "--jobs", 2) == alone
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as dask:
        assert cli("ocr", book, "--scheduler", dask.scheduler_address).out == alone.out


def test_a_broken_run_resumes_and_a_new_stem_reruns_nothing(cli, read, book, tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    read(book, Cache(folder), pages="1-2")
    before = {file: file.stat().st_mtime_ns for file in folder.rglob("*.json")}
    whole = cli("ocr", book, "--cache", folder, "--jobs", 1)
    after = {file: file.stat().st_mtime_ns for file in folder.rglob("*.json")}
    assert (len(before), len(after)) == (2, 3) and before.items() <= after.items()
    (tmp_path / "stems.tsv").write_text("latin\tottoman\tclass\nzorbaz\tزورباز\tnoun\n", "utf-8")
    monkeypatch.setenv("PATH", "")
    assert cli("ocr", book, "--cache", folder, "--jobs", 1, "--lexicon", tmp_path / "stems.tsv") == whole


def test_reports_give_the_scans_own_page_numbers(cli, press, tmp_path):
    page = press.page("Köylüler o akşam değirme-\nnin önünde Zıpzırtlak için\ntoplandılar.\n\n\n            17", None)
    ImageDraw.Draw(page).rectangle((325, 140, 375, 163), 255)
    page.save(tmp_path / "book.pdf", save_all=True, append_images=[page], resolution=300)
    names = ["changes", "rejects", "doubtful", "words"]
    options = [part for name in names for part in (f"--{name}", tmp_path / f"{name}.tsv")]
    outcome = cli("ocr", tmp_path / "book.pdf", "--pages", 2, "--jobs", 1, *options)
    assert outcome.out.startswith("Köylüler o akşam değirmenin") and outcome.out.endswith(" için toplandılar.\n")
    rows = {name: (tmp_path / f"{name}.tsv").read_text("utf-8").splitlines()[1].split("\t") for name in names}
    assert (rows["changes"][0], rows["changes"][3]) == ("2", "değirmenin")
    assert (rows["rejects"][0], rows["rejects"][2]) == ("2", "17")
    assert rows["doubtful"][0] == "2" and rows["doubtful"][2] in outcome.out.split()[5:-2]
    assert rows["words"][:2] == ["Köylüler", "2"]


def test_truth_gives_error_rates_by_step(cli, press, book, tmp_path):
    (tmp_path / "truth.txt").write_text(press.first, "utf-16")
    outcome = cli("ocr", book, "--pages", 1, "--jobs", 1, "--truth", tmp_path / "truth.txt")
    errors = {line[:32].strip(): int(line.split()[-3]) for line in outcome.err.splitlines()[1:]}
    assert errors["Tesseract alone"] >= 2 and errors["words corrected"] == 0


@pytest.mark.parametrize(("pages", "cause"), [("9", "has no page 9"), ("0", "count from 1"), ("3-1", "such as")])
def test_pages_that_are_not_there_are_refused(cli, book, pages, cause):
    status, _, err = cli("ocr", book, "--pages", pages)
    assert status == 2 and cause in err


def test_the_scan_is_never_written_over(cli, book):
    before = book.read_bytes()
    assert cli("ocr", book, "-o", book).status == 2
    assert book.read_bytes() == before
