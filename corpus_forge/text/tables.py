"""Reading tables (TSV, CSV, Excel) as people save them."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.text.files import read_text

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_SEPARATORS = "\t;,|"
_MOST_TITLE_ROWS = 30


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = (), *, header: bool = True) -> list[Row]:
    """The named columns of each row, trimmed. Empty rows, `# comments` and rows above the header are skipped.

    The header is the first row that names every required column, in any order and letter case; in a workbook, on any
    sheet. With `header=False` a table may go without one, and its columns are then taken in the order given.
    """
    columns = [*required, *optional]
    readings = _sheets(path) if path.suffix.lower() in WORKBOOKS else _delimited(read_text(path), path)
    for rows in readings:
        for at, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
            names = [_column_name(cell) for cell in cells]
            if set(required) <= set(names):
                if twice := [name for name in columns if names.count(name) > 1]:
                    raise InputError(f"{path}, line {rows[at][0]}: the column {twice[0]} stands twice")
                body = [row for row in rows[at + 1 :] if row[1] != cells]
                return _named(body, {name: names.index(name) if name in names else None for name in columns})
    for rows in [] if header else readings:
        if 2 * sum(len(cells) >= len(required) for _, cells in rows) > len(rows):
            return _named(rows, {name: index for index, name in enumerate(columns)})
    raise InputError(f"{path}: found no header row with the columns {', '.join(required)}")


def read_shipped(path: Path) -> list[Row]:
    """A tab-separated UTF-8 table of our own, read without the cost of finding its encoding and separator."""
    (_, names), *rows = _split_on_tabs(path.read_text("utf-8-sig"))
    padding = [""] * len(names)
    return [Row(line, dict(zip(names, cells + padding, strict=False))) for line, cells in rows]


_Rows = list[tuple[int, list[str]]]


def _column_name(cell: str) -> str:
    return "_".join(cell.replace("İ", "i").replace("ı", "i").lower().split())


def _has_content(cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells) and not cells[0].startswith("# ")


def _named(rows: _Rows, positions: dict[str, int | None]) -> list[Row]:
    return [
        Row(
            line,
            {name: cells[at].strip() if at is not None and at < len(cells) else "" for name, at in positions.items()},
        )
        for line, cells in rows
    ]


def _split_on_tabs(text: str) -> _Rows:
    numbered = enumerate(text.split("\n"), 1)
    return [(number, line.split("\t")) for number, line in numbered if line.strip() and not line.startswith("# ")]


def _delimited(text: str, path: Path) -> list[_Rows]:
    """The table under each separator that occurs in it."""
    readings = []
    for separator in [separator for separator in _SEPARATORS if separator in text] or ["\t"]:
        if separator == "\t":
            readings.append(_tab_separated(text))
            continue
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            readings.append([(reader.line_num, cells) for cells in reader])
        except csv.Error as error:
            if not readings:
                raise InputError(f"{path}, line {reader.line_num}: {error}") from error
    return [[row for row in rows if _has_content(row[1])] for rows in readings]


def _tab_separated(text: str) -> _Rows:
    """A quoted cell runs over a tab or a line end only if that makes the table more regular."""
    plain = [(line, [_unquoted(cell) for cell in cells]) for line, cells in _split_on_tabs(text)]
    reader = csv.reader(io.StringIO(text), delimiter="\t", strict=True)
    try:
        quoted = [(reader.line_num, cells) for cells in reader if _has_content(cells)]
    except csv.Error:
        return plain
    return min([row for row in plain if _has_content(row[1])], quoted, key=_ragged_rows)


def _ragged_rows(rows: _Rows) -> int:
    return len(rows) - max(Counter(len(cells) for _, cells in rows).values(), default=0)


def _unquoted(cell: str) -> str:
    """Excel quotes TSV cells and doubles the quotes inside; in a plain TSV a quote mark is just text."""
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"') if quoted else cell


def _sheets(path: Path) -> list[_Rows]:
    import fastexcel

    try:
        workbook = fastexcel.read_excel(path.read_bytes())
        sheets = [
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars().rows()
            for name in workbook.sheet_names
        ]
    except fastexcel.FastExcelError as error:
        raise InputError(f"{path}: not a readable workbook ({str(error).splitlines()[0]})") from error
    texts = [[[unicodedata.normalize("NFC", cell or "") for cell in row] for row in sheet] for sheet in sheets]
    return [[row for row in enumerate(sheet, 1) if _has_content(row[1])] for sheet in texts]
