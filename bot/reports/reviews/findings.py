"""What some reviews show, worked out from their counts alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
import pandas as pd

from bot.reports.reviews.comparisons import FEWEST, MOST_TRACED, Comparer, Counts, Difference
from bot.reports.reviews.tally import NEGATIVE, Tally

_KINDS: Final = ("verdicts", "complaints", "praise", "left_out", "stars")
_UNSAMPLED: Final = "unsampled"


@dataclass(frozen=True)
class ReviewFindings:
    """In each tally, the topics come largest first."""

    whole: Tally
    periods: list[Tally]
    """In order."""
    groups: list[Tally]
    """Largest first."""
    series: dict[str, list[Tally]]
    """The periods of each of the largest groups."""
    changes: list[Difference]
    outliers: list[Difference]
    """Each clearest first."""
    unit: str | None = None
    """What the periods are, such as `week`."""


def are_comparable(parts: Sequence[Tally]) -> bool:
    """Whether some periods or groups have the reviews for any comparison among them."""
    sizes = [part.reviews for part in parts]
    return bool(sizes) and min(sum(sizes) // 2, sum(sizes) - max(sizes)) >= FEWEST


def _entries(tally: Tally) -> Iterator[tuple[str, str, str, Any, int]]:
    yield tally.period, tally.group, _UNSAMPLED, "", tally.unsampled
    for kind in _KINDS:
        for name, count in getattr(tally, kind).items():
            yield tally.period, tally.group, kind, name, count


def _sums(counts: pd.DataFrame, *by: str) -> list[Tally]:
    """A tally for each period, group or pair of them that has a name; without `by`, one in all."""
    sums = counts.groupby([*by, "kind", "name"], sort=False)["count"].sum()
    fields: dict[tuple[str, ...], dict[str, Any]] = {} if by else {(): {}}
    for (*place, kind, name), count in sums.sort_values(ascending=False, kind="stable").items():
        own = fields.setdefault(tuple(place), dict(zip(by, place, strict=True)))
        if kind == _UNSAMPLED:
            own[kind] = count
        elif count:
            own.setdefault(kind, {})[name] = count
    return [Tally(**fields[place]) for place in sorted(fields) if all(place)]


def _counts(tallies: Sequence[Tally], measures: Sequence[str]) -> Counts:
    rates = (tally.rate(measure) for tally in tallies for measure in measures)
    pairs = np.array([(rate.count, rate.total) for rate in rates], np.int64)
    return pairs.reshape(len(tallies), len(measures), 2)


def findings_of(
    tallies: Iterable[Tally], unit: str | None = None, *, only: str | None = None
) -> ReviewFindings:
    """Add up some tallies, which may repeat a period and a group, and compare their parts.

    With `only`, the totals and the groups are that period's, and the others serve to show change.
    """
    entries = [entry for tally in tallies for entry in _entries(tally)]
    columns = ["period", "group", "kind", "name", "count"]
    counts = pd.DataFrame(entries, columns=columns, dtype=object).astype({"count": int})
    shown = counts if only is None else counts[counts.period == only]
    periods = _sums(counts, "period")
    groups = sorted(_sums(shown, "group"), key=lambda group: -group.rows)

    measures = [NEGATIVE, *counts.name[counts.kind == "complaints"].unique()]
    comparer = Comparer(measures, [own.period for own in periods], [own.group for own in groups])
    traced = comparer.groups[:MOST_TRACED]
    cells = _sums(counts[counts.group.isin(traced)], "group", "period")
    by_place = {(cell.group, cell.period): cell for cell in cells}
    series = {
        group: [by_place.get((group, own), Tally(own, group)) for own in comparer.periods]
        for group in traced
    }
    by_group = np.array([_counts(own, measures) for own in series.values()])
    return ReviewFindings(
        _sums(shown)[0],
        periods,
        groups,
        series,
        comparer.changes(_counts(periods, measures), by_group),
        comparer.outliers(_counts(groups, measures)),
        unit,
    )
