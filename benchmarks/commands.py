"""Times every command and its Python function, small and large: python -m benchmarks.commands SHARED_DIR [NAME...]

Each runs in a new process. A command's time includes start-up; a function's leaves out the import of its module.
A later row uses what an earlier one wrote, so a NAME also needs `build`, and `normalize apply` needs `normalize train`.
"""

import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import CORPUS_FORGE, measured
from benchmarks.ocr import render
from corpus_forge.text.files import read_lines

OLD, MODERN = "corpus/parallel/train.old", "corpus/parallel/train.modern"
BUILD = (
    "build --old old.txt --modern modern.txt --out corpus",
    "pipeline.build",
    "build('corpus', 'old.txt', 'modern.txt')",
)
JOBS = {
    "build": BUILD,
    "build, unchanged": BUILD,
    "ocr": (
        "ocr pages",
        "ocr.read store.cache store.executors",
        "with open_executor(None) as executor:\n"
        " pages = read_document(Path('pages'), load_analyser(), OcrSettings(), Cache(), executor)\n"
        "clean_document(pages, load_analyser(), CleanupSettings())",
    ),
    "clean": ("clean text.txt -o clean.txt", "cleanup.clean", "clean(read_text(Path('text.txt')), load_analyser())"),
    "sentences": ("sentences clean.txt", "text.sentences", "[*map(split_sentences, lines('../command/clean.txt'))]"),
    "align": ("align old.txt modern.txt", "pipeline.align", "align_files('old.txt', 'modern.txt')"),
    "review": ("review corpus -o review.xlsx", "corpus.review", "write_review('corpus', 'review.xlsx')"),
    "ottomanize": ("ottomanize clean.txt", "ottoman.ottomanizer", "ottomanize(lines('../command/clean.txt'))"),
    "latinize": (
        "latinize corpus/parallel/train.ottoman",
        "ottoman.latin.latinizer",
        "latinize(lines('corpus/parallel/train.ottoman'))",
    ),
    "check": ("check gold.tsv", "ottoman.check", "check('gold.tsv')"),
    "lexicon missing": ("lexicon missing text.txt", "ottoman.extend.missing", "missing_stems(lines('text.txt'))"),
    "mono": ("mono text.txt --out mono", "pipeline.mono", "mono('mono', ['text.txt'])"),
    "embed": ("embed corpus", "corpus.vectors", "embed('corpus')"),
    "validate": ("validate corpus", "validate.run", "validate('corpus')"),
    "export": ("export corpus -o corpus.tmx", "validate.export", "export('corpus', 'corpus.tmx')"),
    "nmt train": (
        "nmt train corpus --task old-modern --preset tiny",
        "nmt.train",
        "train('corpus', 'old-modern', 'tiny')",
    ),
    "nmt translate": (
        "nmt translate corpus corpus/parallel/test.old --task old-modern",
        "nmt.translate",
        "translate(lines('corpus/parallel/test.old'), 'corpus', 'old-modern')",
    ),
    "normalize train": (
        "normalize train pairs.tsv --model normalizer",
        "rewrite.normalize.pairs rewrite.normalize.training",
        "train(read_pairs('pairs.tsv').words).save('normalizer')",
    ),
    "normalize apply": (
        "normalize apply words.txt --model normalizer",
        "rewrite.normalize.normalizer",
        "load_normalizer('normalizer').apply(lines('words.txt'))",
    ),
    "segment": (
        f"segment {OLD}",
        "rewrite.morphemes",
        f"[*map(Segmenter(load_analyser()).segment_line, lines({OLD!r}))]",
    ),
    "memory build": (
        "memory build corpus --model memory",
        "rewrite.memory.translator",
        "memory_of_corpus('corpus', load_analyser()).save('memory')",
    ),
    "memory translate": (
        "memory translate corpus/parallel/test.old --model memory",
        "rewrite.memory.translator",
        "load_memory('memory', load_analyser()).translate(lines('corpus/parallel/test.old'))",
    ),
    "combine": (
        f"combine apply {OLD} {MODERN} {OLD}",
        "rewrite.combine",
        f"consensus(3).combine([lines({OLD!r}), lines({MODERN!r}), lines({OLD!r})])",
    ),
}
TIMED_CALL = """
import time
from pathlib import Path
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.text.files import read_lines, read_text
{imports}
lines = lambda name: read_lines(Path(name))
started = time.perf_counter()
{call}
print(time.perf_counter() - started)
"""
SIZES = {
    "small": {"books": "speeches/1921-03-01.", "lines": 200, "pages": 1, "gold": 10},
    "large": {"books": "nutuk/", "lines": None, "pages": 20, "gold": None},
}


def lay_out(shared, size, scans, folder):
    data = shared / "data"
    (folder / "pages").mkdir(parents=True)
    for scan in scans[: size["pages"]]:
        shutil.copy(scan, folder / "pages")
    for side in ("old", "modern"):
        shutil.copy(data / f"{size['books']}{side}.txt", folder / f"{side}.txt")
    texts = {
        "text.txt": read_lines(data / "tbmm/term22-ocr.txt")[: size["lines"]],
        "gold.tsv": read_lines(data / "ottoman/dev.tsv")[: size["gold"]],
        "pairs.tsv": read_lines(data / "histnorm/ridges.train.tsv")[: size["lines"]],
        "words.txt": [line.split("\t")[0] for line in read_lines(data / "histnorm/ridges.dev.tsv")[: size["lines"]]],
    }
    for name, lines in texts.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")


def timings(job, folder):
    arguments, modules, call = job
    command = measured(*CORPUS_FORGE, *arguments.split(), folder=folder / "command")
    imports = "\n".join(f"from corpus_forge.{module} import *" for module in modules.split())
    function = measured(sys.executable, "-c", TIMED_CALL.format(imports=imports, call=call), folder=folder / "function")
    return f"{command.seconds:.1f} | {float(function.output):.1f} | {command.megabytes:,.0f}"


def main(shared, *names):
    names = names or [name for name in JOBS if find_spec("onmt") or not name.startswith("nmt")]
    print(f"--help: {min(measured(*CORPUS_FORGE, '--help').seconds for _ in range(3)):.2f} s\n")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        scans = [file for file, _ in render(Path(shared), "report", work)] if "ocr" in names else []
        for label, size in SIZES.items():
            for way in ("command", "function"):
                lay_out(Path(shared), size, scans, work / label / way)
        print("| | Small: command, s | function, s | peak MB | Large: command, s | function, s | peak MB |")
        print("|---|---|---|---|---|---|---|")
        for name in names:
            print(f"| `{name}` |", *(f"{timings(JOBS[name], work / label)} |" for label in SIZES), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
