"""Makes a report of the batches that a labeller answers. It loads pandas."""

import numpy as np

from bot.locales import translatable
from bot.reports.columns import Plan
from bot.reports.facet_columns import FacetColumns
from bot.reports.facets import FacetReader
from bot.reports.findings.section import Section, Timescale
from bot.reports.labeller import Batch, Models
from bot.reports.names.gatherer import NamesGatherer
from bot.reports.report import Basis, Report
from bot.reports.result_columns import LEFT_OUT, row_by_row
from bot.reports.reviews.gatherer import ReviewsGatherer
from bot.reports.topic_columns import TopicReader
from bot.tables.added import Columns
from bot.tables.errors import FileError
from bot.tables.table import Table
from classifier import GENDER, SENTIMENT


def _basis(table: Table, plan: Plan, columns: FacetColumns, timescale: Timescale) -> Basis:
    def name(at: int | None) -> str | None:
        return None if at is None else table.name_of(at)

    in_doubt = bool(columns.dates and not columns.dates.order)
    used = {
        "text": plan.column,
        "follow_up": plan.follow_up_column,
        "date": None if in_doubt else columns.date,
        "stars": columns.stars,
        "group": columns.group,
    }
    if used["date"] is None and (timescale.since or timescale.unit):
        raise FileError(
            translatable("I found no column of dates that I can read."),
            "--since and --period need one: name it with --date-column, with dates as 2024-02-01.",
        )
    return Basis(
        {use: name(at) for use, at in used.items()},
        timescale.since,
        name(columns.date if in_doubt else columns.unread_dates),
        in_doubt,
        list(map(table.name_of, columns.possible_groups)),
    )


class Reporter:
    """An annotator, for a labeller that is `weighing`. After the run, call `finish`."""

    def __init__(
        self,
        table: Table,
        plan: Plan,
        columns: FacetColumns,
        timescale: Timescale,
        models: Models,
        topics: TopicReader,
    ) -> None:
        self._basis = _basis(table, plan, columns, timescale)
        self._facets = FacetReader(table, plan, columns, timescale.since)
        finest = columns.dates.finest if columns.dates else timescale.finest
        self._timescale = Timescale(timescale.unit, finest, timescale.since)
        self._models, self._best = models, columns.scale.best if columns.scale else 5
        self._topics = None if plan.task == GENDER.name else topics
        self._reviews: ReviewsGatherer | None = None
        self._names: NamesGatherer | None = None
        self._leaves_out = bool(self._topics or table.is_joined or timescale.since)
        self.headings = [*(topics.headings if self._topics else ()), *[LEFT_OUT] * self._leaves_out]

    def __call__(self, batch: Batch, /) -> list[Columns]:
        """Take in a batch, and give its topics and the reasons for leaving rows out."""
        facets, basis, columns, left_out = self._facets(batch.rows), self._basis, [], {}
        earlier = facets.earlier & ~facets.overlapping & ~facets.blank
        basis.rows += int(facets.counted.sum())
        basis.overlapping += int(facets.overlapping.sum())
        basis.earlier += int(earlier.sum())
        if basis.columns["date"]:
            basis.undated += int((facets.counted & np.isnat(facets.days)).sum())
        if batch.entries:
            self._names = self._names or NamesGatherer()
            self._names.add(batch, facets)
        if topics := self._topics:
            found = topics.find(batch)
            columns += topics.columns(batch, found)
            if SENTIMENT.name in batch.by_task:
                self._reviews = self._reviews or ReviewsGatherer(
                    self._models(SENTIMENT.name), topics.of_texts, self._best
                )
                left_out = self._reviews.add(batch, facets, found)
        if self._leaves_out:
            for reason, rows in ("overlap", facets.overlapping), ("before_since", earlier):
                left_out |= dict.fromkeys(np.flatnonzero(rows).tolist(), reason)
            cells = {row: [(reason,)] for row, reason in left_out.items()}
            columns.append(row_by_row(len(batch.rows), cells, ("",)))
        return columns

    def finish(self) -> Report:
        """Work out the findings."""
        sections: dict[str, Section] = {}
        for task, gatherer in (SENTIMENT.name, self._reviews), (GENDER.name, self._names):
            if gatherer:
                sections[task] = gatherer.finish(self._timescale)
        return Report(self._basis, sections)
