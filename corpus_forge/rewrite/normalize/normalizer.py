"""A trained normaliser: applies to words or to running text, and is kept in a model file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from corpus_forge.rewrite.model_file import reading_model, write_model
from corpus_forge.rewrite.normalize.automaton import Automaton
from corpus_forge.rewrite.normalize.candidates import Candidates
from corpus_forge.rewrite.normalize.context import Casing, case_choices, word_choices
from corpus_forge.rewrite.normalize.letter_links import LONGEST_WORD
from corpus_forge.rewrite.normalize.ranker import Ranker
from corpus_forge.rewrite.normalize.running_text import MARK, Piece, is_numeral_or_initials, is_word_list, pieces
from corpus_forge.rewrite.normalize.transducer import Transducer
from corpus_forge.rewrite.normalize.word_list import WordList
from corpus_forge.text.sentences import abbreviations

KIND = "normalize"

_WORDS_AT_ONCE = 20_000
_CONTEXT = 2


@dataclass
class Normalizer:
    candidates: Candidates
    case: Casing
    word_ranker: Ranker
    case_ranker: Ranker

    def __contains__(self, old: object) -> bool:
        """Whether training had this old word."""
        return self.case.key(str(old)) in self.candidates.seen

    def apply(self, lines: Sequence[str], *, word_list: bool | None = None, known_only: bool = False) -> list[str]:
        """A line for a line. Lines are a word list, each like an old word of training, if most have no space."""
        word_list = is_word_list(lines) if word_list is None else word_list
        cuts = [self._pieces(line, word_list) for line in lines]
        olds = [line[start:end] for line, cut in zip(lines, cuts, strict=True) for start, end, _ in cut]
        news, written = iter(self.words(olds, known_only=known_only)), []
        for line, cut in zip(lines, cuts, strict=True):
            parts, at = [], 0
            for (start, end, is_copied), new in zip(cut, news, strict=False):
                if not is_copied:
                    parts += [line[at:start], new]
                    at = end
            written.append("".join(parts) + line[at:])
        return written

    def words(self, words: Sequence[str], *, known_only: bool = False) -> list[str]:
        """A word for a word, each in the context of its neighbours. `known_only` makes the lexical filter strict."""
        news: list[str] = []
        for start in range(0, len(words), _WORDS_AT_ONCE):
            first = max(start - _CONTEXT, 0)
            batch = self._batch(words[first : start + _WORDS_AT_ONCE + _CONTEXT], known_only)
            news += batch[start - first :][:_WORDS_AT_ONCE]
        return news

    def save(self, path: Path | str) -> None:
        tables, transducer = self.candidates, self.candidates.transducer
        document = {"seen": tables.seen, "known": tables.known, "language": tables.language, "edits": transducer.edits}
        parts: dict[str, Automaton | Ranker | WordList] = {
            "forward": transducer.forward,
            "backward": transducer.backward,
        }
        parts |= {
            "letters": tables.letters,
            "listed": tables.listed,
            "word": self.word_ranker,
            "case": self.case_ranker,
        }
        arrays = {f"{name}.{field}": array for name, part in parts.items() for field, array in part._asdict().items()}
        write_model(Path(path), KIND, document | self.case._asdict(), arrays)

    def _batch(self, olds: Sequence[str], known_only: bool) -> list[str]:
        keys = {old: self.case.key(old) for old in set(olds)}
        choices, texts = word_choices([keys[old] for old in olds], self.candidates, known_only=known_only)
        news = [texts[line] for line in choices.lines[self.word_ranker.best(choices)].tolist()]
        choices, texts = case_choices(olds, news, self.case, self.candidates.known)
        unseen = (old for old, key in keys.items() if key not in self.candidates.seen)
        copied = {old for old in unseen if not self.candidates.can_rewrite(keys[old]) or is_numeral_or_initials(old)}
        rows = self.case_ranker.best(choices).tolist()
        return [old if old in copied else texts[row] for old, row in zip(olds, rows, strict=True)]

    def _pieces(self, line: str, word_list: bool) -> list[Piece]:
        word = line.strip()
        if word_list and word and len(word) <= LONGEST_WORD and (word.isalpha() or self._is_one_word(word)):
            return [Piece(start := line.index(word), start + len(word), False)]
        return list(pieces(line, self, abbreviations() if self.case.is_turkish else ()))

    def _is_one_word(self, text: str) -> bool:
        return text in self or self._marks_in_words.issuperset(MARK.findall(self.case.key(text)))

    @cached_property
    def _marks_in_words(self) -> set[str]:
        return set(MARK.findall("".join(old for old in self.candidates.seen if any(map(str.isalpha, old)))))


def load_normalizer(path: Path | str) -> Normalizer:
    with reading_model(Path(path), KIND) as (document, arrays):

        def part(name: str, kind: Any) -> Any:
            return kind(*(arrays[f"{name}.{field}"] for field in kind._fields))

        transducer = Transducer(document["edits"], part("forward", Automaton), part("backward", Automaton))
        tables = document["seen"], document["known"], document["language"]
        candidates = Candidates(*tables, part("listed", WordList), transducer, part("letters", Automaton))
        case = Casing(document["is_turkish"], document["capitals"])
        return Normalizer(candidates, case, part("word", Ranker), part("case", Ranker))
