"""The one analyser: word -> stem + suffixes."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from corpus_forge.morphology.chains import ChainReader, Morph, Position
from corpus_forge.morphology.lexicon import Stem, load_stems, shipped_files
from corpus_forge.morphology.marks import marks_cost
from corpus_forge.morphology.sounds import VOWELS, satisfies
from corpus_forge.morphology.stem_forms import StemForm, forms_of, lookup_key
from corpus_forge.morphology.suffix_table import Suffix, load_suffixes
from corpus_forge.store.memo import Memo
from corpus_forge.text.casing import lower
from corpus_forge.text.characters import normalize
from corpus_forge.text.files import as_paths, shipped

LONGEST_WORD = 60

_REMEMBERED_WORDS = 40_000
_SHELF_LETTERS = 5
_PLAIN = re.compile("[a-zçğıöşü]+")

_COST = attrgetter("cost")

_COMPOUND_COST = 0.5


class Analysis(NamedTuple):
    """`cost` is about -log10 of the word's probability. `head` is a prefix, or a word written with the next."""

    cost: float
    form: StemForm
    suffixes: tuple[Morph, ...]
    head: StemForm | None = None

    @property
    def stem(self) -> Stem:
        return self.form.stem

    def __str__(self) -> str:
        stems = [f"{form.stem.latin} ({form.stem.word_class})" for form in (self.head, self.form) if form]
        return " + ".join([*stems, *(f"{morph.letters} ({morph.suffix.name})" for morph in self.suffixes)])


class _Entry(NamedTuple):
    """A stem form with what the inner loop asks of it. `leads_to` are the first letters of words that it may head."""

    form: StemForm
    length: int
    suffixes: Position
    leads_to: tuple[str, ...]


