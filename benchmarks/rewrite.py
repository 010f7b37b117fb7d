"""The normaliser, morphemes, the example memory and system combination.

python -m benchmarks.rewrite SHARED_DIR [CORPUS_DIR] [--system NAME VALID_OUTPUT TEST_OUTPUT]... [--only PART]...
"""

import argparse
import gc
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.rewrite.combine import consensus, tune_combiner
from corpus_forge.rewrite.examples import read_examples
from corpus_forge.rewrite.memory.translator import memory_of_corpus
from corpus_forge.rewrite.morphemes import Segmenter
from corpus_forge.rewrite.normalize.candidates import Candidates
from corpus_forge.rewrite.normalize.evaluation import coverage
from corpus_forge.rewrite.normalize.normalizer import load_normalizer
from corpus_forge.rewrite.normalize.pairs import read_pairs
from corpus_forge.rewrite.normalize.training import train
from corpus_forge.stats.bleu import bleu, score
from corpus_forge.text.files import read_lines
from corpus_forge.text.tokens import tokenize

PARTS = ("normalize", "methods", "segment", "systems")
SETS = ("ridges", "bohoric")


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def histnorm(shared, name, split):
    return read_pairs(shared / "data" / "histnorm" / f"{name}.{split}.tsv").words


def accuracy(apply, gold, **options):
    news = apply([old for old, _ in gold], **options)
    return f"{fmean(new == modern for new, (_, modern) in zip(news, gold, strict=True)):.2%}"


def lookup(pairs):
    counts = defaultdict(Counter)
    for old, modern in pairs:
        counts[old][modern] += 1
    return lambda olds: [counts[old].most_common(1)[0][0] if old in counts else old for old in olds]


def words_a_second(path, words):
    """From reading the model's file to the last word."""
    return f"{len(words) / timed(lambda: load_normalizer(path).apply(words))[1]:,.0f}"


def normalize(shared):
    for name in SETS:
        pairs, dev = histnorm(shared, name, "train"), histnorm(shared, name, "dev")
        model, seconds = timed(train, pairs)
        print(f"{name} dev: copy {accuracy(list, dev)}, lookup {accuracy(lookup(pairs), dev)}", end=", ")
        print(f"normaliser {accuracy(model.apply, dev)}, on 25,000 pairs {accuracy(train(pairs[:25_000]).apply, dev)}")
        distinct = list(dict.fromkeys(old for old, _ in dev))
        unseen = dict.fromkeys(old + last for old, _ in pairs for last in "ae" if old + last not in model)
        with tempfile.TemporaryDirectory() as folder:
            model.save(path := Path(folder) / "model")
            rates = [words_a_second(path, words) for words in (distinct, list(unseen))]
        print(f"  CPU: training {seconds:.1f} s; distinct words/s {rates[0]} of dev, {rates[1]} if all are unseen")


