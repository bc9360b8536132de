"""Writes rows and their results as XLSX."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, datetime, time, timedelta
from itertools import chain, pairwise
from tempfile import TemporaryDirectory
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


@contextmanager
def new_workbook(out: IO[bytes], *, in_memory: bool) -> Iterator[Any]:
    """An XlsxWriter workbook, which is packed at the end. Its scratch files go in any case."""
    with ExitStack() as stack:
        options: dict[str, object] = {"in_memory": in_memory, "nan_inf_to_errors": True}
        if not in_memory:
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            options |= {"constant_memory": True, "tmpdir": folder}
        book = xlsxwriter.Workbook(out, options)
        try:
            yield book
            book.close()
        finally:
            for sheet in book.worksheets():
                if sheet.row_data_fh:  # Windows would not delete an open file.
                    sheet.row_data_fh.close()


def add_sheet(book: Any, name: str, taken: Iterable[str] = ()) -> Any:
    """A new sheet. It gets another name if its own is in use, `taken`, or one that Excel bars."""
    while name.lower() in map(str.lower, [*taken, *book.sheetnames]):
        name += "+"
    try:
        return book.add_worksheet(name)
    except InvalidWorksheetName:
        return book.add_worksheet()


class WorkbookWriter:
    """Values keep their types, and text is never taken for a formula. Other sheets are copied."""

    guarded = 0

    def __init__(self, book: Any, table: Table, headings: list[str], name: str = "") -> None:
        """`name` is for the sheet of a table that came from no workbook."""
        self._typed = table.grid.typed
        self._dates = {
            kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()
        }
        self._whole = book.add_format({"num_format": "0"})
        sheets = {own: add_sheet(book, own) for own in table.grid.sheets}
        self._sheet = sheets.pop(table.grid.sheet or "", None) or add_sheet(book, name)
        self._sheet.activate()
        for own, sheet in sheets.items():
            if own in table.grid.hidden:
                sheet.hide()
            for at, cells in table.grid.sheets[own]().items():
                self._put(sheet, at, cells.items())
        places = table.grid.column_places[: len(table.header)]
        first = _room_for(len(headings), table)
        self._columns = [*places, *range(first, first + len(headings))]
        for at, place in enumerate(places):
            longest = max(
                (len(text.encode("gbk", "replace")) for text in table.values(at)[:100]), default=0
            )
            self._sheet.set_column(place, place, min(max(longest + 2, 10), 60))
        self._sheet.set_column(first, self._columns[-1], 12)
        self._next = 0
        self._rows = chain([] if table.has_header else [0], table.grid.row_places)
        for row in (*table.titles, table.header + headings):
            self._append(row)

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
                fault = write_text(sheet, at, column, as_text(value))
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
        """Nothing is held back."""


def _room_for(added: int, table: Table) -> int:
    """The column where the results start: beside the table, not beyond a stray cell."""
    places = table.grid.column_places[: len(table.header)]
    fullest = max(range(len(places)), key=lambda at: len(table.values(at)))
    gaps = (left for left, right in pairwise(places[fullest:]) if right - left > added)
    return next(gaps, places[-1]) + 1


def write_text(sheet: Any, at: int, column: int, text: str, *style: Any) -> int:
    """Write a cell that stays text. Like XlsxWriter's own methods, it returns 0 unless it fails."""
    text = encode(text).decode()
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text XML, and write it unescaped.
        return int(sheet.write_rich_string(at, column, text[:1], text[1:2], text[2:], *style))
    return int(sheet.write_string(at, column, text, *style))
