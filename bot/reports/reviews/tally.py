"""Counts of reviews, which are all that their findings need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

NEGATIVE: Final = "negative"
"""The one measure that is a verdict. Every other is a topic's id, and counts its complaints."""


@dataclass(frozen=True)
class Tally:
    """The counts of one period and group. An empty name stands for none, or for all."""

    period: str = ""
    """Periods are put in the order of their names."""
    group: str = ""
    verdicts: Mapping[str, int] = field(default_factory=dict)
    """Reviews by verdict, without `unknown`."""
    complaints: Mapping[str, int] = field(default_factory=dict)
    praise: Mapping[str, int] = field(default_factory=dict)
    """Reviews by topic id."""
    unsampled: int = 0
    """Reviews that have a verdict, but were not read for topics."""
    left_out: Mapping[str, int] = field(default_factory=dict)
    """Rows that are no reviews, by reason."""
    stars: Mapping[float, int] = field(default_factory=dict)
    """Rows by rating, whether left out or not."""

    @property
    def reviews(self) -> int:
        """What the verdicts' shares are of."""
        return sum(self.verdicts.values())

    @property
    def sampled(self) -> int:
        """What the topics' shares are of."""
        return self.reviews - self.unsampled

    @property
    def rows(self) -> int:
        """The reviews, and the rows that were left out."""
        return self.reviews + sum(self.left_out.values())

    @property
    def mean_stars(self) -> float | None:
        """None if no row has a rating."""
        rated = sum(self.stars.values())
        return sum(stars * rows for stars, rows in self.stars.items()) / rated if rated else None

    def rate(self, measure: str) -> "Rate":
        """How many reviews are negative, or complain of a topic."""
        if measure == NEGATIVE:
            return Rate(self.verdicts.get(NEGATIVE, 0), self.reviews)
        return Rate(self.complaints.get(measure, 0), self.sampled)


@dataclass(frozen=True)
class Rate:
    """So many reviews out of so many."""

    count: int
    total: int

    @property
    def share(self) -> float:
        """0 if there are none at all."""
        return self.count / max(1, self.total)
