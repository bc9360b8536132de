"""One task's part of a report, and what it is gathered from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from bot.locales import Translator

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Days = NDArray[np.datetime64]


@dataclass(frozen=True)
class Facets:
    """What a report knows about each row of a batch, beside its text."""

    days: Days
    """NaT where there is no date. A bare year is its first of January."""
    groups: NDArray[np.object_]
    """Empty where there is no group."""
    numbers: NDArray[np.intp]
    """What the user's program calls the row."""
    files: NDArray[np.object_]
    """The name of the row's file, where there are several; else empty."""
    keys: list[int]
    """The same for two rows that say the same thing, on the same day, of the same group."""
    overlapping: NDArray[np.bool_]
    """Whether an earlier file held the row."""
    earlier: NDArray[np.bool_]
    """Whether the row lies before the date that the report starts at, or has no date then."""

    @property
    def counted(self) -> NDArray[np.bool_]:
        """The rows that the report is about."""
        return ~(self.overlapping | self.earlier)


@dataclass(frozen=True)
class Timescale:
    """How to cut time. `periods.period_names` applies it."""

    unit: str | None = None
    """None leaves it to the span of the dates."""
    finest: str = "day"
    """`month` or `year`, where the dates say no more than that."""
    since: date | None = None


class Percent(float):
    """A fraction that a table shows as a percentage."""


Cell = str | int | float | None


@dataclass(frozen=True)
class Listing:
    """A table for the workbook and the page. Its strings are plain text, not HTML."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Panel:
    """A part of the chart."""

    height: float
    """In inches, without its title."""
    paint: Callable[[Axes], None]


class Section(Protocol):
    """One task's findings, computed once and put into each output."""

    def data(self) -> dict[str, Any]:
        """Its keys of the JSON report."""

    def message(self, _: Translator, /) -> list[Markup]:
        """A few lines, which open every output. An empty one parts two paragraphs."""

    def notes(self, _: Translator, /) -> list[Markup]:
        """The method, for the outputs that have room: all but the chat's message."""

    def listings(self, _: Translator, /) -> list[Listing]:
        """Its tables."""

    def panels(self, _: Translator, /) -> list[Panel]:
        """Its parts of the chart."""
