"""Puts several files' tables one below another."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from bot.tables.cells import Row, filled
from bot.tables.grids import Grid
from bot.tables.headings import Role, plain, role_of
from bot.tables.table import Table

ORIGIN: Final = ("source_file", "source_row")
# Platforms head these differently. Two kinds of id or of group would not be the same thing.
_MATCHED_BY_ROLE: Final = (Role.DATE, Role.STARS, Role.FOLLOW_UP, Role.REPLY)

Part = tuple[str, Table, int]
"""A file's name, its table, and its column of texts."""


def _places(header: list[str], texts: int, table: Table, own_texts: int) -> list[int]:
    """Where each of a table's columns goes. The header grows by those that it lacks."""
    places = {own_texts: texts}
    for key in plain, role_of:
        for at, heading in enumerate(table.header):
            wanted, free = key(heading), set(range(len(header))) - set(places.values())
            alike = [place for place in sorted(free) if key(header[place]) == wanted]
            is_sole = [*map(key, table.header)].count(wanted) == len(alike) == 1
            fits = key is plain or (is_sole and wanted in _MATCHED_BY_ROLE)
            if at not in places and alike and fits:
                places[at] = alike[0]
    for at, heading in enumerate(table.header):
        if at not in places:
            places[at] = len(header)
            header.append(heading)
    return [places[at] for at in range(len(table.header))]


def joined(parts: Sequence[Part]) -> Table:
    """The first file's columns, then any others, then each row's file and number."""
    (_name, first, texts), *others = parts
    header = list(first.header)
    places = [list(range(len(header))), *(_places(header, texts, *own[1:]) for own in others)]
    width, typed = len(header), any(table.grid.typed for _name, table, _texts in parts)
    number = int if typed else str

    def placed(row: Row, own: list[int]) -> Row:
        cells: Row = [""] * width
        for place, cell in zip(own, row, strict=True):
            cells[place] = cell
        return cells

    def all_rows() -> Iterator[Row]:
        yield [*header, *ORIGIN]
        for (name, table, _texts), own in zip(parts, places, strict=True):
            rows = (row for batch in table.batches() for row in batch)
            for at, row in enumerate(rows, table.skip):
                if filled(row):
                    yield [*placed(row, own), name, number(table.row_number(at))]

    @contextmanager
    def rows() -> Iterator[Iterator[Row]]:
        yield all_rows()

    sample = [
        [*placed(row, own), name, ""]
        for (name, table, _texts), own in zip(parts, places, strict=True)
        for row in table.sample
    ]
    return Table(Grid(rows, typed), [], [*header, *ORIGIN], 1, sample, is_joined=True)
