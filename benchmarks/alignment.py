"""Accuracy, calibration, robustness, speed and scaling of `align`, beside the `galechurch` package if it is installed.

python -m benchmarks.alignment SHARED_DIR [speed] [scaling] [calibration] [hardship] [robustness]
"""

import json
import random
import runpy
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from statistics import mean

from benchmarks.measure import measured
from corpus_forge.align.beads import match_sentences
from corpus_forge.align.settings import AlignSettings
from corpus_forge.text.files import read_lines
from corpus_forge.text.records import Passage

SETS = {
    "Nutuk": ("nutuk/old.sentences.txt", "nutuk/modern.sentences.txt", "nutuk/dev.beads"),
    "Text+Berg": ("textberg/dev.de", "textberg/dev.fr", "textberg/dev.beads"),
}
FOREIGN = ("speeches/1920-04-24.modern.txt", "textberg/dev.fr")
OURS = ["-c", "from corpus_forge.cli.main import main; main()", "align", "--presplit", "--format", "beads"]
PEER = [
    "-c",
    "import sys, galechurch; books = [open(path).read().split('\\n')[:-1] for path in sys.argv[1:]];"
    "print(*galechurch.align(*books, max_block_size=10**9).to_pharaoh_lines(), sep='\\n')",
]

Bead = tuple[tuple[int, ...], tuple[int, ...]]
# A changed book: each sentence with its number in the unchanged one, or -1 if it was added.
Numbered = list[tuple[int, str]]


def parse(lines: Iterable[str]) -> set[Bead]:
    sides = (line.split(":") for line in lines if line.startswith("["))
    return {(tuple(json.loads(side[0])), tuple(json.loads(side[1]))) for side in sides}


def judged(gold: set[Bead], found: Iterable[Bead]) -> set[Bead]:
    olds, moderns = ({at for bead in gold for at in bead[side]} for side in (0, 1))
    return {bead for bead in found if olds.intersection(bead[0]) or moderns.intersection(bead[1])}


def f1(data: Path, gold: Iterable[Bead], found: Iterable[Bead]) -> float:
    """The referee's strict F1."""
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "gold"), Path(folder, "found")
        for path, beads in zip(paths, (gold, found), strict=True):
            path.write_text("".join(f"{list(old)}:{list(modern)}\n" for old, modern in beads))
        return float(runpy.run_path(str(data.parent / "score.py"))["beads"](*paths)["f1"])


def aligned(old: Numbered, modern: Numbered) -> dict[Bead, float]:
    books = [[Passage(text) for _, text in book] for book in (old, modern)]
    return {
        (tuple(old[at][0] for at in bead.old), tuple(modern[at][0] for at in bead.modern)): bead.score
        for bead in match_sentences(books[0], books[1], AlignSettings()).beads
    }


def timed(program: Sequence[str], paths: Sequence[Path]) -> tuple[set[Bead], float, float]:
    """The beads, seconds and peak megabytes of a new process."""
    run = measured(sys.executable, *program, *paths)
    return parse(run.output.splitlines()), run.seconds, run.megabytes


def speed(data: Path) -> None:
    programs = {"corpus-forge": OURS} | ({"galechurch": PEER} if find_spec("galechurch") else {})
    for name, (old, modern, gold) in SETS.items():
        for tool, program in programs.items():
            beads, seconds, peak = min(
                (timed(program, [data / old, data / modern]) for _ in range(3)), key=lambda run: run[1]
            )
            score = f1(data, parse(read_lines(data / gold)), beads)
            print(f"{name}, {tool}: F1 {score:.4f}, {seconds:.2f} s, {peak:.0f} MB")

    with tempfile.TemporaryDirectory() as folder:
        no_bytecode = ["-X", f"pycache_prefix={folder}", *OURS]
        print(f"Nutuk, first run: {timed(no_bytecode, [data / path for path in SETS['Nutuk'][:2]])[1]:.2f} s")


