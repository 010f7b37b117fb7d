"""Translates by the bank: a whole example if there is one, else fragments recombined, else word by word."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from itertools import chain
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.rewrite.examples import Example, read_examples
from corpus_forge.rewrite.lattice import Lattice, Measures, Option, TrigramModel, Words, best_paths, words_of
from corpus_forge.rewrite.memory.bank import Bank, build_bank
from corpus_forge.rewrite.memory.fragments import MEASURES, Fragments, Phrase
from corpus_forge.rewrite.memory.glossary import learn_glossary
from corpus_forge.rewrite.model_file import reading_model, write_model
from corpus_forge.rewrite.morphemes import Segmenter
from corpus_forge.rewrite.tuning import MOST_SENTENCES, tune
from corpus_forge.rewrite.writing import as_text
from corpus_forge.text.characters import fold
from corpus_forge.text.tokens import tokenize

KIND = "memory"
LONGEST_FRAGMENT = 5

# For the measures of a fragment, then a word, its cost and its stem's cost. Tuned on the valid split of Nutuk.
_WEIGHTS = (-0.4, 2.4, 1.2, 0.6, 1.5, -0.5, -1.6, -1.1, -0.2, 2.8, -0.7, -1.2)


class Memory:
    def __init__(self, bank: Bank, analyser: Analyser, weights: Sequence[float] = _WEIGHTS) -> None:
        self.bank, self.segmenter, self.weights = bank, Segmenter(analyser), list(weights)

    def translate(
        self, lines: Sequence[str], glossary: Mapping[str, str] | None = None, longest: int = LONGEST_FRAGMENT
    ) -> list[str]:
        """A row of `glossary` that differs from the bank's own is obeyed wherever its old word stands."""
        edits = self._edits(glossary) if glossary else {}
        return [self._line(line, edits, longest) for line in lines]

    def tune(self, valid: Sequence[Example]) -> None:
        valid = valid[:MOST_SENTENCES]
        lattices = [self._lattice(tokenize(example.source), {}, LONGEST_FRAGMENT) for example in valid]
        self.weights = tune(lattices, [tokenize(example.target) for example in valid], self.weights)

    def save(self, path: Path | str) -> None:
        bank = {field.name: getattr(self.bank, field.name) for field in fields(Bank)}
        write_model(Path(path), KIND, {**bank, "weights": self.weights}, {})

    def _line(self, line: str, edits: Mapping[Words, Words], longest: int) -> str:
        if not any(map(str.isalpha, line)):
            return line
        words = tokenize(line)
        if not any(self._edited(tuple(map(self._fragments.split, words)), edits)) and (target := self.bank.exact(line)):
            return target
        return as_text(
            words_of(best_paths(self._lattice(words, edits, longest), self.weights)[0]), line, self.bank.forms
        )

    def _lattice(self, words: Sequence[str], edits: Mapping[Words, Words], longest: int) -> Lattice:
        sentence = tuple(map(self._fragments.split, words))
        obeyed = self._edited(sentence, edits)
        taken = {at for stretch in obeyed for at in range(stretch[0].start, stretch[0].end)}
        stretches = []
        for start in range(len(sentence)):
            for end in range(start + 1, min(start + longest, len(sentence)) + 1):
                if end - 1 in taken:
                    break
                if wordings := self._fragments.wordings(sentence[start:end]):
                    stretches.append([Option(start, end, *wording) for wording in wordings.items()])
        return Lattice(len(sentence), stretches + obeyed, self._of_trigram)

    def _of_trigram(self, trigram: Words) -> Measures:
        words, stems = self._language
        return 1, words.cost(trigram), stems.cost(trigram)

    def _edits(self, glossary: Mapping[str, str]) -> dict[Words, Words]:
        """Stems to words. Verbs may be given as infinitives."""
        learned = {gloss.old: gloss.modern for gloss in learn_glossary(self.bank)}
        edits = {}
        for old, modern in glossary.items():
            olds, news = tokenize(old), tokenize(modern)
            if olds and news and learned.get(old) != modern:
                if all(self.segmenter.split(words[-1])[1:] == ("+infinitive",) for words in (olds, news)):
                    olds[-1], news[-1] = olds[-1][:-3], news[-1][:-3]
                edits[tuple(map(fold, self.segmenter.segment(olds)))] = tuple(news)
        return edits

    def _edited(self, sentence: Phrase, edits: Mapping[Words, Words]) -> list[list[Option]]:
        """The longest edit at each place, with the suffixes that its last word has besides."""
        stretches, start = list[list[Option]](), 0
        while edits and start < len(sentence):
            found = (
                (end, words, sentence[end - 1][cut:])
                for end in range(min(start + LONGEST_FRAGMENT, len(sentence)), start, -1)
                for cut in range(len(sentence[end - 1]), 0, -1)
                if (words := edits.get(tuple(map(fold, chain(*sentence[start : end - 1], sentence[end - 1][:cut])))))
            )
            end, words, suffixes = next(found, (start + 1, (), ()))
            if words:
                last, old = self.segmenter.split(words[-1]), sentence[end - 1]
                forms = self._fragments.inflected(last, old[: len(old) - len(suffixes)], old)
                forms = forms or [self.segmenter.word((words[-1], *suffixes))]
                stretches.append([Option(start, end, (*words[:-1], form), (0,) * len(MEASURES)) for form in forms])
            start = end
        return stretches

    @cached_property
    def _fragments(self) -> Fragments:
        return Fragments(self.bank, self.segmenter)

    @cached_property
    def _language(self) -> list[TrigramModel]:
        sentences = [example.target_words for example in self.bank.linked]
        return [TrigramModel(sentences, key) for key in (str, self._fragments.stem)]


def build_memory(examples: Sequence[Example], analyser: Analyser | None = None) -> Memory:
    if not examples:
        raise InputError("a memory needs at least one example")
    analyser = analyser or load_analyser()
    return Memory(build_bank(examples, Segmenter(analyser)), analyser)


def memory_of_corpus(corpus: Path | str, analyser: Analyser | None = None, *, tuned: bool = True) -> Memory:
    """The train split is the bank, and the valid split tunes the weights."""
    memory = build_memory(read_examples(corpus, "train"), analyser)
    if tuned:
        memory.tune(read_examples(corpus, "valid", may_be_empty=True))
    return memory


def load_memory(path: Path | str, analyser: Analyser | None = None) -> Memory:
    bank, weights = _read(Path(path))
    return Memory(bank, analyser or load_analyser(), weights)


def load_bank(path: Path | str) -> Bank:
    return _read(Path(path))[0]


def _read(path: Path) -> tuple[Bank, list[float]]:
    with reading_model(path, KIND) as (document, _):
        examples = [Example(*example) for example in document["examples"]]
        morphemes = {word: tuple(parts) for word, parts in document["morphemes"].items()}
        return Bank(examples, document["links"], morphemes, document["forms"]), document["weights"]
