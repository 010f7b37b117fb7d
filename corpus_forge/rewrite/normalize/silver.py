"""Silver pairs: modern words spelled the old way, by rules run backwards."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.rewrite.normalize.letter_links import LONGEST_WORD, link_letters
from corpus_forge.rewrite.normalize.pairs import WordPair
from corpus_forge.rewrite.normalize.transducer import learn_transducer
from corpus_forge.stats.ngram import END, START
from corpus_forge.text.tables import read_table


def read_rules(path: Path | str) -> list[WordPair]:
    """Old letters and the modern ones that they became."""
    rules = []
    for line, row in read_table(Path(path), ["old", "modern"], header=False):
        if not row["modern"]:
            raise InputError(f"{path}, line {line}: a rule needs modern letters, or ^ or $ for an end of the word")
        rules.append((row["old"], row["modern"]))
    if not rules:
        raise InputError(f"{path}: holds no rules")
    return rules


def by_written_rules(words: Iterable[str], rules: Sequence[WordPair]) -> list[WordPair]:
    """From left to right, the longest rule first. `^` and `$` are the ends of the word."""
    olds = {modern.replace("^", START).replace("$", END): old.strip("^$") for old, modern in reversed(rules)}
    rule = re.compile("|".join(map(re.escape, sorted(olds, key=len, reverse=True))))
    pairs = ((rule.sub(lambda match: olds[match[0]], START + word + END).strip(START + END), word) for word in words)
    return [pair for pair in pairs if pair[0]]


def by_learned_rules(words: Iterable[str], pairs: Iterable[WordPair]) -> list[WordPair]:
    """The rules are a transducer trained on the pairs turned round."""
    links = link_letters(list(dict.fromkeys((modern, old) for old, modern in pairs)))
    transducer = learn_transducer((modern, pieces) for (modern, _), pieces in links.items())
    short = [word for word in words if len(word) <= LONGEST_WORD]
    likeliest_last = reversed(transducer.spellings(short).rows)
    return [(old, short[owner]) for owner, old in dict(likeliest_last).items()]
