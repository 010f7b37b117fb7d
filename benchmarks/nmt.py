"""Presets on Nutuk and on real Ottoman: python -m benchmarks.nmt SHARED_DIR WORK_DIR [PRESET]...

Without presets: `cpu`, or `thesis` and `best` where there is a GPU. Stop it at any time; it goes on from WORK_DIR.
"""

import os
import sys
from pathlib import Path

from benchmarks.latinize import word_accuracy
from corpus_forge.corpus.vectors import embed
from corpus_forge.nmt.evaluate import evaluate, table_lines
from corpus_forge.nmt.model import model_folder, read_model
from corpus_forge.nmt.opennmt import has_gpu
from corpus_forge.nmt.settings import TASKS, load_preset
from corpus_forge.nmt.train import train
from corpus_forge.nmt.translate import translate
from corpus_forge.ottoman.gold import read_gold
from corpus_forge.pipeline.build import build
from corpus_forge.pipeline.mono import mono


def progress(line):
    print(line, file=sys.stderr, flush=True)


def cpu_minutes():
    return sum(os.times()[:4]) / 60


def monolingual(data, work, corpus, preset):
    """The parliament's proceedings, for the presets that are compared on a GPU."""
    if preset not in ("thesis", "best"):
        return None
    mono(work / "mono", [data / "tbmm"], holdout=corpus)
    if load_preset(preset).vectors == "none":
        return work / "mono"
    embed(corpus, work / "mono", size=load_preset(preset).opennmt["word_vec_size"])
    return None


def measure(data, work, corpus, preset):
    synthetic = monolingual(data, work, corpus, preset)
    for task in TASKS:
        before = cpu_minutes()
        model = read_model(train(corpus, task, preset, mono=synthetic, report=progress))
        print(f"{preset}, {task}: valid BLEU {model.bleu:.2f}; {cpu_minutes() - before:.1f} CPU minutes in this run")
    table = evaluate(corpus, preset, real_ottoman=data / "ottoman" / "dev.tsv")
    print(*table_lines(table), sep="\n")
    gold = read_gold(data / "ottoman" / "dev.tsv")
    output = translate([" ".join(sentence.words) for sentence in gold], corpus, "ottoman-old", preset)
    print(f"dev.tsv, real Ottoman: words {word_accuracy(output, [sentence.latin for sentence in gold]):.1%}\n")
    return table


def race(corpus, task):
    """How soon one network of `best` reaches the validation score that `thesis` ends with."""
    thesis, best = (read_model(model_folder(corpus, task, preset)) for preset in ("thesis", "best"))
    whole = thesis.checkpoints[-1].seconds
    times = [kept.seconds for kept in best.checkpoints if kept.member == 1 and kept.bleu >= thesis.bleu]
    reached = f"in {times[0]:.0f} s, {times[0] / whole:.0%} of that" if times else "at no checkpoint"
    return f"{task}: thesis ends at {thesis.bleu:.2f} after {whole:.0f} s; best reaches it {reached}"


def main(shared, work, presets):
    data, corpus = shared / "data", work / "nutuk"
    if not (corpus / "models").exists():
        build(corpus, old=data / "nutuk" / "old.txt", modern=data / "nutuk" / "modern.txt")
    presets = presets or (["thesis", "best"] if has_gpu() else ["cpu"])
    tables = {preset: measure(data, work, corpus, preset) for preset in presets}
    if {"thesis", "best"} <= tables.keys():
        for theirs, ours in zip(tables["thesis"].to_dicts(), tables["best"].to_dicts(), strict=True):
            print(f"{ours['task']}, {ours['input']}: best is {ours['bleu'] - theirs['bleu']:+.2f} BLEU from thesis")
        print(*(race(corpus, task) for task in TASKS), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
