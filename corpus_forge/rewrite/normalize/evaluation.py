"""How good a normaliser is: against gold pairs, by cross-validation, or by the words that a lexicon knows."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from statistics import fmean, pstdev

from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.rewrite.normalize.normalizer import Normalizer
from corpus_forge.rewrite.normalize.pairs import WordPair
from corpus_forge.rewrite.normalize.running_text import TOKEN
from corpus_forge.rewrite.normalize.training import train

Row = dict[str, str | int | float]

_PARTS = 20
_DEV_PARTS, _TEST_PARTS = 1, 4
_LONGEST_RUN = 25


def evaluate(normalizer: Normalizer, gold: Sequence[WordPair], *, known_only: bool = False) -> list[Row]:
    """Exact word accuracy in percent, for each kind of word. `lookup` is the same model with unseen words copied."""
    news = normalizer.words([old for old, _ in gold], known_only=known_only)
    outcomes = [
        (old in normalizer, old == modern, (new if old in normalizer else old) == modern, new == modern)
        for (old, modern), new in zip(gold, news, strict=True)
    ]
    kinds = {
        "all": outcomes,
        "seen in training": [each for each in outcomes if each[0]],
        "unseen": [each for each in outcomes if not each[0]],
        "already modern": [each for each in outcomes if each[1]],
    }
    names = list(enumerate(("copy", "lookup", "accuracy"), 1))
    return [
        {"words": kind, "count": len(part), **{name: 100 * fmean(each[at] for each in part) for at, name in names}}
        for kind, part in kinds.items()
        if part
    ]


def cross_validate(
    pairs: Sequence[WordPair],
    groups: Sequence[str] = (),
    repeats: int = 10,
    learn: Callable[[Sequence[WordPair]], Normalizer] = train,
) -> list[Row]:
    """Each group on its own: train on 75%, choose the lexical filter on 5%, score 20%; means over the repeats."""
    by_group: dict[str, list[WordPair]] = {}
    for pair, group in zip(pairs, groups or ["all"] * len(pairs), strict=True):
        by_group.setdefault(group, []).append(pair)
    if small := [group for group, part in by_group.items() if len(part) < _PARTS]:
        raise InputError(f"cross-validation needs {_PARTS} pairs in each group, and {small[0]!r} has fewer")
    rows: list[Row] = []
    for group, part in by_group.items():
        trials = [_trial(*split_pairs(part, seed), learn) for seed in range(repeats)]
        scores = {name: [float(trial[name]) for trial in trials] for name in ("copy", "lookup", "accuracy")}
        means = {name: fmean(values) for name, values in scores.items()}
        rows.append({"group": group, "count": len(part), **means, "deviation": pstdev(scores["accuracy"])})
    if len(rows) > 1:
        means = {name: fmean(float(row[name]) for row in rows) for name in list(rows[0])[2:]}
        rows.append({"group": "mean of groups", "count": len(pairs), **means})
    return rows


def split_pairs(pairs: Sequence[WordPair], seed: int) -> tuple[list[WordPair], list[WordPair], list[WordPair]]:
    """Train, dev and test. Short runs of words are dealt out, so that most words keep their neighbours."""
    run = max(min(_LONGEST_RUN, len(pairs) // _PARTS**2), 1)
    parts = [at % _PARTS for at in range(0, -(-len(pairs) // run))]
    random.Random(seed).shuffle(parts)
    training, dev, test = splits = list[WordPair](), list[WordPair](), list[WordPair]()
    for at, pair in enumerate(pairs):
        part = parts[at // run]
        (dev if part < _DEV_PARTS else test if part < _DEV_PARTS + _TEST_PARTS else training).append(pair)
    return splits


def coverage(normalizer: Normalizer, lines: Sequence[str], analyser: Analyser | None = None) -> list[Row]:
    """The percentage of words that are known, before and after: to the analyser if Turkish, else to the model."""
    analyser = analyser or (load_analyser() if normalizer.case.is_turkish else None)
    rows: list[Row] = []
    for name, text in (("old", lines), ("normalised", normalizer.apply(lines))):
        counts = Counter(token for line in text for token in TOKEN.findall(line) if token[0].isalpha())
        if not counts:
            raise InputError("the text holds no words")
        keys = [normalizer.case.key(word) for word in counts]
        known = map(analyser.knows, counts) if analyser else normalizer.candidates.are_known(keys).tolist()
        share = sum(compress(counts.values(), known)) / counts.total()
        rows.append({"text": name, "count": counts.total(), "coverage": 100 * share})
    return rows


def _trial(
    training: Sequence[WordPair],
    dev: Sequence[WordPair],
    test: Sequence[WordPair],
    learn: Callable[[Sequence[WordPair]], Normalizer],
) -> Row:
    normalizer = learn(training)
    strict = max((False, True), key=lambda strict: float(evaluate(normalizer, dev, known_only=strict)[0]["accuracy"]))
    return evaluate(normalizer, test, known_only=strict)[0]
