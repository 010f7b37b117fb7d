"""`latinize` on a built corpus and on real Ottoman: python -m benchmarks.latinize SHARED_DIR CORPUS_DIR"""

import re
import sys
from pathlib import Path

from rapidfuzz.distance import LCSseq

from corpus_forge.corpus.tables import read_output
from corpus_forge.ottoman.gold import read_gold
from corpus_forge.ottoman.latin.latinizer import latinize
from corpus_forge.stats.bleu import bleu
from corpus_forge.text.characters import fold, normalize
from corpus_forge.text.script import plain_kaf
from corpus_forge.text.tokens import LETTER


def words(line):
    """Without case, circumflexes, apostrophes and hyphens."""
    return re.findall(f"{LETTER}+", fold(normalize(line)).replace("-", ""))


def word_accuracy(output, truth):
    right = sum(LCSseq.similarity(words(ours), words(true)) for ours, true in zip(output, truth, strict=True))
    return right / sum(len(words(true)) for true in truth)


def main(shared, corpus):
    for split in ("valid", "test"):
        pairs = read_output(corpus).filter(split=split)
        old = list(pairs["old"])
        for label, style in (("our letters", str), ("plain kaf", plain_kaf)):
            output = latinize(map(style, pairs["ottoman"]))
            print(f"{split}, round-trip, {label}: BLEU {bleu(output, old):.1f}, words {word_accuracy(output, old):.1%}")
    gold = read_gold(shared / "data" / "ottoman" / "dev.tsv")
    output = latinize(" ".join(sentence.words) for sentence in gold)
    print(f"dev.tsv, real Ottoman: words {word_accuracy(output, [sentence.latin for sentence in gold]):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
