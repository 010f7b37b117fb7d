"""Generates text with the statistics of scanned parliament minutes, to time `mono` on.

    python -m benchmarks.mono_corpus FILE TOKENS

Words are drawn independently from a Zipfian vocabulary, so sentences hardly repeat and a rare word never comes in
bursts, which is the worst case for a cache. The head is wordfreq's Turkish list at its real frequencies. The tail has
2.5 million inflected forms, invented names and misreadings. Lines are wrapped and hyphenated, and pages numbered.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from wordfreq import get_frequency_dict

from corpus_forge.cleanup.confusions import load_confusions
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.morphology.stem_forms import forms_of
from corpus_forge.text.casing import capitalize

VOCABULARY = 2_600_000
TAIL_EXPONENT, TAIL_SHARE = 1.6, 0.095
# Of the tail; the rest are inflected forms.
MISREAD, NAMES = 0.4, 0.1
LETTERS = "abcçdefgğhıijklmnoöprsştuüvyz"
WIDTH, LINES_ON_PAGE = 72, 60
TOKENS_AT_ONCE = 200_000


class Vocabulary:
    def __init__(self) -> None:
        analyser = load_analyser()
        listed = {word: share for word, share in get_frequency_dict("tr").items() if set(word) <= {*LETTERS, "'"}}
        listed = {word: share for word, share in listed.items() if len(word) > 1 or word == "o"}
        self.head, self.stems, self.endings = [], [], defaultdict(list)
        for word in listed:
            readings = analyser.analyses(word)
            is_name = "'" in word or (bool(readings) and not analyser.knows(word))
            self.head.append(capitalize(word) if is_name else word)
            if readings and not is_name and readings[0].suffixes and not readings[0].head:
                form = readings[0].form
                self.stems.append((form.letters, kind := (form.states, form.ending, form.needs)))
                self.endings[kind].append(word[len(form.letters) :])
        # The listed words' stems alone run out of new forms at about 20 million tokens.
        forms = (
            form for stem in analyser.stems if stem.word_class not in ("name", "phrase") for form in forms_of(stem)
        )
        kinds = ((form.letters, (form.states, form.ending, form.needs)) for form in forms)
        self.stems += [(letters, kind) for letters, kind in kinds if kind in self.endings]
        self.endings = {kind: sorted(set(endings)) for kind, endings in self.endings.items()}
        head = np.array(list(listed.values()))
        tail = np.arange(len(head), VOCABULARY) ** -TAIL_EXPONENT
        self.bounds = np.cumsum([*(head / head.sum() * (1 - TAIL_SHARE)), *(tail / tail.sum() * TAIL_SHARE)])
        self.slips = defaultdict(list)
        for row in load_confusions():
            self.slips[row.meant] += [row.seen] * min(max(3000 // row.one_in, 1), 20)
        self.words = self.head + [""] * len(tail)
        self._taken, self._chance = set(self.head), random.Random(1)

    def draw(self, count: int, chance: np.random.Generator) -> list[str]:
        ranks = np.minimum(np.searchsorted(self.bounds, chance.random(count)), VOCABULARY - 1).tolist()
        return [self.words[rank] or self._invent(rank) for rank in ranks]

    def _invent(self, rank: int) -> str:
        kind = self._chance.random()
        make = self._misread if kind < MISREAD else self._name if kind < MISREAD + NAMES else self._inflected
        while (word := make()) in self._taken:
            pass
        self._taken.add(word)
        self.words[rank] = word
        return word

    def _inflected(self) -> str:
        stem, kind = self._chance.choice(self.stems)
        return stem + self._chance.choice(self.endings[kind])

    def _name(self) -> str:
        first, second = (self._chance.choice(self.stems)[0] for _ in range(2))
        return capitalize(first[:4] + second[-4:]) + self._chance.choice(["", "", "", "oğlu", "'ın", "'da", "'e"])

    def _misread(self) -> str:
        """Common words most often; by a confusion of the shipped table or, one time in four, by any letter."""
        chance = self._chance
        word = self.head[int(len(self.head) * chance.random() ** 3)]
        for _ in range(chance.choice([1, 1, 1, 2])):
            at = chance.randrange(len(word))
            slips = self.slips.get(word[at]) if chance.random() < 0.75 else None
            word = word[:at] + (chance.choice(slips or LETTERS) or word[at] * (len(word) < 3)) + word[at + 1 :]
        return word


def paragraphs(tokens: int, vocabulary: Vocabulary) -> Iterator[str]:
    """Sentences of 10.4 tokens on average, as in the thesis's corpus."""
    numbers, chance = np.random.default_rng(2), random.Random(3)
    while tokens > 0:
        words, at = vocabulary.draw(TOKENS_AT_ONCE, numbers), 0
        for place in numbers.integers(len(words), size=len(words) // 40).tolist():
            words[place] = capitalize(words[place])
        for place in numbers.integers(len(words), size=len(words) // 80).tolist():
            words[place] = str(int(10 ** (4 * chance.random())))
        while at < len(words) - 500 and tokens > 0:
            sentences = []
            for _ in range(chance.randint(1, 7)):
                length = 4 + min(int(chance.expovariate(1 / 5.3)), 60)
                *body, last = words[at : (at := at + length)]
                body = [f"{word}," if chance.random() < 0.08 else word for word in body]
                sentences.append(f"{capitalize(' '.join(body))} {last}{chance.choice('..........?!')}")
                tokens -= length + 1 + sentences[-1].count(",")
            yield " ".join(sentences)


def wrapped(paragraph: str) -> Iterator[str]:
    """About one line in three ends in a broken word."""
    while len(paragraph) > WIDTH:
        space, end = paragraph.rfind(" ", 0, WIDTH), paragraph[WIDTH - 3 : WIDTH + 3]
        if end.isalpha() and end.islower():
            line, paragraph = paragraph[:WIDTH] + "\xad", paragraph[WIDTH:]
        else:
            line, paragraph = paragraph[:space], paragraph[space + 1 :]
        yield line
    yield paragraph


def generate(path: Path, tokens: int) -> None:
    lines = (line for paragraph in paragraphs(tokens, Vocabulary()) for line in wrapped(paragraph))
    with path.open("w", encoding="utf-8") as file:
        for number, line in enumerate(lines, 1):
            file.write(f"{line}\n")
            if number % LINES_ON_PAGE == 0:
                file.write(f"\n— {number // LINES_ON_PAGE % 900 + 1} —\n\f")


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(float(sys.argv[2])))
