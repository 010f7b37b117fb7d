"""Remakes the two learned tables of the Ottomanizer: python -m tools.train_tables SHARED_DIR

The stem model is counted from the lexicon. The izafet weights are a logistic regression on the old Nutuk with its
izafet hyphens taken out, and on modern text, which has no izafet.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman import izafet, stem_model
from corpus_forge.ottoman.ottomanizer import Ottomanizer
from corpus_forge.text.characters import normalize
from corpus_forge.text.files import read_lines

MARKED = re.compile(r"-(y?[ıiuü])$")
PENALTY = 0.3
FEWEST_USES = 2
SMALLEST_WEIGHT = 0.12


def examples(ottomanizer, lines):
    """The features of each word that could be an unmarked izafet, and whether the text marked it as one."""
    for line in lines:
        words = normalize(line).split()
        chunks = [ottomanizer.chunk(MARKED.sub(r"\1", word)) for word in words]
        for at, word in enumerate(words):
            if features := izafet.features(chunks, at):
                yield features, bool(MARKED.search(word))


def fit(cases):
    uses = Counter(name for features, _ in cases for name in features)
    columns = {name: at for at, name in enumerate(sorted(name for name in uses if uses[name] >= FEWEST_USES))}
    cells = [(row, columns[name]) for row, (features, _) in enumerate(cases) for name in features if name in columns]
    matrix = csr_matrix((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    labels = np.array([label for _, label in cases], float)

    def loss(weights):
        scores = matrix @ weights
        value = np.logaddexp(0, scores).sum() - labels @ scores + PENALTY * weights @ weights
        return value, matrix.T @ (expit(scores) - labels) + 2 * PENALTY * weights

    weights = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    return {name: round(weights[at], 2) for name, at in columns.items() if abs(weights[at]) >= SMALLEST_WEIGHT}


def main(shared):
    analyser = load_analyser()
    counts = stem_model.train(analyser.stems)
    stem_model.model_file().write_text(json.dumps(counts, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")
    ottomanizer = Ottomanizer(analyser, izafet_weights={})
    old, modern = (read_lines(shared / "data" / "nutuk" / f"{side}.sentences.txt") for side in ("old", "modern"))
    held_out = list(examples(ottomanizer, old[-len(old) // 10 :]))
    cases = list(examples(ottomanizer, [*old[: -len(old) // 10], *modern[::2]]))
    weights = fit(cases)
    right = sum((sum(weights.get(name, 0) for name in features) > 0) == label for features, label in held_out)
    print(f"izafet on the last tenth of the book, held out: {right / len(held_out):.1%} of {len(held_out)} cases right")
    rows = "".join(f"{name}\t{weight}\n" for name, weight in fit(cases + held_out).items())
    header = "# Made by tools/train_tables.py. Weights above 0 speak for an izafet.\nfeature\tweight\n"
    izafet.weights_file().write_text(header + rows, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
