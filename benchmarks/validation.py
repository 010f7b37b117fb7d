"""What validation catches and what it costs: python -m benchmarks.validation SHARED_DIR [MONO_TOKENS]"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

import polars as pl
from playwright.sync_api import sync_playwright

from benchmarks.measure import CORPUS_FORGE, measured
from benchmarks.mono_corpus import generate
from corpus_forge.corpus.tables import read_output
from corpus_forge.validate.run import validate_files
from corpus_forge.validate.verdict import stored_verdict

TRIALS, LINES = 30, 200


def timed(label, *arguments):
    """The command's wall and CPU seconds, with its child processes."""
    wall, cpu, *_ = measured(*CORPUS_FORGE, *arguments)
    print(f"{label}: {wall:.1f} s, {cpu:.1f} s of CPU", flush=True)
    return wall, cpu


def real_books(data, scratch):
    books = {path.name.removesuffix(".old.txt"): path for path in sorted(data.glob("speeches/*.old.txt"))}
    for name, old in (books | {"nutuk": data / "nutuk" / "old.txt"}).items():
        modern = old.with_name(old.name.replace("old", "modern"))
        timed(f"build {name}", "build", "--old", old, "--modern", modern, "--out", scratch / name)
        print(" ", stored_verdict(scratch / name).summary)
    timed("validate nutuk", "validate", scratch / "nutuk")


def opening(folder):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((folder / "report.html").as_uri())
        painted = page.evaluate("new Promise(done => requestAnimationFrame(() => done(performance.now())))")
    print(f"the report, {(folder / 'report.html').stat().st_size / 1e6:.1f} MB, opens in {painted / 1000:.2f} s")


def slipped(lines, at, length):
    """A line is lost at `at` and comes back `length` lines later, so the counts still match."""
    return [*lines[:at], *lines[at + 1 : at + length], lines[at], *lines[at + length :]]


def misalignments(folder, scratch):
    train, generator = read_output(folder).filter(split="train"), random.Random(0)
    for length in (1, 2, 3, 5, 10, 50):
        errors = noticed = 0
        for _ in range(TRIALS):
            rows = train.slice(generator.randrange(len(train) - LINES), LINES)
            modern = slipped(rows["modern"].to_list(), generator.randrange(LINES - length), length)
            rows.select("old", modern=pl.Series(modern)).write_csv(scratch / "pairs.csv")
            verdict = validate_files(scratch / "pairs.csv")
            broken = {finding.rule for finding in (*verdict.having("error"), *verdict.having("warning"))}
            errors += bool(broken & {"no-shift", "sides-related"})
            noticed += bool(broken & {"no-shift", "sides-related", "in-place"})
        label = f"{length} lines out of step" if length > 1 else "no fault"
        print(f"{label}: {errors} of {TRIALS} fail, {noticed} fail or warn of it", flush=True)


def monolingual(text, out):
    whole = timed(f"mono {text.name}", "mono", text, "--out", out)
    alone = timed("  validate", "validate", out)
    print("  adds {:.0%} of wall time, {:.0%} of CPU".format(*(b / (a - b) for a, b in zip(whole, alone, strict=True))))


def main(shared, tokens):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        real_books(shared / "data", scratch)
        opening(scratch / "nutuk")
        misalignments(scratch / "nutuk", scratch)
        monolingual(shared / "data" / "tbmm", scratch / "tbmm")
        generate(scratch / "generated.txt", tokens)
        monolingual(scratch / "generated.txt", scratch / "generated")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(float(sys.argv[2])) if sys.argv[2:] else 5_000_000)
