"""Writes rows and their results as CSV, TSV or JSON Lines."""

import csv
import json
from collections.abc import Sequence
from types import SimpleNamespace
from typing import IO, Final, Protocol

import numpy as np

from bot.files.cells import ABSENT, Row, as_text
from bot.files.results import Cells, Results
from bot.files.spreadsheets import FORMULA_STARTS, is_formula
from bot.files.table import Table

BOM: Final = b"\xef\xbb\xbf"


class Writer(Protocol):
    """It writes the title and the header when it is made."""

    @property
    def guarded(self) -> int:
        """How many formula-like cells got a leading apostrophe."""

    def write(self, batch: list[Row], results: Results) -> None:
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
        elif (
            '"' not in whole
            and "\r" not in whole
            and (whole.count("\n"), whole.count(delimiter))
            == (len(rows), sum(map(len, rows)) - len(rows))
        ):
            return lines  # No cell needs quotes, and joining is several times quicker.
        lines = []
        csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter).writerows(rows)
        return [line[:-2] for line in lines]

    def _guard(self, cell: str) -> str:
        self.guarded += (formula := is_formula(cell))
        return "'" + cell if formula else cell


def encode(text: str) -> bytes:
    """UTF-8, in which the half of a surrogate pair that JSON can hold is spelt out."""
    return text.encode("utf-8", "backslashreplace")


class DelimitedWriter:
    """With `bom`, Excel opens it as UTF-8."""

    def __init__(
        self, out: IO[bytes], table: Table, added: list[str], delimiter: str, bom: bool
    ) -> None:
        self._out, self._table, self._delimiter = out, table, delimiter
        self._lines = CsvLines(delimiter)
        self._palette: Sequence[Cells] = ()
        self._endings = np.array([], object)
        top = [*([as_text(cell) for cell in row] for row in table.titles), table.header + added]
        out.write(BOM * bom + encode("\r\n".join([*self._lines(top), ""])))

    @property
    def guarded(self) -> int:
        """How many formula-like cells got a leading apostrophe."""
        return self._lines.guarded

    def write(self, batch: list[Row], results: Results) -> None:
        """Add rows. A blank one stays blank."""
        if results.palette is not self._palette:
            self._palette = results.palette
            endings = [
                self._delimiter.join(["", task, label, as_text(p), str(sure).lower()]) + "\r\n"
                for task, label, p, sure in results.palette
            ]
            self._endings = np.array(endings, object)
        if self._table.grid.typed:
            batch = [[as_text(cell) for cell in row] for row in batch]
        own = self._endings[results.codes]
        own[results.blank_rows(batch)] = self._delimiter * 4 + "\r\n"
        pieces = [""] * (2 * len(batch))
        pieces[::2], pieces[1::2] = self._lines(batch), own.tolist()
        self._out.write(encode("".join(pieces)))

    def close(self) -> None:
        """Nothing is held back."""


class JsonLinesWriter:
    """One object a row. Title rows have no place in it."""

    guarded = 0

    def __init__(self, out: IO[bytes], table: Table, added: list[str]) -> None:
        self._out = out
        own = table.header if table.grid.keyed else map(table.name_of, range(len(table.header)))
        self._keys = [*own, *added]

    def write(self, batch: list[Row], results: Results) -> None:
        """Add rows. A blank line stays blank."""
        lines = []
        for row, cells in zip(batch, results.cells(), strict=True):
            pairs = zip(self._keys, (*row, *cells), strict=True)
            record = {key: value for key, value in pairs if value is not ABSENT}
            blank = len(record) == len(cells)
            lines.append("" if blank else json.dumps(record, ensure_ascii=False, default=as_text))
        self._out.write(encode("\n".join(lines) + "\n"))

    def close(self) -> None:
        """Nothing is held back."""
