"""Gathers a file's summary, batch by batch, in bounded memory."""

import heapq
from collections import Counter
from dataclasses import dataclass, field
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bot.answers.verdicts import Results
from bot.reports.columns import with_role
from bot.reports.labeller import Batch, Models
from bot.reports.topics import Topic, topics
from bot.reports.trend import Period, Trend, date_parts
from bot.tables.headings import Role
from bot.tables.table import Table
from classifier import GENDER, SENTIMENT, UNKNOWN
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
    """By task: rows by verdict."""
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
    headed = with_role(table, Role.DATE)

    def dated(at: int) -> bool:
        values = table.values(at)[:50]
        plain_numbers = at != headed and all(v.replace(".", "", 1).isdecimal() for v in values)
        return not plain_numbers and sum(
            date_parts(v) is not None and len(v) < 40 for v in values
        ) > 0.8 * len(values)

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

    def __init__(self, table: Table) -> None:
        self._table = table
        self._dates, self._stars = _date_column(table), _stars_column(table)
        self._summary = Summary(disagreeing=None if self._stars is None else 0)
        self._names, self._trend = Prevalence(), Trend()
        self._random = np.random.default_rng(0)
        self._sample: list[tuple[float, str]] = []
        self._done = table.skip

    def __call__(self, batch: Batch) -> None:
        """Take in a batch."""
        for task, (rows, results) in batch.by_task.items():
            verdicts = results.verdicts
            counts = self._summary.counts.setdefault(task, Counter())
            counts.update(verdicts.tolist())
            unknown = rows[verdicts == UNKNOWN].tolist()
            counts[UNKNOWN] -= sum(not batch.texts[row].strip() for row in unknown)
            if task == GENDER.name:
                self._add_names(results)
            else:
                self._add_reviews(batch, rows, results)
        self._done += len(batch.rows)

    def _add_names(self, results: Results) -> None:
        guessed = np.ones(len(results.predictions), bool)
        guessed[list(results.corrected)] = False
        self._names.add(results.predictions.where(guessed))
        for result in results.corrected.values():
            self._names.add_settled(GENDER.targets[result.verdict])

    def _add_reviews(self, batch: Batch, rows: NDArray[np.intp], results: Results) -> None:
        verdicts = results.verdicts
        known = np.flatnonzero(verdicts != UNKNOWN)
        starts = [batch.texts[row][:_REVIEW_START] for row in rows[known].tolist()]
        self._sample += zip(self._random.random(known.size).tolist(), starts, strict=True)
        if len(self._sample) > SAMPLE:
            self._sample, self._summary.sampled = sorted(self._sample)[:SAMPLE], True
        chosen = [batch.rows[row] for row in rows[known].tolist()]
        if self._dates is not None:
            positive = (verdicts[known] == "positive").tolist()
            self._trend.add(self._table.column(chosen, self._dates), positive)
        if self._stars is not None:
            given = map(number_in, self._table.column(chosen, self._stars))
            odd = []
            for at, stars in zip(known.tolist(), given, strict=True):
                if stars and {label_of_stars(stars), verdicts[at]} == set(SENTIMENT.labels):
                    result, row = results[at], int(rows[at])
                    strength = 1.0 if result.correction else result.probability or 0
                    number = self._table.row_number(self._done + row)
                    odd.append(Disagreement(strength, number, stars, batch.texts[row]))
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
