"""Several systems' translations made into one, by what they agree on and by the language model."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from rapidfuzz.distance import LCSseq

from corpus_forge.errors import InputError
from corpus_forge.rewrite.lattice import Lattice, Measures, Option, TrigramModel, Words, best_paths, words_of
from corpus_forge.rewrite.model_file import reading_model, write_model
from corpus_forge.rewrite.tuning import MOST_SENTENCES, ngrams, tune
from corpus_forge.rewrite.writing import as_text, learn_forms
from corpus_forge.stats.bleu import bleu
from corpus_forge.stats.ngram import END, START
from corpus_forge.text.characters import fold
from corpus_forge.text.tokens import tokenize

KIND = "combine"

_LONGEST_TEXT = 10_000_000
_LETTERS_COMPARED = 5
_OF_WORD = (-0.3, -0.3, -0.4, -0.4, -1)
_OF_WORD_WITH_NO_TEXT = (-1.5, 0, 0, 0, -1)


@dataclass(frozen=True)
class Combiner:
    """The `backbone` system gives the order of words. With no weights, it is passed on as it is."""

    systems: int
    backbone: int
    weights: list[float]
    language_text: list[str] = field(default_factory=list)

    def combine(self, outputs: Sequence[Sequence[str]]) -> list[str]:
        """`outputs` has each system's lines, in the order of tuning."""
        if len(outputs) != self.systems:
            raise InputError(f"the model combines {self.systems} systems, not {len(outputs)}")
        return [self._line(lines) for lines in _side_by_side(outputs)]

    def lattice(self, lines: Sequence[str]) -> Lattice:
        systems = [tuple(tokenize(line)) for line in lines]
        backbone = systems[self.backbone] or max(systems, key=len)
        offers: dict[tuple[int, int], dict[Words, list[float]]] = {}
        for number, words in enumerate(systems):
            for start, end, wording in _stretches(backbone, words):
                offers.setdefault((start, end), {}).setdefault(wording, [0] * len(systems))[number] = end - start
        stretches = [[Option(*span, words, tuple(votes)) for words, votes in offers[span].items()] for span in offers]
        padded = [(START, START, *words, END) for words in systems]
        said = [{gram for order in (1, 2, 3) for gram in ngrams(words, order)} for words in padded]

        def of_trigram(trigram: Words) -> Measures:
            matches = [gram in grams for gram in (trigram[2:], trigram[1:], trigram) for grams in said]
            return 1, *[model.cost(trigram) for model in self._language], trigram[2] in trigram[:2], *matches

        return Lattice(len(backbone), stretches, of_trigram)

    def save(self, path: Path | str) -> None:
        write_model(Path(path), KIND, {"combiner": asdict(self)}, {})

    def _line(self, lines: Sequence[str]) -> str:
        if not self.weights:
            return lines[self.backbone]
        words = list(words_of(best_paths(self.lattice(lines), self.weights)[0]))
        same = (line for line in (lines[self.backbone], *lines) if tokenize(line) == words)
        return next(same, None) or as_text(words, lines[self.backbone], self._forms)

    @cached_property
    def _language(self) -> list[TrigramModel]:
        sentences = [tokenize(line) for line in self.language_text]
        return [TrigramModel(sentences, key) for key in (str, _beginning, _ending)]

    @cached_property
    def _forms(self) -> dict[str, str]:
        return learn_forms(self.language_text)


def consensus(systems: int) -> Combiner:
    """With nothing to tune on, systems have equal votes, and the first breaks ties."""
    return Combiner(systems, 0, _weights([1.01, *[1] * (systems - 1)], _OF_WORD_WITH_NO_TEXT))


def tune_combiner(
    outputs: Sequence[Sequence[str]], references: Sequence[str], language_text: Sequence[str]
) -> Combiner:
    """If no weights beat the best system on these lines, the combiner gives that system."""
    if sum(map(len, language_text)) > _LONGEST_TEXT:
        raise InputError(f"the target text has more than {_LONGEST_TEXT:,} characters; give a part of it")
    lines = _side_by_side(outputs)[:MOST_SENTENCES]
    scores = [bleu(output, references) for output in outputs]
    trust = [2 ** ((score - max(scores)) / 5) for score in scores]
    first = Combiner(
        len(outputs),
        scores.index(max(scores)),
        _weights(trust, _OF_WORD if language_text else _OF_WORD_WITH_NO_TEXT),
        list(language_text),
    )
    wanted = [tokenize(line) for line in references[:MOST_SENTENCES]]
    tuned = replace(first, weights=tune([first.lattice(each) for each in lines], wanted, first.weights))
    return tuned if bleu(tuned.combine(outputs), references) > max(scores) else replace(first, weights=[])


def load_combiner(path: Path | str) -> Combiner:
    with reading_model(Path(path), KIND) as (document, _):
        return Combiner(**document["combiner"])


def _weights(trust: Sequence[float], of_word: Sequence[float]) -> list[float]:
    """For each system's vote; a word, its three costs, and its repeat; and each system's 1-, 2- and 3-grams."""
    shares = [each / sum(trust) for each in trust]
    grams = [scale * share for scale in (2, 1, 0.5) for share in shares]
    return [*shares, *of_word, *grams]


def _beginning(word: str) -> str:
    return fold(word)[:_LETTERS_COMPARED]


def _ending(word: str) -> str:
    """In a language of suffixes, a model of endings knows which cases go together."""
    return word[-3:]


def _side_by_side(outputs: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    if len(outputs) < 2:
        raise InputError("combining takes the outputs of two systems or more")
    if len({len(lines) for lines in outputs}) > 1:
        raise InputError(
            f"the outputs differ in their number of lines: {', '.join(str(len(each)) for each in outputs)}"
        )
    return list(zip(*outputs, strict=True))


def _stretches(backbone: Words, words: Words) -> Iterator[tuple[int, int, Words]]:
    """What a system has for each stretch of the backbone. Words that it adds go with a neighbour."""
    keys = ([*map(_beginning, side)] for side in (backbone, words))
    blocks = LCSseq.editops(*keys).as_matching_blocks()
    cuts = sorted({(0, 0), *((block.a + at, block.b + at) for block in blocks for at in range(block.size + 1))})
    for at, ((start, first), (end, last)) in enumerate(pairwise(cuts)):
        if start < end:
            yield start, end, words[first:last]
            if 1 < end - start == last - first:
                yield from ((start + step, start + step + 1, (word,)) for step, word in enumerate(words[first:last]))
        elif at:
            yield cuts[at - 1][0], end, words[cuts[at - 1][1] : last]
        elif len(cuts) > 2:
            yield start, cuts[2][0], words[: cuts[2][1]]
