"""Faults in lexicons and suffix tables, each with its file and line."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus_forge.morphology import lexicon, suffix_table
from corpus_forge.morphology.lexicon import Stem, parse_stem, same_word
from corpus_forge.morphology.sounds import VOWELS
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.ottoman.letters import align_letters
from corpus_forge.text.files import as_paths
from corpus_forge.text.script import bare_letters


def lint(lexicons: Sequence[Path | str] = (), suffixes: Sequence[Path | str] = ()) -> list[str]:
    """With no files, the shipped ones."""
    if not lexicons and not suffixes:
        lexicons, suffixes = lexicon.shipped_files(), [suffix_table.shipped_file()]
    return [*_in_lexicons(as_paths(lexicons)), *_in_suffix_tables(as_paths(suffixes))]


def stem_fault(stem: Stem) -> str | None:
    key = lookup_key(stem.latin).replace(" ", "")
    if "irregular" not in stem.flags and align_letters(key, stem.ottoman) is None:
        return f"{stem.ottoman} cannot be read as {stem.latin}; if it is right, flag it irregular"
    if {"soft", "hard"} <= set(stem.flags):
        return f"{stem.latin} cannot be both soft and hard"
    if "soft" in stem.flags and key[-1] not in "pçtk":
        return f"{stem.latin} is flagged soft, but does not end in p, ç, t or k"
    if "drop" in stem.flags and (len(key) < 4 or key[-2] not in VOWELS):
        return f"{stem.latin} is flagged drop, but has no vowel to drop"
    return None


def _in_lexicons(paths: Sequence[Path]) -> Iterator[str]:
    seen: dict[object, str] = {}
    for path in paths:
        for line, cells in lexicon.read_rows(path):
            here = f"{path}, line {line}"
            try:
                stem = parse_stem(cells)
            except ValueError as error:
                yield f"{here}: {error}"
                continue
            if fault := stem_fault(stem):
                yield f"{here}: {fault}"
            first = seen.setdefault((same_word(stem), bare_letters(stem.ottoman), stem.word_class, stem.flags), here)
            if first != here:
                yield f"{here}: {stem.latin} repeats {first}"


def _in_suffix_tables(paths: Sequence[Path]) -> Iterator[str]:
    seen: dict[object, str] = {}
    for path in paths:
        for line, cells in suffix_table.read_rows(path):
            here = f"{path}, line {line}"
            try:
                suffix = suffix_table.parse_suffix(cells)
            except ValueError as error:
                yield f"{here}: {error}"
                continue
            if "end" in suffix.follows:
                yield f"{here}: -{suffix.latin} follows end, after which nothing can stand"
            first = seen.setdefault((suffix.name, suffix.latin, suffix.follows, suffix.gives, suffix.after), here)
            if first != here:
                yield f"{here}: -{suffix.latin} repeats {first}"
