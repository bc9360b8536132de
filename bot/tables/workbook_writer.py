"""Writes rows and their results as XLSX."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from itertools import chain, pairwise
from typing import IO, Any, Final

import xlsxwriter
from xlsxwriter.exceptions import InvalidWorksheetName

from bot.locales import translatable
from bot.tables.added import Added
from bot.tables.cells import Row, as_text
from bot.tables.errors import FileError
from bot.tables.spreadsheets import as_number
from bot.tables.table import Table
from bot.tables.writers import encode

_DATE_FORMATS: Final = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_EXACT: Final = 10**15


class WorkbookWriter:
    """Values keep their types, and text is never taken for a formula. Other sheets are copied."""

    guarded = 0

    def __init__(self, out: IO[bytes], table: Table, headings: list[str], in_memory: bool) -> None:
        options = {
            "in_memory": in_memory,
            "constant_memory": not in_memory,
            "nan_inf_to_errors": True,
        }
        self._book = xlsxwriter.Workbook(out, options)
        self._typed = table.grid.typed
        self._dates = {
            kind: self._book.add_format({"num_format": code})
            for kind, code in _DATE_FORMATS.items()
        }
        self._whole = self._book.add_format({"num_format": "0"})
        sheets = {name: self._add_sheet(name) for name in table.grid.sheets}
        self._sheet = sheets.pop(table.grid.sheet or "", None) or self._book.add_worksheet()
        self._sheet.activate()
        for name, sheet in sheets.items():
            if name in table.grid.hidden:
                sheet.hide()
            for at, cells in table.grid.sheets[name]().items():
                self._put(sheet, at, cells.items())
        own = table.grid.column_places[: len(table.header)]
        first = _room_for(len(headings), table)
        self._columns = [*own, *range(first, first + len(headings))]
        for at, place in enumerate(own):
            longest = max(
                (len(text.encode("gbk", "replace")) for text in table.values(at)[:100]), default=0
            )
            self._sheet.set_column(place, place, min(max(longest + 2, 10), 60))
        self._sheet.set_column(first, self._columns[-1], 12)
        self._next = 0
        self._rows = chain([] if table.has_header else [0], table.grid.row_places)
        for row in (*table.titles, table.header + headings):
            self._append(row)

    def _add_sheet(self, name: str) -> Any:
        try:
            return self._book.add_worksheet(name)
        except InvalidWorksheetName:  # Other programs allow names that Excel does not.
            return self._book.add_worksheet()

    def _put(self, sheet: Any, at: int, cells: Iterable[tuple[int, Any]]) -> None:
        for column, cell in cells:
            if cell is None or cell == "":
                continue
            value = cell
            if (
                not self._typed
                and isinstance(cell, str)
                and (number := as_number(cell)) is not None
            ):
                value = number
            if isinstance(value, bool):
                fault = sheet.write_boolean(at, column, value)
            elif isinstance(value, float) or (isinstance(value, int) and abs(value) < _EXACT):
                fault = sheet.write_number(
                    at,
                    column,
                    value,
                    self._whole if abs(value) >= 1e11 and value % 1 == 0 else None,
                )
            elif type(value) in self._dates:
                fault = sheet.write_datetime(at, column, value, self._dates[type(value)])
            else:
                fault = _write_text(sheet, at, column, encode(as_text(value)).decode())
            if fault:
                message = translatable(
                    "Row {row} does not fit in a workbook, which holds 1,048,576 rows, 16,384"
                    " columns and 32,767 characters a cell."
                )
                raise FileError(message, "Write CSV instead.", row=at + 1)

    def _append(self, row: Row) -> None:
        """Write a row where the file had it, unless a made-up header has pushed it down."""
        at = max(self._next, next(self._rows))
        self._put(self._sheet, at, zip(self._columns, row, strict=False))
        self._next = at + 1

    def write(self, batch: list[Row], added: Added) -> None:
        """Add rows. A blank one stays blank."""
        blank = set(added.blank)
        for at, (row, cells) in enumerate(zip(batch, added.rows(), strict=True)):
            self._append(row if at in blank else [*row, *cells])

    def close(self) -> None:
        """Pack the workbook."""
        self._book.close()


def _room_for(added: int, table: Table) -> int:
    """The column where the results start: beside the table, not beyond a stray cell."""
    places = table.grid.column_places[: len(table.header)]
    fullest = max(range(len(places)), key=lambda at: len(table.values(at)))
    gaps = (left for left, right in pairwise(places[fullest:]) if right - left > added)
    return next(gaps, places[-1]) + 1


def _write_text(sheet: Any, at: int, column: int, text: str) -> int:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text XML, and write it unescaped.
        return int(sheet.write_rich_string(at, column, text[:1], text[1:2], text[2:]))
    return int(sheet.write_string(at, column, text))
