"""The records of a cleanup as tables for a person to read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from corpus_forge.cleanup.clean import Cleaned
from corpus_forge.cleanup.confusions import COLUMNS, Confusion
from corpus_forge.store.atomic import write_atomically
from corpus_forge.text.records import Change, Passage, Reject
from corpus_forge.text.sheets import workbook

_PLACE = {"page": 7, "line": 7}
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_reports(cleaned: Cleaned, changes: Path | None, rejects: Path | None, doubtful: Path | None) -> None:
    if changes:
        write_changes(changes, cleaned.changes)
    if rejects:
        write_rejects(rejects, cleaned.rejects)
    if doubtful:
        write_doubtful(doubtful, cleaned.doubtful)


def write_changes(path: Path, changes: Iterable[Change]) -> None:
    rows = [(change.page, change.line, change.before, change.after, change.reason) for change in changes]
    write_table(path, {**_PLACE, "before": 35, "after": 35, "reason": 35}, rows)


def write_rejects(path: Path, rejects: Iterable[Reject]) -> None:
    rows = [(reject.page, reject.line, reject.text, reject.reason) for reject in rejects]
    write_table(path, {**_PLACE, "text": 80, "reason": 25}, rows)


def write_doubtful(path: Path, doubtful: Sequence[Passage]) -> None:
    """A row a word, the commonest first, with the place of its first use."""
    first = {word.text: word for word in reversed(doubtful)}
    counts = Counter(word.text for word in doubtful)
    rows = [(first[word].page, first[word].line, word, count) for word, count in counts.most_common()]
    write_table(path, {**_PLACE, "word": 35, "count": 7}, rows)


def confusion_lines(confusions: Iterable[Confusion]) -> Iterator[str]:
    return _tab_separated(COLUMNS, (confusion.cells() for confusion in confusions))


def write_table(path: Path, columns: Mapping[str, int], rows: Sequence[Sequence[str | float]]) -> None:
    if path.suffix.lower() == ".xlsx":
        write_atomically(path, workbook(columns, rows))
    else:
        write_atomically(path, "".join(f"{line}\n" for line in _tab_separated(columns, rows)))


def _tab_separated(columns: Iterable[str], rows: Iterable[Sequence[str | float]]) -> Iterator[str]:
    yield "\t".join(columns)
    yield from ("\t".join(_cell(str(cell)) for cell in row) for row in rows)


def _cell(text: str) -> str:
    """One line; a spreadsheet reads it as text, since a space stands before what would begin a formula."""
    text = text.replace("\n", "\\n").replace("\t", " ")
    text = f" {text}" if text.startswith(_FORMULA_STARTS) else text
    return '"' + text.replace('"', '""') + '"' if '"' in text else text
