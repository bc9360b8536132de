"""The share of women in a list and in its parts, and the differences that the counts support."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

import numpy as np
import pandas as pd

from bot.answers.people import Place
from classifier.weights import Share, Weights

# For each of three questions: time, groups, and first against last authors. So a list without any
# difference gets a claim at most three times in a hundred.
_FALSE_CLAIMS: Final = 0.01
FEWEST: Final = 20
"""Distinct names on each side of a comparison. With fewer, the normal approximation fails."""
_BORNE_OUT: Final = 0.5  # Of the difference that was tested. Less would puzzle the reader.
_MOST_COMPARED: Final = 50  # The largest groups. Each further one would make all harder to tell.
_MOST_OUTLIERS: Final = 3  # As many as a short message has room for.


@dataclass(frozen=True)
class Part:
    """Some of a list's people. A person counts each time that they are listed."""

    name: str
    rows: int
    people: int
    unknown: int
    women: Share | None
    """Of those who are not unknown; None if all are."""


@dataclass(frozen=True)
class Slice:
    """The whole list, a period or a group."""

    all: Part
    first: Part | None
    last: Part | None
    """Its first and last authors, if the file lists several people in a row."""


@dataclass(frozen=True)
class Difference:
    """Two parts whose shares differ by more than chance and wrong guesses explain."""

    one: Part
    other: Part
    is_higher: bool
    """Whether the first has the greater share of women."""


@dataclass(frozen=True)
class NameFindings:
    """All that a report says about names."""

    whole: Slice
    distinct: Part
    initials: int
    """How many of the unknown are a surname with initials."""
    periods: list[Slice]
    """In order."""
    groups: list[Slice]
    """Largest first."""
    change: Difference | None
    """The late periods against the early ones."""
    first_against_last: Difference | None
    outliers: list[Difference]
    """Clearest first. Each is a group against all those that are not before it here."""


@dataclass(frozen=True)
class _Estimator:
    weights: Weights
    has_lists: bool

    def part(self, name: str, people: pd.DataFrame) -> Part:
        entries, places = people.entry.to_numpy(), people.place.to_numpy()
        return self._part(name, entries, int(np.sum(places == Place.FIRST)))

    def _part(self, name: str, entries: np.ndarray, rows: int) -> Part:
        known = entries[entries >= 0]
        women = self.weights.share(known) if known.size else None
        return Part(name, rows, entries.size, entries.size - known.size, women)

    def slice(self, name: str, people: pd.DataFrame) -> Slice:
        if not self.has_lists:
            return Slice(self.part(name, people), None, None)
        entries, places = people.entry.to_numpy(), people.place.to_numpy()
        first, last = (entries[places == place] for place in (Place.FIRST, Place.LAST))
        return Slice(
            self._part(name, entries, first.size),
            self._part(name, first, first.size),
            self._part(name, last, last.size),
        )

    def slices(self, people: pd.DataFrame, column: str) -> list[Slice]:
        return [self.slice(name, own) for name, own in people.groupby(column) if name]

    def margin(self, one: pd.DataFrame, other: pd.DataFrame, comparisons: int = 1) -> float:
        """The least by which one share surely exceeds another: below 0 if it is lower, else 0.

        The test is on each side's distinct names, so that no prolific author makes or hides a
        difference. The shares that are shown count every authorship, and must bear it out.
        """
        listed = [side.entry.to_numpy() for side in (one, other)]
        listed = [entries[entries >= 0] for entries in listed]
        sides = [np.unique(entries) for entries in listed]
        sizes = np.array([side.size for side in sides])
        if sizes.min() < FEWEST:
            return 0
        z = NormalDist().inv_cdf(1 - _FALSE_CLAIMS / 2 / comparisons)  # Bonferroni's correction.
        gap = self.weights.contrast(np.concatenate(sides), ([1, -1] / sizes).repeat(sizes), z)
        margin = max(gap.low, 0) + min(gap.high, 0)
        shown = np.subtract(*(self.weights.values[entries].mean().clip(0, 1) for entries in listed))
        return margin if margin and shown / gap.estimate > _BORNE_OUT else 0


def _span(periods: pd.Index) -> str:
    return str(periods[0] if len(periods) == 1 else f"{periods[0]} – {periods[-1]}")


def _change(estimator: _Estimator, people: pd.DataFrame) -> Difference | None:
    """The last third of the names against the first, in whole periods.

    That finds a steady trend nearly as often as a fitted line does, and no thin period decides it.
    """
    sizes = people.period[(people.period != "") & (people.entry >= 0)].value_counts().sort_index()
    if len(sizes) < 2:
        return None
    through = sizes.cumsum().to_numpy()[:-1] / sizes.sum()
    early_end, late_start = (np.abs(through - third).argmin() + 1 for third in (1 / 3, 2 / 3))
    spans = sizes.index[late_start:], sizes.index[:early_end]
    late, early = (people[people.period.between(span[0], span[-1])] for span in spans)
    if not (margin := estimator.margin(late, early)):
        return None
    parts = estimator.part(_span(spans[0]), late), estimator.part(_span(spans[1]), early)
    return Difference(*parts, margin > 0)


def _outliers(estimator: _Estimator, people: pd.DataFrame, groups: list[Slice]) -> list[Difference]:
    """The clearest is set aside each time, or it would make the ordinary ones look unusual too."""
    parts = {group.all.name: group.all for group in groups}
    large = [name for name, part in parts.items() if part.people - part.unknown >= FEWEST]
    large = large[: 1 if len(parts) == 2 else _MOST_COMPARED]  # Two groups make one comparison.
    left, comparisons = people[people.group != ""].astype({"group": "category"}), len(large)
    found: list[Difference] = []
    while large and len(found) < _MOST_OUTLIERS:
        margins = {
            name: estimator.margin(left[left.group == name], left[left.group != name], comparisons)
            for name in large
        }
        clearest = max(large, key=lambda name: abs(margins[name]))
        if not margins[clearest]:
            break
        large.remove(clearest)
        part, left = parts.pop(clearest), left[left.group != clearest]
        rest = estimator.part(next(iter(parts)) if len(parts) == 1 else "", left)
        found.append(Difference(part, rest, margins[clearest] > 0))
    return found


def _first_against_last(
    estimator: _Estimator, people: pd.DataFrame, whole: Slice
) -> Difference | None:
    margin = estimator.margin(*(people[people.place == at] for at in (Place.FIRST, Place.LAST)))
    if not (margin and whole.first and whole.last):
        return None
    return Difference(whole.first, whole.last, margin > 0)


def findings_of(people: pd.DataFrame, weights: Weights, initials: int) -> NameFindings:
    """From a row for each time that a person is listed.

    Its columns are the name's `key`, its `entry` among the weights or -1, its `place` in its list,
    and its `period` and `group`, which may be empty.
    """
    estimator = _Estimator(weights, bool((people.place > Place.FIRST).any()))
    whole = estimator.slice("", people)
    groups = sorted(estimator.slices(people, "group"), key=lambda group: -group.all.people)
    return NameFindings(
        whole,
        estimator.part("", people.drop_duplicates("key")),
        initials,
        estimator.slices(people, "period"),
        groups,
        _change(estimator, people),
        _first_against_last(estimator, people, whole),
        _outliers(estimator, people, groups),
    )
