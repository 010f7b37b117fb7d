"""Remakes the two learned tables of `latinize` from a built corpus: python -m tools.train_latinizer CORPUS_DIR

Only the train split is read, so that valid and test can score the result.
"""

import re
import sys
from collections import Counter, defaultdict
from difflib import SequenceMatcher

from corpus_forge.corpus.tables import read_output
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.ottoman.latin import context
from corpus_forge.ottoman.latin.units import LineReader, neighbours
from corpus_forge.ottoman.latin.written import cased, pair_key, stem_key, usual_file, with_marks, word_key, written
from corpus_forge.text.casing import lower
from corpus_forge.text.characters import normalize
from corpus_forge.text.script import plain_kaf
from corpus_forge.text.tokens import LETTER
from tools.log_linear import Choice, fit, write_weights

WORD = re.compile(rf"{LETTER}+(?:(?:'?-|'){LETTER}+)*")
IZAFET = re.compile(r"'?-y?[ıiuü]$")


def same_sound(word):
    return re.sub(r"(.)\1", r"\1", lookup_key(word).translate(str.maketrans("bcdğıü", "pçtkiu")))


def is_reading_of(reading, word):
    base = IZAFET.sub("", lower(word))
    if reading.izafet:
        return base != lower(word) and same_sound(base) in (
            same_sound(reading.letters),
            same_sound(IZAFET.sub("", written(reading, {}))),
        )
    return base == lower(word) and same_sound(word) == same_sound(reading.letters)


def examples(reader, pairs):
    """Each Ottoman word with the word that it was made from. Every other line has the plain kaf of print."""
    for number, (old, ottoman) in enumerate(pairs):
        units, _ = reader.units(plain_kaf(ottoman) if number % 2 else ottoman)
        words = WORD.findall(normalize(old))
        ours = [same_sound(unit.readings[0].letters) for unit in units]
        matcher = SequenceMatcher(None, ours, [same_sound(IZAFET.sub("", word)) for word in words], autojunk=False)
        for _, first, last, start, end in matcher.get_opcodes():
            if last - first == end - start:
                yield from ((units, at, words[start + at - first], start + at == first) for at in range(first, last))
            elif last - first == 1 and units[first].readings[0].analysis.form.ottoman.count(" ") == end - start - 1:
                yield units, first, " ".join(words[start:end]), start == 0  # mevzu-i bahis for mevzubahis


def usual_forms(uses):
    """First the stems, then the whole words, that the text mostly writes otherwise than we would."""
    stems, words, readings = defaultdict(Counter), defaultdict(Counter), {}
    for reading, word in uses:
        readings[stem_key(reading)] = readings[word_key(reading)] = reading
        words[word_key(reading)][word] += 1
        letters = reading.analysis.form.letters
        for end in range(len(letters), len(word) + 1):
            if lookup_key(word[:end]) == letters:
                stems[stem_key(reading)][lower(word[:end])] += 1
                break
    usual = {}
    for key, counts in stems.items():
        form, ours = counts.most_common(1)[0][0], with_marks(readings[key].analysis.form)
        if counts[form] > counts[lower(ours)]:
            usual[key] = form if ours.islower() else ours[0] + form[1:]
    for key, counts in words.items():
        form, count = counts.most_common(1)[0]
        if count > counts[written(readings[key], usual)]:
            usual[key] = form
    return usual


def usual_cases(pairs, usual):
    """Whether a stem ends a name after another stem, where that is not what the word alone would get."""
    gains = defaultdict(Counter)
    for before, reading, word in pairs:
        ours = written(reading, usual)
        for kind in ("name", "common"):
            gains[pair_key(before, reading)][kind] += (cased(ours, reading, kind == "name") == word) - (ours == word)
    return {key: kind for key, counts in gains.items() for kind, gain in counts.most_common(1) if gain > 0}


def main(corpus):
    train = read_output(corpus).filter(split="train").select("old", "ottoman").rows()
    choices, uses, pairs = [], [], []
    for units, at, word, opens in examples(LineReader(load_analyser()), train):
        readings, around = units[at].readings, neighbours(units, at)
        right = [is_reading_of(reading, word) for reading in readings]
        if not any(right) and " " not in word:
            continue
        reading = readings[right.index(True) if any(right) else 0]
        is_plain = (opens or word.isupper()) and reading.analysis.stem.word_class != "name"
        uses.append((reading, lower(word) if is_plain else word))
        if around[0] and not is_plain:
            pairs.append((around[0], reading, word))
        if any(right) and not all(right):
            features = [context.features(reading, around) for reading in readings]
            choices.append(Choice(features, [-context.COST_WEIGHT * reading.cost for reading in readings], right))
    note = "Made by tools/train_latinizer.py from the train split of the old Nutuk."
    write_weights(context.weights_file(), fit(choices, penalty=0.4, smallest=0.15), note)
    usual = usual_forms(uses)
    rows = "".join(f"{key}\t{form}\n" for key, form in sorted((usual | usual_cases(pairs, usual)).items()))
    usual_file().write_text(f"# {note}\nreading\twritten\n{rows}", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
