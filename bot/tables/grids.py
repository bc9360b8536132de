"""Reads each text format as plain rows of cells."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any, Final

from bot.locales import translatable
from bot.tables.cells import Row, Sheet, filled
from bot.tables.content import Content
from bot.tables.errors import FileError
from bot.tables.headings import role_of
from bot.tables.source import Source

MAX_CELL: Final = 1 << 20
_SAMPLE: Final = 200
_TOP: Final = 10
_DELIMITERS: Final = "\t;,"  # Of two that fit as well, the first: a comma may be a decimal one.
_FENCE: Final = re.compile(r"```\w*\s*")
_SEPARATOR_HINT: Final = re.compile(r"sep=(.)\s*", re.IGNORECASE)

csv.field_size_limit(MAX_CELL)


@dataclass(frozen=True)
class Grid:
    """Rows of any length, which can be read many times."""

    rows: Callable[[], AbstractContextManager[Iterator[Row]]]
    typed: bool = False
    """Whether cells may be other than text."""
    keyed: bool = False
    """Whether the first row is sure to be the header."""
    row_places: Sequence[int] = range(sys.maxsize)
    column_places: Sequence[int] = range(sys.maxsize)
    """Where the file has each row and column, from 0. A sheet's long gaps are left out."""
    is_damaged: Callable[[], bool] = lambda: False
    """Reads the file through, to say whether some of its bytes are no text."""
    sheet: str | None = None
    sheets: dict[str, Callable[[], Sheet]] = field(default_factory=dict)
    """Every sheet of a workbook, in order."""
    hidden: frozenset[str] = frozenset()


def unfenced(lines: Iterator[str]) -> Iterator[str]:
    """Lines, with blank ones for the code fence around text that was copied from a chat."""
    first = list(islice(lines, 1))
    if first and _FENCE.fullmatch(first[0]):
        return ("\n" if _FENCE.fullmatch(line) else line for line in chain(first, lines))
    return chain(first, lines)


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    quoting: Any = csv.QUOTE_MINIMAL
    spaced: bool = False
    """Typed with a space after each separator, before an opening quote too."""

    def reader(self, lines: Iterable[str]) -> Any:
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=self.quoting,
            skipinitialspace=self.spaced,
            strict=True,
        )

    def sample(self, lines: list[str], whole: bool) -> list[Row] | None:
        """The rows that hold anything; None if the lines do not parse."""
        rows: list[Row] = []
        reader = self.reader(lines)
        try:
            rows.extend(row for row in reader if filled(row))
        except csv.Error:
            if whole or reader.line_num < len(lines):  # Else the sample ends inside a cell.
                return None
        return rows


def _fit(rows: list[Row]) -> tuple[int, float]:
    """How much rows look like a table: its recognised headings, and how even it is."""
    split = [at for at, row in enumerate(rows) if len(row) > 1]
    if not split:
        return 0, 0.0
    headings = max(sum(role_of(cell) is not None for cell in rows[at]) for at in split[:_TOP])
    titles = min(split[0], _TOP // 2, len(rows) // 2 + headings)
    usual = max(Counter(len(rows[at]) for at in split).values())
    return headings, usual / max(usual, len(rows) - titles)


def _has_coded_column(rows: list[Row], content: Content) -> bool:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    even = [row for row in rows if len(row) == width]
    body = even[1:] or even
    return width > 1 and any(all(content.is_coded(row[at]) for row in body) for at in range(width))


def _reading(lines: list[str], delimiter: str, whole: bool) -> tuple[_Dialect, list[Row]]:
    """How lines read with one separator."""
    usual, bare = _Dialect(delimiter), _Dialect(delimiter, csv.QUOTE_NONE)
    # Spaces are dropped only where that makes the table more even, since it changes the cells.
    samples = {d: d.sample(lines, whole) for d in (usual, _Dialect(delimiter, spaced=True))}
    if parsed := [(dialect, rows) for dialect, rows in samples.items() if rows is not None]:
        return max(parsed, key=lambda option: _fit(option[1]))
    # Tab-separated text is often written without quoting. Other broken quotes are reported.
    return bare if delimiter == "\t" else usual, bare.sample(lines, whole) or []


def _dialect(lines: list[str], suffix: str, whole: bool, content: Content) -> _Dialect | None:
    """The separator of a table; None for a file of one item a line."""
    found = []
    for delimiter in _DELIMITERS:
        dialect, rows = _reading(lines, delimiter, whole)
        headings, evenness = _fit(rows)
        lone_heading = rows and len(rows[0]) == 1 and role_of(rows[0][0]) and not headings
        declared = suffix == ".csv" or delimiter == "\t"
        even = (
            evenness > 0.9 and not lone_heading and (declared or _has_coded_column(rows, content))
        )
        if headings > 1 or (headings and evenness > 0.5) or even:
            split = sum(len(row) > 1 for row in rows)
            found.append(((headings, evenness, split, _has_coded_column(rows, content)), dialect))
    return max(found, key=lambda option: option[0])[1] if found else None


def delimited(source: Source, encoding: str, content: Content) -> Grid:
    """Comma-, semicolon- or tab-separated text, or one item a line."""
    with source.lines(encoding) as text:
        sample = list(islice(unfenced(text), _SAMPLE))
    hint = _SEPARATOR_HINT.fullmatch(sample[0]) if sample else None  # As Excel reads it.
    whole = len(sample) < _SAMPLE
    dialect = _Dialect(hint[1]) if hint else _dialect(sample, source.suffix, whole, content)
    single = _Dialect("\t" if source.suffix == ".tsv" else ",")
    quoted = source.suffix in (".csv", ".tsv") or any(
        line.startswith('"') and line.rstrip().endswith('"') for line in sample[:1]
    )

    @contextmanager
    def rows() -> Iterator[Iterator[Row]]:
        with source.lines(encoding) as text:
            lines = unfenced(text)
            if not (dialect or quoted):
                yield ([line.rstrip("\r\n")] for line in lines)
                return
            reader = (dialect or single).reader(islice(lines, bool(hint), None))
            try:
                # A lone column may be typed with its commas unquoted.
                yield (
                    reader
                    if dialect
                    else (r if len(r) == 1 else [single.delimiter.join(r)] for r in reader)
                )
            except csv.Error as error:
                line = reader.line_num + bool(hint)
                if "field limit" in str(error):
                    message = translatable(
                        "A cell that ends after line {line} is over a million characters long, or"
                        " its quote is never closed."
                    )
                else:
                    message = translatable(
                        "A quotation mark on or before line {line} is unmatched. Inside a quoted"
                        " cell, write it twice."
                    )
                raise FileError(message, line=line) from None

    return Grid(rows, is_damaged=partial(source.is_damaged, encoding))
