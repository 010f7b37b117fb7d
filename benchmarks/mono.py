"""The speed and memory of `mono`, and the quality of `embed`: python -m benchmarks.mono SHARED_DIR [PART...]"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import polars as pl

from benchmarks.measure import CORPUS_FORGE, measured
from benchmarks.mono_corpus import Vocabulary, generate, paragraphs
from corpus_forge.corpus.manifest import MANIFEST, read_manifest
from corpus_forge.corpus.mono.shards import read_shards
from corpus_forge.corpus.tables import read_output
from corpus_forge.corpus.vectors import embed
from corpus_forge.pipeline.build import build
from corpus_forge.pipeline.mono import mono
from corpus_forge.text.files import files_under, read_text
from corpus_forge.text.tokens import tokenize

TOKENS_IN_SMALL_FILE = 50


def timed(label, path, jobs, work, tokens=None):
    """Runs the command into a new folder, prints its figures and returns its seconds."""
    out = work / "out"
    shutil.rmtree(out, ignore_errors=True)
    seconds, cpu, megabytes, _ = measured(*CORPUS_FORGE, "mono", path, "--out", out, "--jobs", str(jobs))
    validation = time.time() - (out / MANIFEST).stat().st_mtime
    described = read_manifest(out)["mono"]
    kept, counts = described["statistics"][0], described["counts"]
    tokens = tokens or kept["tokens"]
    print(
        f"{label}, {jobs} jobs: {seconds:.1f} s, {tokens / seconds:,.0f} tokens/s, "
        f"{cpu / tokens * 1e6:.1f} µs of CPU a token, peak {megabytes / 1000:.2f} GB, "
        f"validation {validation / seconds:.0%}; "
        f"kept {kept['tokens']:,} tokens, {kept['distinct']:,} distinct, "
        f"{counts['kept']:,} of {counts['read']:,} sentences",
        flush=True,
    )
    return seconds


def timed_generated(tokens, jobs, work):
    path = work / f"{tokens}.txt"
    if not path.exists():
        generate(path.with_suffix(".partial"), tokens)
        path.with_suffix(".partial").rename(path)
    return timed(f"{tokens:,} generated tokens", path, jobs, work, tokens)


def full(options):
    timed_generated(options.tokens, options.jobs, options.work)


def scaling(options):
    tokens, work = options.scaling_tokens, options.work
    tenth, two, one = (timed_generated(*run, work) for run in [(tokens // 10, 2), (tokens, 2), (tokens, 1)])
    print(f"two jobs are {one / two:.2f} times one; ten times the input takes {two / tenth:.1f} times as long")


def files(options):
    folder = options.work / "files"
    shutil.rmtree(folder, ignore_errors=True)
    texts = paragraphs(2 * TOKENS_IN_SMALL_FILE * options.files, Vocabulary())
    for number in range(options.files):
        (path := folder / str(number // 1000) / f"{number}.txt").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(next(texts), "utf-8")
    one, two = (timed(f"{options.files:,} files of a paragraph", folder, jobs, options.work) for jobs in (1, 2))
    print(f"two jobs are {one / two:.2f} times one")


def real(options):
    for name in ("tbmm", "nutuk/old.txt", "nutuk/modern.txt"):
        path = options.shared / "data" / name
        timed(name, path, 2, options.work, sum(len(tokenize(read_text(file))) for file in files_under(path)))


def reading(options):
    """Prints 100 kept and 100 rejected sentences to judge."""
    mono(out := options.work / "tbmm", [options.shared / "data" / "tbmm"], jobs=1)
    kept = pl.concat(read_shards(out)).select(reason=pl.lit("kept"), text="latin")
    for rows in (kept, read_output(out, "rejects").filter(stage="filter").select("reason", "text")):
        for number, row in enumerate(rows.sample(100, seed=options.seed).rows(), 1):
            print(number, *row, sep="\t")


def vectors(options):
    books, out = options.shared / "data" / "nutuk", options.work / "nutuk"
    build(out, books / "old.txt", books / "modern.txt")
    for settings in ({"interleave": False}, {"method": "fasttext"}, {}):
        record = embed(out, jobs=1, **settings)
        print(settings or "defaults", record["counterparts"])
    print(*record["spaces"], *record["coverage"], sep="\n")


def main():
    parts = {part.__name__: part for part in (full, scaling, files, real, reading, vectors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART", help=", ".join(parts))
    for name, default in {"tokens": 75e6, "scaling-tokens": 20e6, "jobs": 2, "files": 1e5, "seed": 4}.items():
        parser.add_argument(f"--{name}", type=lambda text: int(float(text)), default=int(default))
    parser.add_argument("--work", type=Path, help="keeps generated text for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.work = options.work or Path(scratch)
        options.work.mkdir(parents=True, exist_ok=True)
        for name in options.parts:
            parts[name](options)


if __name__ == "__main__":
    main()