class Analyser:
    def __init__(
        self, stems: Sequence[Stem], suffixes: Sequence[Suffix], files: tuple[Sequence[Path], Sequence[Path]] = ((), ())
    ) -> None:
        self.stems = stems
        self.chains = ChainReader(suffixes)
        self.files = files
        self._remembered = Memo(self._analyses, _REMEMBERED_WORDS)
        self.analyses = self._remembered.__getitem__
        # By a form's letters. The beginnings of long forms are keys too, so that a search knows when to stop.
        self._entries: dict[str, tuple[_Entry, ...]] = {}
        self._short_entries = Memo(self._unshelved, _REMEMBERED_WORDS)
        # A stem's forms are worked out when a word first begins like it, so that one sentence starts quickly.
        self._waiting: dict[str, list[Stem]] = {}
        words = [stem for stem in stems if stem.word_class != "phrase"]
        for stem, key in zip(
            words, _devoiced(lookup_key("\n".join([stem.latin for stem in words]))).split("\n"), strict=True
        ):
            # Its last two letters may change before a suffix.
            self._waiting.setdefault(key[:-2][:_SHELF_LETTERS] or key[0], []).append(stem)
        self._auxiliaries = tuple({lookup_key(stem.latin)[0] for stem in stems if "auxiliary" in stem.flags})

    def __reduce__(self) -> tuple[Any, ...]:
        return load_analyser, self.files

    @cached_property
    def digest(self) -> str:
        """Changes with any row of the lexicons or suffix tables, and with the analyser's code."""
        from corpus_forge.store.hashes import hash_code, hash_file, hash_value

        tables = sorted(shipped("suffix_tables").glob("*.tsv"))
        paths = [*shipped_files(), *tables, *self.files[0], *self.files[1]]
        return hash_value([hash_file(path) for path in paths], hash_code("morphology", "text"))

    def knows(self, word: str) -> bool:
        """Whether it is a word. A name in lower case is not."""
        return any(word[0].isupper() or analysis.stem.word_class != "name" for analysis in self.analyses(word))

    def forms(self, key: str) -> list[StemForm]:
        """The stem forms that a looked-up word begins with."""
        return [entry.form for entry in self._entries_in(key)]

    def analyses_of_guess(self, text: str) -> tuple[Analysis, ...]:
        """As `analyses`. Most guesses are no words and never come again, so only words are remembered."""
        if text in self._remembered:
            return self._remembered[text]
        if found := self._analyses(text):
            self._remembered.put(text, found)
        return found

    def _analyses(self, word: str) -> tuple[Analysis, ...]:
        """Every reading of a word, the likeliest first."""
        if len(word) > LONGEST_WORD:
            return ()
        written = key = word
        if "iyy" in word or not _PLAIN.fullmatch(word):
            key = lookup_key(written := lower(normalize(word)))
        found = self._readings(key, None)
        if not found:
            return ()
        for at, analysis in enumerate(found):
            form, suffixes = (analysis.head, ()) if analysis.head else (analysis.form, analysis.suffixes)
            if cost := marks_cost(form, suffixes, written, word[0].isupper()):
                found[at] = Analysis(analysis.cost + cost, *analysis[1:])
        return tuple(sorted(found, key=_COST))

    def _readings(self, key: str, head: StemForm | None) -> list[Analysis]:
        found = []
        for form, length, suffixes, leads_to in self._entries_in(key):
            rest = key[length:]
            if (
                suffixes.may_end_in(rest)
                and satisfies(form.needs, rest)
                and (head is None or _may_follow(head, form.stem))
                and (chain := self.chains.best(form.states, form.ending, rest))
            ):
                head_cost = head.cost + _COMPOUND_COST if head else 0.0
                found.append(Analysis(head_cost + form.cost + chain.cost, form, chain.morphs, head))
            if leads_to and not head and len(rest) > 2 and rest.startswith(leads_to) and satisfies(form.needs, rest):
                found += self._readings(rest, form)
        return found

    def _entries_in(self, key: str) -> tuple[_Entry, ...]:
        found = self._short_entries[key[:_SHELF_LETTERS]]
        for end in range(_SHELF_LETTERS + 1, len(key) + 1):
            if (longer := self._entries.get(key[:end])) is None:
                break
            found += longer
        return found

    def _unshelved(self, letters: str) -> tuple[_Entry, ...]:
        """Works out the forms that a word with these first letters may have; returns those that end within them."""
        if not letters:
            return ()
        shorter, entries = self._short_entries[letters[:-1]], self._entries
        for stem in self._waiting.pop(_devoiced(letters), ()):
            for form in forms_of(stem):
                for end in range(_SHELF_LETTERS + 1, len(form.letters)):
                    entries.setdefault(form.letters[:end], ())
                suffixes = self.chains.position(form.states, form.ending)
                entry = _Entry(form, len(form.letters), suffixes, self._leads_to(form))
                entries[form.letters] = (*entries.get(form.letters, ()), entry)
        return shorter + entries.get(letters, ())

    def _leads_to(self, form: StemForm) -> tuple[str, ...]:
        if form.stem.word_class in ("prefix", "numeral"):
            return ("",)
        return self._auxiliaries if form.stem.is_loan and form.ending.last == form.letters[-1] else ()


def _may_follow(head: StemForm, stem: Stem) -> bool:
    if head.stem.word_class == "prefix":
        return stem.is_loan and len(stem.latin) > 2
    if head.stem.word_class == "numeral":  # yirmiüç
        return stem.word_class == "numeral"
    # Only etmek and olmak are written together with a noun that ends in a vowel.
    return "auxiliary" in stem.flags and (head.letters[-1] not in VOWELS or stem.latin[0] in VOWELS)


def _devoiced(key: str) -> str:
    return key.replace("b", "p").replace("c", "ç").replace("d", "t").replace("ğ", "k")


def load_analyser(lexicons: Sequence[Path | str] = (), suffixes: Sequence[Path | str] = ()) -> Analyser:
    """The shipped tables with a user's laid over them. It is built again only when one of the user's files changes."""
    files = tuple(map(Path.absolute, as_paths(lexicons))), tuple(map(Path.absolute, as_paths(suffixes)))
    return _load(files, tuple(path.read_bytes() for paths in files for path in paths))


@lru_cache(2)
def _load(files: tuple[tuple[Path, ...], tuple[Path, ...]], contents: tuple[bytes, ...]) -> Analyser:
    return Analyser(load_stems(files[0]), load_suffixes(files[1]), files)
