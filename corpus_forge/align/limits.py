"""How much text is aligned at once. Both editions are held in memory, at about fifty times the size of one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.text.records import Passage

LARGEST_EDITION = 40_000_000
MOST_SENTENCES_IN_AN_EDITION = 500_000

_ADVICE = "align it volume by volume"


def check_files(edition: Path, text_files: Iterable[Path]) -> None:
    """Refuses an edition by the size of its files, before any is read."""
    if sum(file.stat().st_size for file in text_files) > LARGEST_EDITION:
        raise InputError(f"{edition}: larger than {LARGEST_EDITION // 10**6} MB; {_ADVICE}")


def check_sentences(name: str, sentences: Sequence[Passage]) -> None:
    """For text whose size shows only once it is read, as a scan's or a pipe's does."""
    if len(sentences) > MOST_SENTENCES_IN_AN_EDITION:
        raise InputError(f"{name}: more than {MOST_SENTENCES_IN_AN_EDITION:,} sentences; {_ADVICE}")
    if sum(len(sentence.text) for sentence in sentences) > LARGEST_EDITION:
        raise InputError(f"{name}: more than {LARGEST_EDITION:,} characters; {_ADVICE}")
