"""Gathers a file's summary, batch by batch, in bounded memory."""

import heapq
from collections import Counter
from dataclasses import dataclass, field
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bot.files.cells import Row
from bot.files.columns import Plan, with_role
from bot.files.headings import Role
from bot.files.results import Models, Results
from bot.files.table import Table
from bot.summary.topics import Topic, topics
from bot.summary.trend import Period, Trend, date_parts
from classifier import GENDER, SENTIMENT, UNKNOWN, Predictions
from classifier.labels import label_of_stars, number_in
from classifier.prevalence import Prevalence, Share

SAMPLE: Final = 10_000
"""Topics come from at most this many reviews, drawn evenly from the file."""
_REVIEW_START: Final = 400
_EXAMPLES: Final = 3


@dataclass(frozen=True, order=True)
class Disagreement:
    """A row whose stars say one thing and whose text surely says the other."""

    strength: float
    row: int
    stars: float
    text: str


@dataclass
class Summary:
    """A file's figures."""

    counts: dict[str, Counter[str]] = field(default_factory=dict)
    """By task: rows by label, with the unsure ones under the task's "neither"."""
    male_share: Share | None = None
    complaints: list[Topic] = field(default_factory=list)
    praise: list[Topic] = field(default_factory=list)
    sampled: bool = False
    trend: list[Period] = field(default_factory=list)
    dates_ambiguous: bool = False
    disagreeing: int | None = None
    """None without a column of stars."""
    disagreements: list[Disagreement] = field(default_factory=list)


def _date_column(table: Table) -> int | None:
    def dated(at: int) -> bool:
        values = table.values(at)[:50]
        plain_numbers = all(map(str.isdecimal, values)) and at != with_role(table, Role.DATE)
        return not plain_numbers and sum(
            date_parts(v) is not None and len(v) < 40 for v in values
        ) > 0.8 * len(values)

    headed = with_role(table, Role.DATE)
    return next(
        (at for at in (headed, *range(len(table.header))) if at is not None and dated(at)), None
    )


def _stars_column(table: Table) -> int | None:
    at = with_role(table, Role.STARS)
    stars = (
        []
        if at is None
        else [n for value in table.values(at) if (n := number_in(value)) is not None]
    )
    tens = at is not None and "10" in table.values(at)
    return at if stars and 2 < max(stars) <= 5 and not tens else None


class Gatherer:
    """Call it with each labelled batch, then `finish`."""

    def __init__(self, table: Table, plan: Plan) -> None:
        self._table, self._plan = table, plan
        self._dates, self._stars = _date_column(table), _stars_column(table)
        self._summary = Summary(disagreeing=None if self._stars is None else 0)
        self._names, self._trend = Prevalence(), Trend()
        self._random = np.random.default_rng(0)
        self._sample: list[tuple[float, str]] = []
        self._done = table.skip

    def __call__(self, batch: list[Row], results: Results) -> None:
        """Take in a batch."""
        texts = self._table.column(batch, self._plan.column)
        for task, (rows, found) in results.found.items():
            labels = np.where(found.known & ~found.sure, found.task.middles[-1], found.labels)
            counts = self._summary.counts.setdefault(task, Counter())
            counts.update(labels.tolist())
            counts[UNKNOWN] -= sum(not texts[row].strip() for row in rows[~found.known].tolist())
            if task == GENDER.name:
                self._names.add(found)
            else:
                self._reviews(batch, texts, rows[found.known], found.where(found.known))
        self._done += len(batch)

    def _reviews(
        self, batch: list[Row], texts: list[str], rows: NDArray[np.intp], found: Predictions
    ) -> None:
        drawn = zip(
            self._random.random(rows.size).tolist(),
            (texts[r][:_REVIEW_START] for r in rows),
            strict=True,
        )
        self._sample += drawn
        if len(self._sample) > SAMPLE:
            self._sample, self._summary.sampled = sorted(self._sample)[:SAMPLE], True
        chosen = [batch[row] for row in rows]
        if self._dates is not None:
            self._trend.add(
                self._table.column(chosen, self._dates), (found.sure & (found.scores > 0)).tolist()
            )
        if self._stars is not None:
            given = map(number_in, self._table.column(chosen, self._stars))
            odd = [
                Disagreement(guess.probability or 0, self._done + row + 1, stars, texts[row])
                for row, stars, guess in zip(rows.tolist(), given, found, strict=True)
                if stars
                and guess.sure
                and label_of_stars(stars) not in (guess.label, SENTIMENT.middles[-1])
            ]
            self._summary.disagreeing = (self._summary.disagreeing or 0) + len(odd)
            self._summary.disagreements = heapq.nlargest(
                _EXAMPLES, self._summary.disagreements + odd
            )

    def finish(self, models: Models) -> Summary:
        """Work out what needs the whole file."""
        summary = self._summary
        summary.male_share = self._names.share()
        if self._sample:
            summary.complaints, summary.praise = topics(
                models(SENTIMENT.name), [text for _, text in self._sample]
            )
            summary.trend, summary.dates_ambiguous = self._trend.periods(), self._trend.ambiguous
        return summary
