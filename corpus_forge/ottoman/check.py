"""How many words the Ottomanizer spells as the gold does, and what kinds of error it makes."""

import random
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman.compare import Stretch, compare
from corpus_forge.ottoman.gold import read_gold, regression_file
from corpus_forge.ottoman.ottomanizer import ottomanizer_for
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.text.script import bare_letters

REGRESSION_LABEL = "regression set: model-labelled by this project, not an accuracy estimate"

_RESAMPLES = 1000
_WITHOUT_HAMZA = str.maketrans("آأإةؤئ", "اااهوی", "ء")


def check(
    gold: Path | str | None = None,
    settings: OttomanSettings = OttomanSettings(),
    lexicons: Sequence[Path | str] = (),
    suffixes: Sequence[Path | str] = (),
    ids: Collection[str] = (),
) -> dict[str, Any]:
    """With no `gold`, the bundled regression set. `ids` picks sentences from it. The interval is 95%, by sentence."""
    sentences = read_gold(Path(gold) if gold else regression_file())
    if absent := set(ids) - {sentence.id for sentence in sentences}:
        raise InputError(f"{gold}: has no sentence {min(absent)}")
    sentences = [sentence for sentence in sentences if not ids or sentence.id in ids]
    ottomanizer = ottomanizer_for(load_analyser(lexicons, suffixes), settings)
    scores, errors, with_unknown = [], [], 0
    by_source: dict[str, list[bool]] = {}
    for sentence in sentences:
        words = ottomanizer.words(sentence.latin)
        is_known = all(word.source == "lexicon" for word in words)
        with_unknown += not is_known
        stretches = compare(sentence.words, words if is_known or settings.unknown != "drop" else [])
        scores.append(
            (sum(len(gold) for gold, _, right in stretches if right), sum(len(gold) for gold, _, _ in stretches))
        )
        errors += [_error(sentence.id, stretch) for stretch in stretches if stretch.gold and not stretch.right]
        for stretch in stretches:
            for word in stretch.ours:
                by_source.setdefault(word.source, []).append(stretch.right)
    spelled = sum(map(len, by_source.values()))
    kinds: Counter[str] = Counter()
    for error in errors:
        kinds[error["kind"]] += error["words"]
    return {
        "set": Path(gold).name if gold else REGRESSION_LABEL,
        "sentences": len(sentences),
        "words": sum(total for _, total in scores),
        "accuracy": _accuracy(scores),
        "interval": _interval(scores),
        "coverage": round(len(by_source.get("lexicon", ())) / max(spelled, 1), 4),
        "sentences_with_unknown_words": round(with_unknown / len(sentences), 4),
        "by_source": {
            source: {"words": len(marks), "accuracy": round(sum(marks) / len(marks), 4)}
            for source, marks in by_source.items()
        },
        "errors_by_kind": dict(kinds.most_common()),
        "errors": errors,
    }


def _accuracy(scores: Sequence[tuple[int, int]]) -> float:
    right, total = map(sum, zip(*scores, strict=True))
    return round(right / max(total, 1), 4)


def _interval(scores: Sequence[tuple[int, int]]) -> list[float]:
    generator = random.Random(0)
    accuracies = sorted(_accuracy(generator.choices(scores, k=len(scores))) for _ in range(_RESAMPLES))
    return [accuracies[_RESAMPLES // 40], accuracies[-_RESAMPLES // 40]]


def _error(sentence: str, stretch: Stretch) -> dict[str, Any]:
    return {
        "sentence": sentence,
        "latin": " ".join(dict.fromkeys(word.latin for word in stretch.ours)),
        "ours": " ".join(word.ottoman for word in stretch.ours),
        "gold": " ".join(stretch.gold),
        "words": len(stretch.gold),
        "kind": _kind(stretch),
    }


def _kind(stretch: Stretch) -> str:
    sources = {word.source for word in stretch.ours}
    if sources != {"lexicon"}:
        return "word left out" if not sources else "unknown word" if "unknown" in sources else "wrong guess"
    ours, gold = (
        bare_letters("".join(words)).translate(_WITHOUT_HAMZA)
        for words in ([word.ottoman for word in stretch.ours], stretch.gold)
    )
    if ours == gold:
        return "hamza or madda"
    if ours.removesuffix("ی") == gold.removesuffix("ی"):
        return "izafet or final ye"
    return "vowel letters" if re.sub("[اویه]", "", ours) == re.sub("[اویه]", "", gold) else "consonants"
