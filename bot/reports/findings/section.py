"""One task's part of a report, and what it is gathered from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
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
    stars: NDArray[np.float64]
    """NaN where there is no rating."""
    answered: NDArray[np.bool_]
    """Whether a column holds the seller's reply."""
    numbers: NDArray[np.intp]
    """What the user's program calls the row."""
    files: NDArray[np.object_]
    """The name of the row's file, where there are several; else empty."""
    blank: NDArray[np.bool_]
    copies: NDArray[np.bool_]
    """Whether the row is a review that a counted row above it has already made."""
    overlapping: NDArray[np.bool_]
    """Whether an earlier file held the row."""
    earlier: NDArray[np.bool_]
    """Whether the row lies before the date that the report starts at, or has no date then."""

    @property
    def counted(self) -> NDArray[np.bool_]:
        """The rows that the report is about."""
        return ~(self.blank | self.overlapping | self.earlier)


@dataclass(frozen=True)
class Timescale:
    """How to cut time. `periods.periods_of` applies it."""

    unit: str | None = None
    """None leaves it to the span of the dates."""
    finest: str = "day"
    """`month` or `year`, where the dates say no more than that."""
    since: date | None = None


class Percent(float):
    """A fraction that a table shows as a percentage."""


Cell = str | int | float | None


def percent(share: float) -> str:
    """A share, which is not rounded to none or to all."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def as_shown(cell: Cell) -> str:
    """A cell as text."""
    if isinstance(cell, Percent):
        return percent(cell)
    return f"{cell:g}" if isinstance(cell, float) else "" if cell is None else str(cell)


class Kind(Enum):
    """What a listing is for."""

    FIGURES = auto()
    REPLIES = auto()
    """The reviews to act on. As in `REVIEWS`, a row's last cell is a review's text."""
    REVIEWS = auto()
    """A topic's reviews, which only the page has."""


@dataclass(frozen=True)
class Listing:
    """A table for the workbook and the page. Its strings are plain text, not HTML."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    kind: Kind = Kind.FIGURES
    chapter: str = ""
    """A heading that it shares with its neighbours."""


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


def paragraphs(*parts: Sequence[Markup]) -> list[Markup]:
    """The lines of the parts that have any, with an empty one between each two."""
    return [line for part in parts if part for line in (Markup(), *part)][1:]