def hardship(data: Path) -> None:
    """Short documents, which leave little to learn from, and a modern side that shares fewer and fewer words."""
    *paths, gold_path = SETS["Text+Berg"]
    books, gold = [list(enumerate(read_lines(data / path))) for path in paths], parse(read_lines(data / gold_path))
    pairs = sorted(filter(all, gold))
    for count in (3, 10):
        starts = [(0, 0), *((old[0], modern[0]) for old, modern in pairs[:: len(pairs) // count + 1][1:]), (None, None)]
        parts = (aligned(books[0][a[0] : b[0]], books[1][a[1] : b[1]]) for a, b in pairwise(starts))
        print(f"Text+Berg as {count} documents: F1 {f1(data, gold, (bead for part in parts for bead in part)):.4f}")
    *paths, gold_path = SETS["Nutuk"]
    (old, modern), gold = (read_lines(data / path) for path in paths), parse(read_lines(data / gold_path))
    chance = random.Random(0)
    words = [word for line in modern for word in line.split()]

    def reworded(line: str) -> str:
        return " ".join(
            chance.choice(words) if word.isalpha() and chance.random() < 0.5 else word for word in line.split()
        )

    other_script = {letter: letter + 0x3CF for letter in map(ord, "abcdefghijklmnopqrstuvwxyz")}
    changes = {
        "half of the plain modern words replaced at random": reworded,
        "the modern side in another alphabet": lambda line: line.lower().translate(other_script),
    }
    for name, change in changes.items():
        found = aligned(list(enumerate(old)), list(enumerate(map(change, modern))))
        print(f"Nutuk, {name}: F1 {f1(data, gold, found):.4f}")


def calibration(data: Path) -> None:
    outcomes = []
    for old, modern, gold_path in SETS.values():
        gold = parse(read_lines(data / gold_path))
        scores = aligned(*(list(enumerate(read_lines(data / path))) for path in (old, modern)))
        outcomes += [(scores[bead], bead in gold) for bead in judged(gold, scores) if all(bead)]
    for low, high in pairwise([0, 0.6, 0.8, 0.95, 0.99, 1]):
        scores_in, right = zip(*(each for each in outcomes if low < each[0] <= high), strict=True)
        print(f"score {low} to {high}: {len(right)} pairs, mean {mean(scores_in):.3f}, right {mean(right):.3f}")


def damaged(book: Numbered, foreign: list[str]) -> Iterator[tuple[str, Numbered]]:
    tenth, middle = len(book) // 10, len(book) * 45 // 100
    for place, at in (("start", 0), ("middle", middle), ("end", len(book) - tenth)):
        yield f"a tenth removed at the {place}", book[:at] + book[at + tenth :]
    for place, at in (("start", 0), ("middle", middle), ("end", len(book))):
        yield f"500 sentences added at the {place}", book[:at] + [(-1, text) for text in foreign[:500]] + book[at:]
    yield "a tenth moved to the start", book[middle : middle + tenth] + book[:middle] + book[middle + tenth :]
    yield "first half only", book[: len(book) // 2]
    yield "second half only", book[len(book) // 2 :]


def robustness(data: Path) -> None:
    """Against the gold, and against all the pairs of the unchanged books, on what both books still hold."""
    *paths, gold_path = SETS["Nutuk"]
    books = [list(enumerate(read_lines(data / path))) for path in paths]
    foreign = [part for path in FOREIGN for line in read_lines(data / path) for part in line.split(". ") if part]
    gold, unchanged = parse(read_lines(data / gold_path)), set(aligned(*books))
    for side, name in enumerate(("old", "modern")):
        for damage, book in damaged(books[side], foreign):
            found, held = aligned(*(book if at == side else books[at] for at in (0, 1))), {at for at, _ in book}
            gold_left, unchanged_left = (
                {bead for bead in beads if held.issuperset(bead[side])} for beads in (gold, filter(all, unchanged))
            )
            cost = 100 * (f1(data, gold_left, unchanged) - f1(data, gold_left, found))
            changed = 100 - 100 * f1(data, unchanged_left, found)
            print(f"{name}, {damage}: {cost:.2f} points of gold F1 lost, {changed:.2f} of the whole")


def scaling(data: Path) -> None:
    """Ten copies of the books: as they are, and each in its own shuffled alphabet, so that the vocabulary grows too."""
    paths, letters = [data / path for path in SETS["Nutuk"][:2]], "aefghjlmnorstuyz"
    _, seconds, peak = min((timed(OURS, paths) for _ in range(3)), key=lambda run: run[1])
    for kind in ("repeated", "reciphered"):
        alphabets = [
            "".join(random.Random(copy).sample(letters, len(letters))) if kind == "reciphered" else letters
            for copy in range(10)
        ]
        with tempfile.TemporaryDirectory() as folder:
            for path in paths:
                text = path.read_text("utf-8")
                copies = (text.translate(str.maketrans(letters, alphabet)) for alphabet in alphabets)
                Path(folder, path.name).write_text("".join(copies), "utf-8")
            beads, long_seconds, long_peak = timed(OURS, [Path(folder, path.name) for path in paths])
        growth = f"{long_seconds / seconds:.1f} x the time, {long_peak / peak:.1f} x the memory ({long_peak:.0f} MB)"
        print(f"ten times, {kind}: {growth}, {sum(map(all, beads))} pairs")


if __name__ == "__main__":
    for measure in (speed, scaling, calibration, hardship, robustness):
        if measure.__name__ in sys.argv[2:] or not sys.argv[2:]:
            measure(Path(sys.argv[1]) / "data")
