"""Reads the filled cells of a workbook's sheets, at a cost that follows their number."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import compress, count, islice, repeat
from operator import is_not
from typing import Any, Final

from python_calamine import CalamineWorkbook

from bot.tables.cells import Row, Sheet

_FILLED_CELL: Final = re.compile(rb""" r=["']([A-Za-z]+)(\d+)["'][^>/]{0,200}>""")
_MOST_ROWS: Final = 1 << 20  # Excel's.
_BLOCK: Final = 1 << 20
# calamine takes 32 bytes for each place from a sheet's first cell to its last, filled or not.
_FREE_PLACES: Final = 1 << 20
_PLACES_PER_CELL: Final = 10


def is_scattered(archive: zipfile.ZipFile) -> bool:
    """Whether a sheet of an XLSX file spans far more places than it fills.

    The size that a sheet declares is optional and often wrong, so its cells are looked at.
    """
    for name in archive.namelist():
        if name.endswith(".xml") and "sharedStrings" not in name:
            cells, height, letters = 0, 0, set[bytes]()
            for block in _blocks(archive, name):
                if found := _FILLED_CELL.findall(block):
                    columns, rows = zip(*found, strict=True)
                    cells, height = cells + len(found), max(height, *map(int, set(rows)))
                    letters.update(columns)
            width = max((_column_number(column.upper()) for column in letters), default=0)
            if width * height > _FREE_PLACES + _PLACES_PER_CELL * cells:
                return True
    return False


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """An XML file in pieces that overlap by more than a cell's opening tag."""
    with archive.open(name) as file:
        block = b""
        while more := file.read(_BLOCK):
            yield (block := block[-256:] + more)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))


def read_compact(book: CalamineWorkbook, name: str) -> Sheet:
    """A sheet, by calamine, which holds the whole rectangle around its cells."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if not sheet.start:
        return {}
    first_column = sheet.start[1]  # Rows come from the top, but columns from the first in use.
    rows: Iterator[Row] = sheet.iter_rows(preserve_errors=True)
    return {
        at: {column: cell for column, cell in enumerate(row, first_column) if cell != ""}
        for at, row in enumerate(rows)
        if row.count("") < len(row)
    }


def read_scattered(content: bytes) -> dict[str, Sheet]:
    """Every sheet of an XLSX file, by openpyxl, which is several times slower but streams."""
    from openpyxl import load_workbook

    sheets: dict[str, Sheet] = {}
    with warnings.catch_warnings(action="ignore"):  # About features that it would not save.
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Else each row is padded to the widest.
            rows = enumerate(sheet.iter_rows(values_only=True))
            sheets[sheet.title] = {
                at: cells for at, row in islice(rows, _MOST_ROWS) if row and (cells := _filled(row))
            }
            if next(rows, None):  # It would go on to count up to any row's number.
                raise ValueError("a row is past the last that a sheet can have")
    return sheets


def _filled(row: tuple[Any, ...]) -> dict[int, Any]:
    columns = compress(count(), map(is_not, row, repeat(None)))
    return {column: _as_calamine(row[column]) for column in columns if row[column] != ""}


def _as_calamine(cell: Any) -> Any:
    """A value of openpyxl's in the form that calamine gives it."""
    if isinstance(cell, str) and "_x" in cell:
        from openpyxl.utils.escape import unescape

        return unescape(cell)
    if type(cell) is int:
        return float(cell)
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell
