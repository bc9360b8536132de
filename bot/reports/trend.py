"""The share of positive reviews over time."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Final

_MOST_PERIODS: Final = 24
_PARTS: Final = re.compile(
    r"\s*(?:(\d{1,4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,4})|(\d{4})(\d\d)(\d\d)(?!\d))"
)
_UNIX: Final = re.compile(r"1\d{9}(?:\d{3})?")
_SERIAL: Final = re.compile(r"([345]\d{4})(?:\.\d+)?")
"""A spreadsheet's count of days, from 1982 to 2064, which shows when a cell loses its format."""
_SERIAL_ZERO: Final = date(1899, 12, 30)
_SPELT: Final = re.compile(
    r"(?:(\d{1,2})[ -])?([a-z]{3})[a-z]*\.?[ -](?:(\d{1,2}),? )?(\d{4})", re.IGNORECASE
)
_MONTHS: Final = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_PERIODS: Final[list[tuple[Callable[[date], date], str]]] = [
    (lambda day: day, "%Y-%m-%d"),
    (lambda day: day - timedelta(day.weekday()), "%Y-%m-%d"),
    (lambda day: day.replace(day=1), "%Y-%m"),
    (lambda day: date(day.year, (day.month - 1) // 3 * 3 + 1, 1), "%Y-%m"),
    (lambda day: date(day.year, 1, 1), "%Y"),
]
Parts = tuple[int, int, int]


@dataclass(frozen=True)
class Period:
    """A day, week, month, quarter or year, named by its start."""

    name: str
    start: date
    reviews: int
    positive: float


def date_parts(text: str) -> Parts | None:
    """A date's three numbers as written; the year first, where they are not written out."""
    if _UNIX.fullmatch(text):
        day = datetime.fromtimestamp(int(text[:10]), UTC)
        return day.year, day.month, day.day
    if found := _SERIAL.fullmatch(text):
        return (_SERIAL_ZERO + timedelta(int(found[1]))).timetuple()[:3]
    if found := _PARTS.match(text):
        first, second, third = (int(part) for part in found.groups() if part)
        return first, second, third
    if (found := _SPELT.search(text[:40])) and found[2].lower() in _MONTHS:
        return int(found[4]), _MONTHS.index(found[2].lower()) + 1, int(found[1] or found[3] or 1)
    return None


class Trend:
    """Counts reviews by date."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Parts, bool]] = Counter()

    def add(self, dates: Sequence[str], positive: Sequence[bool]) -> None:
        """Count a batch."""
        pairs = zip(map(date_parts, dates), positive, strict=True)
        self._counts.update((parts, good) for parts, good in pairs if parts)

    def _day_first(self) -> bool | None:
        """How the column writes dates that end in the year; None if it cannot be told."""
        late = [parts for parts, _ in self._counts if parts[0] <= 31]
        day_first, month_first = (any(parts[at] > 12 for parts in late) for at in (0, 1))
        return day_first if day_first != month_first or not late else None

    @property
    def ambiguous(self) -> bool:
        """Whether dates such as 01/02/2024 could be read either way."""
        return self._day_first() is None

    def periods(self) -> list[Period]:
        """The finest periods of which there are few enough; none if there is only one."""
        if (day_first := self._day_first()) is None:
            return []
        days: Counter[tuple[date, bool]] = Counter()
        for ((a, b, c), good), count in self._counts.items():
            year, month, day = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
            with suppress(ValueError):
                days[date(year + 2000 * (year < 100), month, day), good] += count
        for start_of, form in _PERIODS:  # noqa: B007 - the last serves if none fits
            if len(starts := sorted({start_of(day) for day, _ in days})) <= _MOST_PERIODS:
                break
        sums: Counter[tuple[date, bool]] = Counter()
        for (day_, good), count in days.items():
            sums[start_of(day_), good] += count
        sizes = {start: sums[start, True] + sums[start, False] for start in starts}
        found = [
            Period(s.strftime(form), s, size, sums[s, True] / size) for s, size in sizes.items()
        ]
        return found if len(found) > 1 else []
