"""Reads a column of dates as people and programs save them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Final, Self

from classifier import fold

_LONGEST: Final = 80  # Characters, as in "Reviewed in the United Kingdom on 5 September 2024".
_YEARS: Final = range(1800, 2100)
_MONTHS: Final = (
    "january february march april may june july august september october november december".split()
)
_ALONE: Final = r"(?<![\d./-]){}(?![\d/]|[.-]\d)"  # Not part of an ISBN or of an address.
_NUMBERS: Final = re.compile(
    r"(\d{4})(-)(\d\d)-(\d\d)(?=\d\d:)|"  # A scraper has lost the space before the time.
    + _ALONE.format(r"(\d{1,4}) ?([-/.年]) ?(\d{1,2}) ?[-/.月] ?(\d{1,4})")
)
_COMPACT: Final = re.compile(r"(\d{4})(\d\d)(\d\d)(?:\d{6}|[ t][\d:z]+)?")
_YEAR_AND_MONTH: Final = re.compile(r"(\d{4})(?:\.0| ?[-/.年] ?(\d{1,2}) ?月?|(\d\d)| ?年)?")
_MONTH_AND_YEAR: Final = re.compile(r"(\d{1,2})[-/.](\d{4})")
_MONTH_FIRST: Final = re.compile(r"(\d{1,2}) (\d{1,2}), (\d{4})")  # As in Amazon's data sets.
_UNIX: Final = re.compile(r"(1\d{9})(?:\d{3})?(?:\.\d+)?")
_SERIAL: Final = re.compile(r"([345]\d{4})(?:\.\d+)?")
"""A spreadsheet's count of days, from 1982 to 2064, which shows when a cell loses its format."""
_SERIAL_ZERO: Final = date(1899, 12, 30)
_TIME: Final = re.compile(r"\d+:\d\d[:.\d]* ?(?:[ap]m)? ?(?:gmt|utc)?(?:[+-]\d\d:?\d\d)?")
_REPUBLIC_OF_CHINA: Final = 1911  # Taiwan's year 113 is 2024.
_ORDERS: Final = ("dmy", "mdy", "ymd")

Reading = tuple[date, str]
"""A day, and how exact the text was: `day`, `month` or `year`."""


def _reading(year: int, month: int | None = None, day: int | None = None) -> Reading | None:
    if year < 100:
        year += 2000 if year < 69 else 1900  # As POSIX has it.
    try:
        found = date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return (found, "day" if day else "month" if month else "year") if year in _YEARS else None


def _from_numbers(first: str, sign: str, second: str, third: str, order: str) -> Reading | None:
    if len(first) > 2 or sign == "年":
        is_taiwanese = len(first) == 3 and first < "150"
        return _reading(int(first) + _REPUBLIC_OF_CHINA * is_taiwanese, int(second), int(third))
    parts = dict(zip(order, (first, second, third), strict=True))
    if len(parts["y"]) not in (2, 4):
        return None
    return _reading(*(int(parts[part]) for part in "ymd"))


def _from_words(text: str) -> Reading | None:
    words = re.findall("[a-z]{3,}", text)
    months = [at for w in words for at, name in enumerate(_MONTHS, 1) if name.startswith(w)]
    numbers = re.findall(r"\d+", _TIME.sub(" ", text))
    if len(months) != 1 or not 1 <= len(numbers) <= 2:
        return None
    *day, year = sorted(numbers, key=lambda number: len(number) == 4)
    if len(year) != 4 and not (day and len(year) == 2):  # "Mar-24" may lack its year or its day.
        return None
    return _reading(int(year), months[0], *map(int, day))


def _read(cell: str, order: str) -> Reading | None:
    if len(cell) > _LONGEST:
        return None
    text = " ".join(fold(cell).split())
    if found := _NUMBERS.search(text):
        first, sign, second, third = filter(None, found.groups())
        return _from_numbers(first, sign, second, third, order)
    if found := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(found[1]), UTC).date(), "day"
    if found := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(int(found[1])), "day"
    if found := _COMPACT.fullmatch(text) or _YEAR_AND_MONTH.fullmatch(text):
        return _reading(*map(int, filter(None, found.groups())))
    if found := _MONTH_FIRST.fullmatch(text):
        return _reading(int(found[3]), int(found[1]), int(found[2]))
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _reading(int(found[2]), int(found[1]))
    return _from_words(text)


def is_plainly_a_date(cell: str) -> bool:
    """Whether a cell needs no heading to be taken for a date, unlike 45306 or 8.1.12."""
    spelt_out = re.search(r"\d{4}\D+\d+\D+\d|\d\D+\d+\D+\d{4}|\d[ -][A-Za-z]{3}|[a-z]{2} \d", cell)
    return bool(spelt_out) and any(_read(cell, order) for order in _ORDERS)


@dataclass(frozen=True)
class DateStyle:
    """How one column writes its dates."""

    order: str | None
    """That of day, month and year in 01/02/03; None if the column does not show it."""
    finest: str
    """How exact most of them are."""
    readable: float
    """The share of the cells that are dates."""

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        """From some of the column's cells, none of them empty."""
        latest = datetime.now(UTC).date() + timedelta(366)  # 24/03/31 is not in 2031.
        readings = {
            order: [own for cell in cells if (own := _read(cell, order)) and own[0] <= latest]
            for order in _ORDERS
        }
        best = max(_ORDERS, key=lambda order: len(readings[order]))
        found = readings[best]
        in_doubt = any(len(own) == len(found) and own != found for own in readings.values())
        units = [unit for _day, unit in found]
        finest = max(("day", "month", "year"), key=units.count)
        return cls(None if in_doubt else best, finest, len(found) / max(1, len(cells)))

    def day(self, cell: str) -> date | None:
        """A cell's day. None for no date, and for one less exact than the column's."""
        found = _read(cell, self.order) if self.order else None
        return found[0] if found and found[1] in ("day", self.finest) else None