def methods(shared):
    """On every fifth thousand of train. The small model has a tenth of the rest; the extra text is what remains."""
    for name in SETS:
        pairs = histnorm(shared, name, "train")
        held_out = [pair for at, pair in enumerate(pairs) if at // 1000 % 5 == 2]
        rest = [pair for at, pair in enumerate(pairs) if at // 1000 % 5 != 2]
        model = train(rest)
        small = [pair for at, pair in enumerate(rest) if at // 100 % 10 == 0]
        text = [modern for at, (_, modern) in enumerate(rest) if at // 100 % 10]
        figures = {
            "lookup alone": accuracy(lookup(rest), held_out),
            "default": accuracy(model.apply, held_out),
            "strict filter": accuracy(model.apply, held_out, known_only=True),
            "no word list": accuracy(train(rest, language="none").apply, held_out),
            "sorted, so with wrong neighbours": accuracy(model.apply, sorted(held_out, key=lambda pair: pair[0][::-1])),
        }
        with patch.object(Candidates, "_nearest", lambda *_: []):
            figures["no nearest known word"] = accuracy(train(rest).apply, held_out)
        for language in ("auto", "none"):
            for label, extra in (
                ("", {}),
                (" + target text", {"target_text": text}),
                (" + silver", {"silver_text": text}),
            ):
                model = train(small, language=language, **extra)
                figures[f"small, word list {language}{label}"] = accuracy(model.apply, held_out)
        print(*(f"{name} held out, {label}: {figure}" for label, figure in figures.items()), sep="\n")


def segment(corpus):
    for side, name in enumerate(("old", "modern")):
        lines = [example[side] for split in ("train", "valid", "test") for example in read_examples(corpus, split)]
        splitter, joiner = Segmenter(load_analyser()), Segmenter(load_analyser())
        joined = [joiner.join_line(splitter.segment_line(line)) for line in lines]
        words = [pair for each in zip(lines, joined, strict=True) for pair in zip(*map(str.split, each), strict=True)]
        tokens = tokenize("\n".join(lines))
        sizes = len(set(tokens)), len(set(splitter.segment(tokens)))
        print(
            f"segment, {name}: {fmean(one == other for one, other in words):.3%} of {len(words):,} words restored",
            end="; ",
        )
        print(f"distinct tokens {sizes[0]:,} -> {sizes[1]:,}")


def systems(corpus, others):
    """Each system's lines are those of valid, then those of test."""
    valid, test = read_examples(corpus, "valid"), read_examples(corpus, "test")
    olds, moderns, _ = zip(*valid, *test, strict=True)
    text, cut = [example.target for example in read_examples(corpus, "train")], len(valid)
    normalizer, seconds = timed(train, read_pairs(corpus).words)
    before, after = (row["coverage"] for row in coverage(normalizer, olds[cut:]))
    print(f"normaliser: trained in {seconds:.0f} s of CPU; analyser coverage of test {before:.1f}% -> {after:.1f}%")
    memory, seconds = timed(memory_of_corpus, corpus)
    translated, translating = timed(memory.translate, olds[cut:])
    print(f"memory: built and tuned in {seconds:.0f} s of CPU; {len(test) / translating:.0f} sentences/s")
    inputs = {
        "memory": memory.translate(olds[:cut]) + translated,
        "normalize": normalizer.apply(olds),
        **{name: read_lines(Path(first)) + read_lines(Path(second)) for name, first, second in others},
    }
    outputs = {
        "copy": olds,
        "memory, nearest example": [next((match.target for match in memory.bank.matches(old)), old) for old in olds],
        "memory, word by word": memory.translate(olds, longest=1),
        **inputs,
        "combine, equal votes": consensus(len(inputs)).combine(list(inputs.values())),
    }
    for names in dict.fromkeys([("memory", "normalize"), tuple(inputs)]):
        combiner = tune_combiner([inputs[name][:cut] for name in names], moderns[:cut], text)
        outputs[f"combine {' + '.join(names)}"] = combiner.combine([inputs[name] for name in names])
    for name, lines in outputs.items():
        scores = score(lines[cut:], moderns[cut:])
        print(f"| {name} | {bleu(lines[:cut], moderns[:cut]):.2f} | {scores.bleu} | {scores.chrf.value:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("corpus", type=Path, nargs="?", help="a built corpus, for segment and systems")
    parser.add_argument("--system", nargs=3, action="append", default=[], metavar=("NAME", "VALID", "TEST"))
    parser.add_argument("--only", action="append", choices=PARTS)
    options = parser.parse_args()
    gc.set_threshold(200_000)  # As the command does.
    work = {"normalize": lambda: normalize(options.shared), "methods": lambda: methods(options.shared)}
    if options.corpus:
        work |= {"segment": lambda: segment(options.corpus), "systems": lambda: systems(options.corpus, options.system)}
    for part in options.only or work:
        if part not in work:
            parser.error(f"{part} needs a built corpus")
        work[part]()


if __name__ == "__main__":
    main()
