"""Finds the table in a file: any title rows, the header, and the rows below."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Final

from bot.locales import translatable
from bot.tables import grids, records
from bot.tables.cells import Row, as_text, filled
from bot.tables.content import Content
from bot.tables.encodings import DAMAGE
from bot.tables.errors import FileError, not_a_table
from bot.tables.grids import Grid
from bot.tables.headings import TEXT_ROLES, plain, role_of
from bot.tables.source import Choices, Source

_SAMPLE: Final = 1_000
_TOP: Final = 10
_BATCH_CELLS: Final = 64_000  # Enough short rows that a model's cost for each call is small.
_WORKBOOK_STARTS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NAMED_ROWS: Final = 10
_START: Final = 2_000  # Characters: enough to get past the notice that some databases put first.
_JSON_START: Final = re.compile(r'(?:\[\s*)?\{\s*"|\[\s*"[^"]*"\s*,\s*"')
_BIBLIOGRAPHY: Final = re.compile(
    r"^(?:(?P<ris>TY  ?- [A-Za-z]+\s*$)|(?P<medline>PMID- \d)|(?P<wos>VR 1\.0\s+PT )"
    r"|(?P<bibtex>@[A-Za-z]+ ?\{[^\s,]*,\s*[\w-]+\s*=))",
    re.MULTILINE,
)
_BIBLIOGRAPHY_SUFFIXES: Final = {".ris": "ris", ".nbib": "medline", ".ciw": "wos", ".bib": "bibtex"}


@dataclass(frozen=True)
class Damage:
    """The rows with bytes that are no text: how many, and the numbers of the first."""

    count: int
    first: list[int]

    def notice(self, _: Callable[..., str] = str.format) -> str:
        """What to tell the user; in English, unless a translator is given."""
        rows = ", ".join(map(str, self.first)) + ", …" * (self.count > len(self.first))
        if self.count == 1:
            return _("Row {row} is damaged. It is kept, with � for what is not text.", row=rows)
        return _(
            "{count} rows are damaged: {rows}. They are kept, with � for what is not text.",
            count=f"{self.count:,}",
            rows=rows,
        )


@dataclass(frozen=True)
class Table:
    """Every row is as wide as the header."""

    grid: Grid
    titles: list[Row]
    """The rows above the header."""
    header: list[str]
    """Made up, for a file without one."""
    skip: int
    """How many rows come before the first one of data."""
    sample: list[list[str]]
    """The first rows that hold anything, as text."""
    is_joined: bool = False
    """Whether it is several files in one. Its last two columns then give each row's origin."""

    @property
    def has_header(self) -> bool:
        """Whether the header is the file's own."""
        return self.skip > len(self.titles)

    def batches(self) -> Iterator[list[Row]]:
        """All the rows of data, blank ones too."""
        width, done = len(self.header), self.skip
        with self.grid.rows() as rows:
            body = islice(rows, self.skip, None)
            while batch := list(islice(body, max(1, _BATCH_CELLS // max(4, width)))):
                if set(map(len, batch)) != {width}:
                    batch = [
                        _fitted(row, width, number) for number, row in enumerate(batch, done + 1)
                    ]
                done += len(batch)
                yield batch

    def row_number(self, at: int) -> int:
        """What the user's program calls a row of the grid. In JSON, its line or its item."""
        return self.grid.row_places[at] + 1 - self.grid.keyed

    def damage(self) -> Damage | None:
        """Read the file through for damaged rows."""
        if not self.grid.is_damaged():
            return None
        with self.grid.rows() as rows:
            body = islice(enumerate(rows), self.grid.keyed, None)  # Keys are on no line.
            text_of = str if self.grid.typed else "".join
            damaged = (at for at, row in body if DAMAGE in text_of(row))
            first = list(map(self.row_number, islice(damaged, _NAMED_ROWS)))
            return Damage(len(first) + sum(1 for _ in damaged), first) if first else None

    def column(self, batch: list[Row], at: int) -> list[str]:
        """One column of a batch, as text."""
        return (
            [as_text(row[at]) for row in batch] if self.grid.typed else [row[at] for row in batch]
        )

    def values(self, at: int) -> list[str]:
        """The sample's cells in one column, without the blank ones."""
        return [text for row in self.sample if (text := row[at].strip())]

    def name_of(self, at: int) -> str:
        """What selects a column: its heading if that is its own, else its number."""
        heading = self.header[at]
        is_own = heading.strip() and self._heading_counts[heading] == 1
        return heading if is_own else str(self.grid.column_places[at] + 1)

    @cached_property
    def _heading_counts(self) -> Counter[str]:
        return Counter(self.header)

    def find(self, name: str) -> int | None:
        """A column by its heading, in any case, or by its number from 1."""
        for headings, wanted in (self.header, name), ([plain(h) for h in self.header], plain(name)):
            if wanted and headings.count(wanted) == 1:
                return headings.index(wanted)
        numbers = [str(place + 1) for place in self.grid.column_places[: len(self.header)]]
        return numbers.index(name) if name in numbers else None


def _fitted(row: Row, width: int, number: int) -> Row:
    if filled(row[width:]):
        message = translatable(
            "Row {row} has {cells} cells, but the table has {width} columns. Put quotes around any"
            " text that holds the separator."
        )
        raise FileError(message, row=number, cells=len(row), width=width)
    return row[:width] + [""] * (width - len(row))


def _grid(source: Source, choices: Choices, content: Content) -> Grid:
    if source.head(4).startswith(_WORKBOOK_STARTS) or source.suffix == ".xlsx":
        from bot.tables.workbooks import workbook

        return workbook(source, choices.sheet)
    if source.head(4) == b"%PDF":
        raise not_a_table()
    encoding = source.encoding(choices.encoding)
    with source.lines(encoding) as lines:
        start = lines.read(_START).lstrip()
    if start[:1] == "<" and source.suffix not in (".txt", ".csv"):
        raise not_a_table()
    if source.suffix in (".jsonl", ".ndjson", ".json") or _JSON_START.match(start):
        return records.from_json(source, encoding)
    found = None if source.suffix in (".csv", ".tsv") else _BIBLIOGRAPHY.search(start)
    if kind := found.lastgroup if found else _BIBLIOGRAPHY_SUFFIXES.get(source.suffix):
        from bot.tables.bibliographies import bibliography

        return bibliography(source, encoding, kind)
    return grids.delimited(source, encoding, content)


def _differs_from_rest(first: list[str], rest: list[list[str]], content: Content) -> bool:
    """Whether a row without a known heading is a header, by being unlike the columns below it."""
    if any(map(content.is_coded, first)):
        return False
    for at, cell in enumerate(first):
        below = [row[at] for row in rest[:50] if at < len(row) and row[at].strip()]
        if below and all(map(content.is_coded, below)):
            return True
        if cell.strip() and len(below) > 1 and len(first) > 1 and content.stands_apart(cell, below):
            return True
    return False


def _top(rows: list[list[str]], choices: Choices, content: Content) -> tuple[int, bool]:
    """Where the table starts, and whether that row is a header."""
    used = [at for at, row in enumerate(rows) if filled(row)]
    widest = max(filled(rows[at]) for at in used)
    top = used[:_TOP]

    def headings(row: list[str]) -> int:
        named = [
            cell
            for cell in row
            if choices.column and plain(cell) == plain(choices.column) and not cell.isdecimal()
        ]
        roles = [role_of(cell) for cell in row]
        return len(named) + sum(
            role in TEXT_ROLES if widest == 1 else role is not None for role in roles
        )

    if choices.header is not False:
        # Titles are sparser than the header, and one may be a heading's word by itself.
        known = [at for at in top[: _TOP if widest > 1 else 4] if headings(rows[at])]
        best = max(known, key=lambda at: (headings(rows[at]), filled(rows[at])), default=None)
        if best is not None and (
            widest == 1
            or headings(rows[best]) > 1
            or all(filled(rows[at]) < filled(rows[best]) for at in top if at < best)
        ):
            return best, True
    start = next(
        (at for at in top if 2 * filled(rows[at]) > widest or filled(rows[at]) > 1), top[0]
    )
    if choices.header or (
        choices.header is None and _differs_from_rest(rows[start], rows[start + 1 :], content)
    ):
        return start, True
    return 0, False


def open_table(source: Source, choices: Choices, content: Content) -> Table:
    """Read the top of a file, and work out its layout."""
    grid = _grid(source, choices, content)
    with grid.rows() as rows:
        raw = list(islice(rows, _SAMPLE))
    text = [[as_text(cell) for cell in row] for row in raw]
    if not any(map(filled, text)):
        raise FileError(translatable("The file has no rows."))
    start, has_header = (0, True) if grid.keyed else _top(text, choices, content)
    skip = start + has_header
    if has_header:
        header = text[start]
    else:
        width = max(len(row) for row in text if filled(row))
        header = (
            ["text"] if width == 1 else [f"column{at + 1}" for at in grid.column_places[:width]]
        )
    sample = [
        _fitted(row, len(header), at) for at, row in enumerate(text[skip:], skip + 1) if filled(row)
    ]
    if not sample:
        raise FileError(translatable("The file has a header but no rows."))
    return Table(grid, raw[:start], header, skip, sample)
