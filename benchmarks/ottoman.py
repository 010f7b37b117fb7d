"""The Ottomanizer's accuracy, coverage, strictness and guesses: python -m benchmarks.ottoman SHARED_DIR"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman.check import check
from corpus_forge.ottoman.gold import read_gold
from corpus_forge.ottoman.ottomanizer import ottomanize, ottomanizer_for
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.ottoman.stem_model import StemModel, train
from corpus_forge.text.casing import lower
from corpus_forge.text.files import read_lines, read_text
from corpus_forge.text.script import bare_letters
from corpus_forge.text.tokens import WORD

LETTERS = "abcçdefgğhıijklmnoöprsştuüvyz"
PLAIN = str.maketrans("âîûÂÎÛ", "aiuAİU", "'’")


def referee(shared, gold, lines):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "output.txt"
        output.write_text("\n".join(lines) + "\n", "utf-8")
        scored = subprocess.check_output([sys.executable, shared / "score.py", "ottoman", gold, output])
    return json.loads(scored)


def without_marks(line):
    return re.sub(r"-(y?[ıiuü])\b", r"\1", line).translate(PLAIN)


def accuracy(shared, name):
    gold = shared / "data" / "ottoman" / name
    lines = [sentence.latin for sentence in read_gold(gold)]
    thesis = OttomanSettings("keep", "thesis")
    full = referee(shared, gold, ottomanize(lines))
    print(f"{name}: strict {full['strict']:.1%}, loose {full['loose']:.1%}")
    print(f"  marks removed {referee(shared, gold, ottomanize(map(without_marks, lines)))['strict']:.1%}")
    dropped = check(gold, thesis)["sentences_with_unknown_words"]
    baseline = referee(shared, gold, ottomanize(lines, thesis))["strict"]
    print(f"  thesis method {baseline:.1%}, drops {dropped:.1%} of sentences")


def cases(shared):
    rows = [json.loads(line) for line in read_lines(shared / "cases" / "ottomanize.jsonl")]
    same = [len({*map(bare_letters, ottomanize([row["input"], row["same_as"]]))}) == 1 for row in rows]
    print(
        f"cases: {sum(same)} of {len(rows)}", *(row["kind"] for row, right in zip(rows, same, strict=True) if not right)
    )


def coverage(shared, name):
    ottomanizer = ottomanizer_for(load_analyser())
    sources = Counter(word.source for line in read_lines(shared / "data" / name) for word in ottomanizer.words(line))
    print(f"{name}: {sources['lexicon'] / sources.total():.1%} of words from the lexicon")


def strictness(shared):
    analyser, generator = load_analyser(), random.Random(0)
    tokens = [word for word in WORD.findall(read_text(shared / "data" / "nutuk" / "old.txt")) if analyser.knows(word)]
    for label, words in (("running words", tokens), ("distinct words", sorted(set(tokens)))):
        accepted = 0
        for word in generator.sample(words, 5000):
            at = generator.randrange(len(word))
            accepted += analyser.knows(
                word[:at] + generator.choice(LETTERS.replace(lower(word[at]), "")) + word[at + 1 :]
            )
        print(f"one letter changed, {label}: {accepted / 5000:.1%} accepted")


def guesses():
    stems = [stem for stem in load_analyser().stems if stem.kind in ("arabic", "persian", "turkish", "western")]
    held_out = set(random.Random(0).sample(stems, len(stems) // 20))
    spellings = {stem.ottoman for stem in held_out}
    model = StemModel(train(stem for stem in stems if stem.ottoman not in spellings))
    right = {}
    for stem in held_out:
        right.setdefault(stem.kind, []).append(
            bare_letters(model.spell(stem.latin.replace("-", ""))) == bare_letters(stem.ottoman)
        )
    right["all"] = [mark for marks in right.values() for mark in marks]
    print(
        "held-out stems guessed right:",
        ", ".join(f"{kind} {sum(marks) / len(marks):.1%}" for kind, marks in sorted(right.items())),
    )


def main(shared):
    for name in ("check70.tsv", "dev.tsv"):
        accuracy(shared, name)
    cases(shared)
    for name in ("nutuk/old.txt", "nutuk/modern.txt"):
        coverage(shared, name)
    strictness(shared)
    guesses()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
