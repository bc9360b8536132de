"""Reads each row's date, rating and group, and notices the rows that repeat others."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any, Final

import numpy as np

from bot.reports.columns import Plan
from bot.reports.facet_columns import FacetColumns
from bot.reports.findings.section import Facets
from bot.tables.cells import Row, filled
from bot.tables.table import Table
from classifier.reviews.placeholders import is_placeholder

# In bytes of UTF-8, where a Chinese character takes three. Many people write the same few words.
_UNLIKELY_TWICE: Final = 30
_NEVER_TWICE: Final = 60
_REMEMBERED: Final = 4_096  # Cells. Dates and ratings repeat.
_LONGEST_GROUP: Final = 100  # Characters.


class FacetReader:
    """Call it with each batch of a table's rows, in order. It keeps a hash of each."""

    def __init__(self, table: Table, plan: Plan, columns: FacetColumns, since: date | None) -> None:
        self._table, self._plan, self._columns, self._since = table, plan, columns, since
        self._day = _remembering(columns.dates.day if columns.dates else None)
        self._rating = _remembering(columns.scale.rating if columns.scale else None)
        self._done = table.skip
        self._made: set[int] = set()
        self._file = ""
        self._in_earlier_files: Counter[int] = Counter()
        self._in_this_file: Counter[int] = Counter()

    def __call__(self, rows: list[Row]) -> Facets:
        """The facets of the next rows."""
        table, columns = self._table, self._columns

        def cells(at: int | None) -> list[str]:
            return [""] * len(rows) if at is None else [c.strip() for c in table.column(rows, at)]

        if table.is_joined:
            files, numbers = cells(-2), list(map(int, cells(-1)))
        else:
            files = cells(None)
            numbers = [table.row_number(self._done + at) for at in range(len(rows))]
        self._done += len(rows)
        texts, times = cells(self._plan.column), cells(columns.date)
        days, stars = list(map(self._day, times)), list(map(self._rating, cells(columns.stars)))
        groups = [" ".join(cell.split())[:_LONGEST_GROUP] for cell in cells(columns.group)]
        groups = ["" if _is_missing(group) else group for group in groups]
        said = list(zip(texts, days, groups, stars, strict=True))
        identities = list(zip(*map(cells, columns.identifying), strict=True)) or [()] * len(rows)

        overlapping = np.zeros(len(rows), bool)
        if table.is_joined:
            keys = map(hash, zip(said, identities, strict=True))
            overlapping[:] = list(map(self._overlaps, files, keys))
        dated = np.array(days, "datetime64[D]")
        earlier = np.zeros(len(rows), bool)
        if self._since:
            earlier = ~(dated >= np.datetime64(self._since))
        copies = np.zeros(len(rows), bool)
        for at in np.flatnonzero(~(overlapping | earlier)).tolist():
            copies[at] = self._is_copy(texts[at], said[at], identities[at], times[at])
        return Facets(
            dated,
            np.array(groups, object),
            np.array(stars, float),
            np.array([not _is_missing(reply) for reply in cells(columns.reply)], bool),
            np.array(numbers, np.intp),
            np.array(files, object),
            np.array(
                [not (text or filled(row)) for text, row in zip(texts, rows, strict=True)], bool
            ),
            copies,
            overlapping,
            earlier,
        )

    def _overlaps(self, file: str, key: int) -> bool:
        """Three like rows in one file and four in the next are four rows."""
        if file != self._file:
            self._in_earlier_files |= self._in_this_file
            self._file, self._in_this_file = file, Counter()
        self._in_this_file[key] += 1
        return self._in_this_file[key] <= self._in_earlier_files[key]

    def _is_copy(self, text: str, said: object, identity: tuple[str, ...], time: str) -> bool:
        """The shorter a text, the more else must agree before it is taken for a copy."""
        size = len(text.encode("utf-8", "replace"))
        if size >= _NEVER_TWICE:
            key = hash(said)
        elif size >= _UNLIKELY_TWICE or any(identity) or _has_hour(time):
            key = hash((said, identity, time))
        else:
            return False
        known = key in self._made
        self._made.add(key)
        return known


def _has_hour(time: str) -> bool:
    return ":" in time and "00:00:00" not in time


def _is_missing(cell: str) -> bool:
    """Whether a cell is empty, or says that it is."""
    return cell in ("", "-", "--") or is_placeholder(cell[:_LONGEST_GROUP])


def _remembering(read: Callable[[str], Any] | None) -> Callable[[str], Any]:
    return lru_cache(_REMEMBERED)(read) if read else lambda _cell: None
