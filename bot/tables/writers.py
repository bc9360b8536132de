"""Writes rows and their results as CSV, TSV or JSON Lines."""

import csv
import json
from collections.abc import Sequence
from types import SimpleNamespace
from typing import IO, Final, Protocol

import numpy as np
from numpy.typing import NDArray

from bot.tables.added import Added, Cells, as_field
from bot.tables.cells import ABSENT, Row, as_text
from bot.tables.spreadsheets import FORMULA_STARTS, is_formula
from bot.tables.table import Table

BOM: Final = b"\xef\xbb\xbf"


class Writer(Protocol):
    """It writes the title and the header when it is made."""

    @property
    def guarded(self) -> int:
        """How many formula-like cells got a leading apostrophe."""

    def write(self, batch: list[Row], added: Added) -> None:
        """Add rows."""

    def close(self) -> None:
        """Finish the file."""


class CsvLines:
    """Formats rows of text so that no spreadsheet runs them, counting the cells that it guards."""

    def __init__(self, delimiter: str = ",") -> None:
        self.guarded = 0
        self._delimiter = delimiter

    def __call__(self, rows: Sequence[Sequence[str]]) -> list[str]:
        """A line for each row, without its line end."""
        delimiter = self._delimiter
        lines = list(map(delimiter.join, rows))
        whole = "\n" + "\n".join(lines)
        starts = [sign for sign in FORMULA_STARTS if sign in whole]
        if any(before + sign in whole for sign in starts for before in (delimiter, "\n")):
            rows = [[self._guard(c) if c[:1] in FORMULA_STARTS else c for c in row] for row in rows]
            lines = list(map(delimiter.join, rows))
        elif (
            '"' not in whole
            and "\r" not in whole
            and (whole.count("\n"), whole.count(delimiter))
            == (len(rows), sum(map(len, rows)) - len(rows))
        ):
            return lines
        # Joining is several times quicker than `csv`, which so gets only the rows that need quotes.
        write = csv.writer(SimpleNamespace(write=str), delimiter=delimiter).writerow
        return [
            write(row)[:-2]
            if line.count(delimiter) >= len(row) or '"' in line or "\n" in line or "\r" in line
            else line
            for row, line in zip(rows, lines, strict=True)
        ]

    def _guard(self, cell: str) -> str:
        self.guarded += (formula := is_formula(cell))
        return "'" + cell if formula else cell


def encode(text: str) -> bytes:
    """UTF-8, in which the half of a surrogate pair that JSON can hold is spelt out."""
    return text.encode("utf-8", "backslashreplace")


class DelimitedWriter:
    """With `bom`, Excel opens it as UTF-8."""

    def __init__(
        self, out: IO[bytes], table: Table, headings: list[str], delimiter: str, bom: bool
    ) -> None:
        self._out, self._table, self._delimiter = out, table, delimiter
        self._lines = CsvLines(delimiter)
        self._formatted: dict[int, tuple[Sequence[Cells], NDArray[np.object_]]] = {}
        top = [*([as_text(cell) for cell in row] for row in table.titles), table.header + headings]
        out.write(BOM * bom + encode("\r\n".join([*self._lines(top), ""])))

    @property
    def guarded(self) -> int:
        """How many formula-like cells got a leading apostrophe."""
        return self._lines.guarded

    def write(self, batch: list[Row], added: Added) -> None:
        """Add rows. A blank one stays blank."""
        if self._table.grid.typed:
            batch = [[as_text(cell) for cell in row] for row in batch]
        per_row = 1 + len(added.groups)
        pieces = [""] * (per_row * len(batch))
        pieces[::per_row] = self._lines(batch)
        for place, group in enumerate(added.groups, 1):
            end = "\r\n" if place == len(added.groups) else ""
            own = self._format(place, group.palette, end)[group.codes]
            own[added.blank] = self._delimiter * len(group.palette[0]) + end
            pieces[place::per_row] = own.tolist()
        self._out.write(encode("".join(pieces)))

    def _format(self, place: int, palette: Sequence[Cells], end: str) -> NDArray[np.object_]:
        """The text for each entry of a palette, which most batches share with the one before."""
        if place not in self._formatted or self._formatted[place][0] is not palette:
            texts = [self._delimiter.join(["", *map(as_field, cells)]) + end for cells in palette]
            self._formatted[place] = palette, np.array(texts, object)
        return self._formatted[place][1]

    def close(self) -> None:
        """Nothing is held back."""


class JsonLinesWriter:
    """One object a row. Title rows have no place in it."""

    guarded = 0

    def __init__(self, out: IO[bytes], table: Table, headings: list[str]) -> None:
        self._out = out
        own = table.header if table.grid.keyed else map(table.name_of, range(len(table.header)))
        self._keys = [*own, *headings]

    def write(self, batch: list[Row], added: Added) -> None:
        """Add rows. A blank line stays blank."""
        lines = []
        for row, cells in zip(batch, added.rows(), strict=True):
            pairs = zip(self._keys, (*row, *cells), strict=True)
            record = {key: value for key, value in pairs if value is not ABSENT}
            blank = len(record) == len(cells)
            lines.append("" if blank else json.dumps(record, ensure_ascii=False, default=as_text))
        self._out.write(encode("\n".join(lines) + "\n"))

    def close(self) -> None:
        """Nothing is held back."""
