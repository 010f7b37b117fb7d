"""Harm, cases and speed of `clean`, beside SymSpell if `symspellpy` is installed.

    python -m benchmarks.cleanup SHARED_DIR [--sample]

`--sample` prints random changes for a reader to judge instead.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.measure import CORPUS_FORGE, measured
from corpus_forge.cleanup.clean import clean
from corpus_forge.cleanup.settings import CleanupSettings, Correction
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.text.casing import capitalize, lower
from corpus_forge.text.files import read_text
from corpus_forge.text.tokens import WORD

CLEAN_TEXTS = ["nutuk/old.txt", "speeches/1920-04-24.old.txt", "speeches/1921-03-01.old.txt"]
DAMAGED_TEXTS = ["nutuk/modern.txt", "tbmm/term17-ocr.txt", "tbmm/term22-ocr.txt"]
SAMPLE_SEED = 2028
SAMPLE_SIZE = 100


def ours(text: str, correction: Correction = "auto") -> str:
    paragraphs = clean(text, load_analyser(), CleanupSettings(correction)).paragraphs
    return "\n".join(paragraph.text for paragraph in paragraphs)


def symspell(text: str) -> str:
    """Hyphens rejoined, then each distinct word looked up within two edits in wordfreq's Turkish list."""
    from symspellpy import SymSpell, Verbosity
    from wordfreq import get_frequency_dict

    speller = SymSpell()
    for word, frequency in get_frequency_dict("tr").items():
        speller.create_dictionary_entry(word, round(frequency * 1e9))

    @cache
    def corrected(word: str) -> str:
        best = speller.lookup(lower(word), Verbosity.TOP, include_unknown=True)[0]
        return word if best.term == lower(word) else capitalize(best.term) if word[0].isupper() else best.term

    return WORD.sub(lambda match: corrected(match[0]), text.replace("\xad\n", "").replace("-\n", ""))


def altered_words(before: str, after: str) -> int:
    """Line by line where the lines still match, since the distance between whole books is slow."""
    lines = before.strip().split("\n"), after.strip().split("\n")
    pairs = zip(*lines, strict=True) if len(lines[0]) == len(lines[1]) else [(before, after)]
    return sum(Levenshtein.distance(one.split(), other.split()) for one, other in pairs if one != other)


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def print_speed(data: Path, has_peer: bool) -> None:
    for name in DAMAGED_TEXTS + CLEAN_TEXTS[:1]:
        text = read_text(data / name)
        words, seconds = len(text.split()), measured(*CORPUS_FORGE, "clean", data / name).seconds
        first, again = (timed(lambda text=text: ours(text)) / words * 1e6 for _ in range(2))
        peer = (
            f"; SymSpell takes {timed(lambda text=text: symspell(text)) / seconds:.1f} times as long"
            if has_peer
            else ""
        )
        print(f"{name}: command {seconds:.2f} s{peer}; in a process {first:.1f} µs a word, then {again:.1f}")


def print_harm(data: Path, has_peer: bool) -> None:
    for name in CLEAN_TEXTS:
        text = read_text(data / name)
        outputs = {"auto": ours(text), "forced on": ours(text, "on")} | (
            {"SymSpell": symspell(text)} if has_peer else {}
        )
        counts = ", ".join(f"{label} {altered_words(text, output)}" for label, output in outputs.items())
        print(f"{name}: of {len(text.split()):,} words, altered: {counts}")


def print_cases(path: Path) -> None:
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    missed = [case["kind"] for case in cases if ours(case["input"]) != case["expected"]]
    print(f"cases: {len(cases) - len(missed)} of {len(cases)}", *missed)


def print_sample(data: Path) -> None:
    """For each source, one sample of all changes and one of word corrections alone."""
    for names in (DAMAGED_TEXTS[:1], DAMAGED_TEXTS[1:]):
        changes = [
            change for name in names for change in clean(read_text(data / name), load_analyser(), source=name).changes
        ]
        of_words = [change for change in changes if change.reason.startswith(("misread", "run together", "split word"))]
        for label, pool in (("all changes", changes), ("word corrections", of_words)):
            print(f"\n{', '.join(names)}: {SAMPLE_SIZE} of {len(pool):,} {label}")
            for change in random.Random(SAMPLE_SEED).sample(pool, SAMPLE_SIZE):
                print(f"{change.before!r} -> {change.after!r}")


def main(shared: Path, *options: str) -> None:
    if "--sample" in options:
        print_sample(shared / "data")
        return
    has_peer = find_spec("symspellpy") is not None
    print_speed(shared / "data", has_peer)
    print_harm(shared / "data", has_peer)
    print_cases(shared / "cases" / "clean.jsonl")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
