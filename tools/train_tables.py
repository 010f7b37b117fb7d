"""Remakes the two learned tables of the Ottomanizer: python -m tools.train_tables SHARED_DIR

The stem model is counted from the lexicon. The izafet weights are a logistic regression on the old Nutuk with its
izafet hyphens taken out, and on modern text, which has no izafet.
"""

import json
import re
import sys
from pathlib import Path

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman import izafet, stem_model
from corpus_forge.ottoman.ottomanizer import Ottomanizer
from corpus_forge.text.characters import normalize
from corpus_forge.text.files import read_lines
from tools.log_linear import Choice, fit, write_weights

MARKED = re.compile(r"-(y?[ıiuü])$")


def examples(ottomanizer, lines):
    """For each word that could be an unmarked izafet: it is not one, or it is."""
    for line in lines:
        words = normalize(line).split()
        chunks = [ottomanizer.chunk(MARKED.sub(r"\1", word)) for word in words]
        for at, word in enumerate(words):
            if features := izafet.features(chunks, at):
                yield Choice([[], features], [0, 0], [not MARKED.search(word), bool(MARKED.search(word))])


def main(shared):
    analyser = load_analyser()
    counts = stem_model.train(analyser.stems)
    stem_model.model_file().write_text(json.dumps(counts, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")
    ottomanizer = Ottomanizer(analyser, izafet_weights={})
    old, modern = (read_lines(shared / "data" / "nutuk" / f"{side}.sentences.txt") for side in ("old", "modern"))
    held_out = list(examples(ottomanizer, old[-len(old) // 10 :]))
    cases = list(examples(ottomanizer, [*old[: -len(old) // 10], *modern[::2]]))
    weights = fit(cases, penalty=0.3, smallest=0.12)
    right = sum(case.right[sum(weights.get(name, 0) for name in case.features[1]) > 0] for case in held_out)
    print(f"izafet on the last tenth of the book, held out: {right / len(held_out):.1%} of {len(held_out)} cases right")
    note = "Made by tools/train_tables.py. Weights above 0 speak for an izafet."
    write_weights(izafet.weights_file(), fit(cases + held_out, penalty=0.3, smallest=0.12), note)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
