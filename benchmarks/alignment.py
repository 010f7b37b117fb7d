"""Accuracy, calibration, robustness, speed and scaling of `align`, beside the `galechurch` package if it is installed.

python -m benchmarks.alignment SHARED_DIR
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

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


def f1(gold: set[Bead], found: Iterable[Bead]) -> float:
    """Strict: precision over the beads that touch the gold, recall over the gold's pairs."""
    proposed, pairs = judged(gold, found), {bead for bead in gold if all(bead)}
    precision, recall = len(proposed & gold) / len(proposed), len(proposed & pairs) / len(pairs)
    return 2 * precision * recall / (precision + recall or 1)


def aligned(old: Numbered, modern: Numbered) -> dict[Bead, float]:
    books = [[Passage(text) for _, text in book] for book in (old, modern)]
    return {
        (tuple(old[at][0] for at in bead.old), tuple(modern[at][0] for at in bead.modern)): bead.score
        for bead in match_sentences(books[0], books[1], AlignSettings()).beads
    }


def timed(program: Sequence[str], paths: Sequence[Path]) -> tuple[set[Bead], float, float]:
    """The beads, CPU seconds and peak megabytes of a new process."""
    with subprocess.Popen(
        [sys.executable, *program, *paths], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        beads = parse(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return beads, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def accuracy_and_speed(data: Path) -> None:
    programs = {"corpus-forge": OURS} | ({"galechurch": PEER} if find_spec("galechurch") else {})
    for name, (old, modern, gold) in SETS.items():
        for tool, program in programs.items():
            beads, seconds, peak = min(
                (timed(program, [data / old, data / modern]) for _ in range(3)), key=lambda run: run[1]
            )
            print(
                f"{name}, {tool}: F1 {f1(parse(read_lines(data / gold)), beads):.4f}, {seconds:.2f} s CPU, {peak:.0f} MB"
            )


def calibration(data: Path) -> None:
    outcomes = []
    for old, modern, gold_path in SETS.values():
        gold = parse(read_lines(data / gold_path))
        scores = aligned(*(list(enumerate(read_lines(data / path))) for path in (old, modern)))
        outcomes += [(scores[bead], bead in gold) for bead in judged(gold, scores) if all(bead)]
    for low, high in pairwise([0, 0.6, 0.8, 0.95, 0.99, 1]):
        scores_in, right = zip(*(each for each in outcomes if low < each[0] <= high), strict=True)
        print(
            f"score {low} to {high}: {len(right)} pairs, mean score {sum(scores_in) / len(right):.3f}, right {sum(right) / len(right):.3f}"
        )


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
    """Against the gold, and against the whole alignment of the unchanged books, on what both books still hold."""
    *paths, gold_path = SETS["Nutuk"]
    books = [list(enumerate(read_lines(data / path))) for path in paths]
    foreign = [part for path in FOREIGN for line in read_lines(data / path) for part in line.split(". ") if part]
    gold, unchanged = parse(read_lines(data / gold_path)), set(aligned(*books))
    for side, name in enumerate(("old", "modern")):
        for damage, book in damaged(books[side], foreign):
            found, held = aligned(*(book if at == side else books[at] for at in (0, 1))), {at for at, _ in book}
            gold_left, unchanged_left = (
                {bead for bead in beads if held.issuperset(bead[side])} for beads in (gold, unchanged)
            )
            cost = 100 * (f1(gold_left, unchanged) - f1(gold_left, found))
            print(
                f"{name}, {damage}: {cost:.2f} points of gold F1 lost, {100 - 100 * f1(unchanged_left, found):.2f} of the whole"
            )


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
        print(
            f"ten times, {kind}: {long_seconds / seconds:.1f} x the time, {long_peak / peak:.1f} x the memory, {sum(map(all, beads))} pairs"
        )


if __name__ == "__main__":
    for measure in (accuracy_and_speed, calibration, robustness, scaling):
        measure(Path(sys.argv[1]) / "data")
