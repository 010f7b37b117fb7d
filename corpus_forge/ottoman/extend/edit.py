"""Adding rows to a user's own lexicon, with an account of what each one changes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.morphology.lexicon import (
    COLUMNS,
    USER_FREQUENCY,
    Stem,
    load_stems,
    parse_stem,
    read_rows,
    replaced_by,
    same_word,
)
from corpus_forge.ottoman.extend.lint import stem_fault
from corpus_forge.store.atomic import write_atomically
from corpus_forge.text.files import read_lines, shipped

Action = Literal["new", "respells", "replaces", "same", "refused"]


class Outcome(NamedTuple):
    """`respells` lays a row over a shipped one; `replaces` overwrites a row of the user's own."""

    action: Action
    place: str
    detail: str


def add_stem(
    latin: str, ottoman: str, to: Path | str, word_class: str = "", flags: str = "", *, replace: bool = False
) -> Outcome:
    cells = dict(zip(COLUMNS, (latin, ottoman, word_class, flags, ""), strict=True))
    (outcome,) = merge_rows([("", cells)], Path(to), replace=replace)
    if outcome.action == "refused":
        raise InputError(outcome.detail)
    return outcome


def import_stems(table: Path | str, to: Path | str, *, replace: bool = False, dry_run: bool = False) -> list[Outcome]:
    """The good rows of a TSV, CSV or workbook are taken; each bad one is refused by itself."""
    rows = [(f"{table}, line {line}", cells) for line, cells in read_rows(Path(table))]
    return merge_rows(rows, Path(to), replace=replace, dry_run=dry_run)


def merge_rows(
    rows: Iterable[tuple[str, dict[str, str]]], to: Path, *, replace: bool = False, dry_run: bool = False
) -> list[Outcome]:
    own = _OwnLexicon(to)
    shipped_readings: dict[object, list[Stem]] = {}
    for stem in load_stems():
        shipped_readings.setdefault(same_word(stem), []).append(stem)
    outcomes = []
    for place, cells in rows:
        try:
            stem = parse_stem(cells)
            action, detail = own.take(stem, shipped_readings.get(same_word(stem), []), replace)
        except ValueError as error:
            action, detail = "refused", str(error)
        outcomes.append(Outcome(action, place, detail))
    if not dry_run and any(outcome.action not in ("same", "refused") for outcome in outcomes):
        write_atomically(to.resolve(), "".join(f"{line}\n" for line in own.lines))
    return outcomes


class _OwnLexicon:
    """Comments and further columns stay as the user wrote them."""

    def __init__(self, path: Path) -> None:
        if path.resolve().is_relative_to(shipped("lexicons").resolve()):
            raise InputError(f"{path}: lies in the installed package; give --to a file of your own")
        if path.suffix.lower() not in (".tsv", ".txt", ""):
            raise InputError(f"{path}: the lexicon is written with tabs; give --to a name that ends in .tsv")
        self.lines = read_lines(path) if path.exists() else []
        self._rows: dict[object, list[tuple[int, Stem]]] = {}
        self._taken: set[int] = set()
        if not "".join(self.lines).strip():
            self.lines = ["\t".join(COLUMNS)]
        self._widen_header(path)
        for line, cells in read_rows(path) if len(self.lines) > 1 else []:
            try:
                stem = parse_stem(cells)
            except ValueError as error:
                raise InputError(f"{path}, line {line}: {error}") from error
            self._rows.setdefault(same_word(stem), []).append((line - 1, stem))

    def _widen_header(self, path: Path) -> None:
        for at, line in enumerate(self.lines):
            names = tuple(line.lower().split())
            if not names or line.startswith("# "):
                continue
            if "\t" not in line or ("latin" in names and names[: len(COLUMNS)] != COLUMNS[: len(names)]):
                raise InputError(
                    f"{path}: its columns are not {', '.join(COLUMNS)}, with tabs; import it into a new file"
                )
            if "latin" in names and len(names) < len(COLUMNS):
                self.lines[at] = "\t".join(COLUMNS)
            return

    def take(self, new: Stem, shipped_readings: Sequence[Stem], replace: bool) -> tuple[Action, str]:
        """Raises ValueError if it would overwrite a row without leave."""
        row = f"{new.latin} {new.ottoman}"
        doubt = f" (check it: {fault})" if (fault := stem_fault(new)) else ""
        rows = self._rows.setdefault(same_word(new), [])
        if old := replaced_by(new, [stem for _, stem in rows]):
            if old == new:
                return "same", row
            at = next(at for at, stem in rows if stem == old)
            if at in self._taken:
                raise ValueError(f"{new.latin} is also given as {old.ottoman}; flag the less usual reading rare")
            if not replace:
                raise ValueError(f"{new.latin} is already {old.ottoman} in your lexicon; --replace overwrites it")
            rows.remove((at, old))
            self.lines[at] = "\t".join([*_cells(new), *self.lines[at].split("\t")[len(COLUMNS) :]])
            action: Action = "replaces"
            detail = f"{row}, was {old.ottoman}"
        else:
            old = replaced_by(new, shipped_readings)
            if old and old.ottoman == new.ottoman and not new.flags and len(shipped_readings) == 1:
                return "same", row
            at = len(self.lines)
            self.lines.append("\t".join(_cells(new)).rstrip("\t"))
            action, detail = ("respells", f"{row}, shipped as {old.ottoman}") if old else ("new", row)
        rows.append((at, new))
        self._taken.add(at)
        return action, detail + doubt


def _cells(stem: Stem) -> list[str]:
    frequency = "" if stem.frequency == USER_FREQUENCY else f"{stem.frequency:g}"
    return [stem.latin, stem.ottoman, stem.word_class, " ".join(stem.flags), frequency]
