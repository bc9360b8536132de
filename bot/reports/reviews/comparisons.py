"""Finds the differences between periods and between groups that the counts support.

Every comparison is Fisher's exact test, with Bonferroni's correction over all those of its kind.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bot.reports.reviews.tally import Rate

# The chance of any false claim, for changes in the whole, changes in one group, and groups that
# stand out. Together: at most four files in a hundred.
_FALSE_CHANGE: Final = 0.015
_FALSE_CHANGE_IN_A_GROUP: Final = 0.01
_FALSE_OUTLIER: Final = 0.015
FEWEST: Final = 15
"""Reviews on each side. Fewer may well come from one party, or one bad evening."""
_FEWEST_CASES: Final = 5  # On the higher side: one customer can write three or four.
# In a large file, a difference can be sure and still too small to act on.
_LEAST_RATIO: Final = 1.25
_LEAST_GAP: Final = 0.01
_AMPLE_GAP: Final = 0.1  # Enough whatever the ratio, as from 70% to 85%.
_LONGEST_SPIKE: Final = 3  # Periods. A longer one shows as a rise or a fall.
MOST_TRACED: Final = 20
"""The largest groups, which are followed over time. Each further one makes all harder to tell."""
_WORTH_TESTING: Final = 2.0  # Standard errors. Nothing under it passes, and exact tests are slow.
_SHOWS_TOO: Final = 0.05  # The p-value under which the other groups share a group's change.

Counts = NDArray[np.int64]
"""Its last two axes: the measure; then the reviews that count for it, and all that could."""


@dataclass(frozen=True)
class Difference:
    """Some reviews that differ from others by more than chance explains."""

    measure: str
    """`negative`, or the id of a topic that is complained of."""
    group: str
    """Empty for all groups."""
    periods: tuple[str, ...]
    """Empty where a group is compared with the other groups."""
    lasting: bool
    """Whether the periods run to the end, and are set against those before. Else against all."""
    rate: Rate
    against: Rate
    p_value: float

    @property
    def is_higher(self) -> bool:
        """Whether these reviews have the greater share."""
        return self.rate.share > self.against.share


def _p_values(high: Counts, low: Counts) -> NDArray[np.float64]:
    """One-sided, that the first share is the greater; 1 where that would not be worth saying."""
    (cases, size), (other_cases, other_size) = np.moveaxis(high, -1, 0), np.moveaxis(low, -1, 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        share, other_share = cases / size, other_cases / other_size
        gap, pooled = share - other_share, (cases + other_cases) / (size + other_size)
        error = np.sqrt(pooled * (1 - pooled) * (1 / size + 1 / other_size))
    tested = (
        _are_comparable(high, low)
        & (cases >= _FEWEST_CASES)
        & (gap >= np.maximum(_LEAST_GAP, _WORTH_TESTING * error))
        & ((share >= _LEAST_RATIO * other_share) | (gap >= _AMPLE_GAP))
    )
    p_values = np.ones(cases.shape)
    if tested.any():
        from scipy.stats import hypergeom  # It takes half a second to load.

        table = (cases - 1, size + other_size, cases + other_cases, size)
        # Unlike `sf`, it tells apart the p-values that are far below rounding error.
        p_values[tested] = np.exp(hypergeom.logsf(*(part[tested] for part in table)))
    return p_values


def _are_comparable(one: Counts, other: Counts) -> NDArray[np.bool_]:
    """It depends only on the margins, so that counting such tests alone keeps the level."""
    large = np.minimum(one[..., 1], other[..., 1]) >= FEWEST
    comparable: NDArray[np.bool_] = large & (one[..., 0] + other[..., 0] >= _FEWEST_CASES)
    return comparable


def _rate(pair: Counts) -> Rate:
    return Rate(*pair.tolist())


@dataclass(frozen=True)
class _Scan:
    """Every step, up or down, and every short spike, in one series of periods."""

    spans: list[slice]
    inside: Counts
    outside: Counts

    @classmethod
    def of(cls, series: Counts) -> "_Scan":
        size = len(series)
        spans = [slice(start, size) for start in range(1, size)]
        spans += [
            slice(start, start + length)
            for length in range(1, _LONGEST_SPIKE + 1)
            for start in range(1, size - length)
        ]
        inside = np.array([series[span].sum(0) for span in spans])
        return cls(spans, inside, series.sum(0) - inside)

    @property
    def steps(self) -> NDArray[np.bool_]:
        return np.array([span.stop == self.spans[0].stop for span in self.spans])

    @property
    def tests(self) -> int:
        comparable = _are_comparable(self.inside, self.outside)
        return int(comparable.sum() + comparable[self.steps].sum())

    def p_values(self) -> NDArray[np.float64]:
        """A row for each span, and a column for each measure."""
        found, steps = _p_values(self.inside, self.outside), self.steps
        found[steps] = np.minimum(found[steps], _p_values(self.outside[steps], self.inside[steps]))
        return found


@dataclass(frozen=True)
class Comparer:
    """Compares counts by group and by period."""

    measures: Sequence[str]
    periods: Sequence[str]
    groups: Sequence[str]
    """Largest first."""

    def changes(self, whole: Counts, by_group: Counts) -> list[Difference]:
        """Clearest first. `whole` is by period; `by_group` has the same for the first groups.

        A change that only one group shows is put down to that group.
        """
        if len(self.periods) < 2:
            return []
        overall = {own.measure: own for own in self._changes({"": whole}, _FALSE_CHANGE)}
        general = {measure: own.p_value for measure, own in overall.items()}
        traced = dict(zip(self.groups, by_group, strict=False))
        local = self._changes(traced, _FALSE_CHANGE_IN_A_GROUP) if len(traced) > 1 else ()
        found = []
        for change in sorted(local, key=lambda own: own.p_value):
            clearer = change.p_value < general.get(change.measure, 1)
            if clearer and not self._shows_in(whole - traced[change.group], change):
                found.append(change)
                overall.pop(change.measure, None)
        return sorted([*found, *overall.values()], key=lambda own: own.p_value)

    def _changes(self, series: dict[str, Counts], level: float) -> Iterator[Difference]:
        """For each group and measure, the clearest change."""
        scans = {group: _Scan.of(counts) for group, counts in series.items()}
        tests = sum(scan.tests for scan in scans.values())
        for group, scan in scans.items():
            p_values = scan.p_values()
            for at, best in enumerate(p_values.argmin(0).tolist()):
                if p_values[best, at] * max(1, tests) < level:
                    yield Difference(
                        self.measures[at],
                        group,
                        tuple(self.periods[scan.spans[best]]),
                        bool(scan.steps[best]),
                        _rate(scan.inside[best, at]),
                        _rate(scan.outside[best, at]),
                        p_values.item(best, at),
                    )

    def _shows_in(self, series: Counts, change: Difference) -> bool:
        own = series[:, [self.measures.index(change.measure)]]
        within = np.isin(self.periods, change.periods)
        sides = own[within].sum(0), own[~within].sum(0)
        return bool(_p_values(*(sides if change.is_higher else sides[::-1])) < _SHOWS_TOO)

    def outliers(self, counts: Counts) -> list[Difference]:
        """The groups that do worse than the others together, clearest first."""
        others = counts.sum(0) - counts
        p_values, tests = _p_values(counts, others), max(1, _are_comparable(counts, others).sum())
        found = (
            Difference(
                self.measures[at],
                self.groups[group],
                (),
                False,
                _rate(counts[group, at]),
                _rate(others[group, at]),
                p_values.item(group, at),
            )
            for group, at in np.argwhere(p_values * tests < _FALSE_OUTLIER).tolist()
        )
        return sorted(found, key=lambda own: own.p_value)
