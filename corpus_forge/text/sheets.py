"""Writing spreadsheets in which text stays text."""

import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from corpus_forge.errors import InputError

_MOST_ROWS = 1_048_575
_LONGEST_CELL = 32_767
_CREATED = datetime(1980, 1, 1)  # Fixed, so that the same rows give the same bytes.


def workbook(
    columns: Mapping[str, int],
    rows: Iterable[Sequence[str | float | None]],
    choices: Mapping[str, Sequence[str]] | None = None,
) -> bytes:
    """An .xlsx file of one sheet. `columns` maps each heading to its width, `choices` to its drop-down list."""
    import xlsxwriter

    buffer = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with xlsxwriter.Workbook(buffer, options) as book:
        book.set_properties({"created": _CREATED})
        sheet = book.add_worksheet()
        # The text format stops Excel from turning what a user types into a date or a formula.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        number = book.add_format({"valign": "top"})
        sheet.write_row(0, 0, list(columns), book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for column, (name, width) in enumerate(columns.items()):
            sheet.set_column(column, column, width, text)
            if choices and name in choices:
                sheet.data_validation(
                    1, column, _MOST_ROWS, column, {"validate": "list", "source": list(choices[name])}
                )
        for line, row in enumerate(rows, 1):
            if line > _MOST_ROWS or any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for cell in row):
                raise InputError(
                    f"row {line}: a sheet holds {_MOST_ROWS:,} rows, and a cell {_LONGEST_CELL:,} characters"
                )
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(line, column, cell, text)
                elif cell is not None:
                    sheet.write_number(line, column, cell, number)
    return buffer.getvalue()


def write_sheet(
    path: Path,
    columns: Mapping[str, int],
    rows: Iterable[Sequence[str | float | None]],
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """A new sheet for a user to fill in. An existing file may hold their work, so it is never replaced."""
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"{path}: the sheet is an Excel workbook; give it a name that ends in .xlsx")
    content = workbook(columns, rows, choices)
    if path.exists():
        raise InputError(f"{path}: exists, and may hold your work; choose another name")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
