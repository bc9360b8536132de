"""Streams a table through the answers into a writer."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Final, Protocol

import numpy as np
from numpy.typing import NDArray

from bot.answers.people import People, people_in
from bot.answers.roll import Entries, Roll
from bot.answers.routing import route
from bot.answers.verdicts import Results, judge
from bot.reports import result_columns
from bot.reports.columns import EACH_ROW, TOTALS, Plan
from bot.reports.countries import countries_in, unread
from bot.reports.follow_ups import FollowUp, read_together
from bot.tables.added import Added, Cells, Columns
from bot.tables.cells import Row, filled
from bot.tables.table import Table
from bot.tables.writers import Writer
from classifier import GENDER, SENTIMENT, TASKS, Model

if TYPE_CHECKING:
    from bot.answers.corrections import Corrections

Models = Callable[[str], Model]
Rows = NDArray[np.intp]
_FIRST_STEP: Final = 200  # Rows: a second or two with the encoder.
_QUICK: Final = 0.5  # Seconds. A step that takes less is doubled.


@dataclass(frozen=True)
class Batch:
    """Some rows of a table, with their answers."""

    rows: list[Row]
    texts: list[str]
    """A review's has any follow-up after it, and no seller's reply."""
    by_task: dict[str, tuple[Rows, Results]]
    """The rows that each task was asked about, and its answers for them.

    A row comes once for each person that it names.
    """
    people: People | None = None
    """Whom the gender task was asked about."""
    entries: Entries | None = None
    """The same people in the labeller's roll, if it has one."""
    follow_ups: dict[int, FollowUp] = field(default_factory=dict)
    """By row."""


class Annotator(Protocol):
    """Adds columns of its own after the labeller's."""

    @property
    def headings(self) -> list[str]:
        """Those of its columns."""

    def __call__(self, batch: Batch, /) -> list[Columns]:
        """Its cells for a batch. It gets each once, in order."""


@dataclass
class Totals:
    """What a run did. Blank rows are not counted."""

    rows: int = 0
    unknown: int = 0
    """Rows with no answer for anything in them."""
    corrected: int = 0
    unread_countries: int = 0


@dataclass(frozen=True)
class Labeller:
    """Labels one table's rows, by its plan."""

    table: Table
    plan: Plan
    models: Models
    corrections: Corrections | None = None
    annotator: Annotator | None = None
    roll: Roll | None = None

    def weighing(self) -> Labeller:
        """This labeller, also giving each name its weight. That takes a pass through the table."""
        if self.plan.task not in (GENDER.name, EACH_ROW):
            return self

        def names() -> Iterator[tuple[Sequence[str], Results]]:
            for rows in self.table.batches():
                batch = self._answer(rows, [GENDER.name])
                if batch.people:
                    yield batch.people.names, batch.by_task[GENDER.name][1]

        return replace(self, roll=Roll.of(names()))

    @property
    def headings(self) -> list[str]:
        """Those of the added columns."""
        further = [result_columns.CORRECTED] * bool(self.corrections)
        further += [result_columns.WEIGHT] * bool(self.roll)
        further += self.annotator.headings if self.annotator else []
        return result_columns.result_headings(self.table, further)

    def run(
        self,
        writer: Writer,
        watch: Callable[[Batch], None],
        columns_of: Callable[[Batch], list[Columns]] | None = None,
    ) -> Totals:
        """Label every row, in bounded memory.

        `watch` sees each batch once it is written. `columns_of` replaces the usual added columns.
        """
        totals = Totals()
        for rows in self._steps():
            batch = self._answer(rows)
            answered, corrected = np.zeros(len(rows), bool), []
            for asked, results in batch.by_task.values():
                answered[asked[results.predictions.known]] = True
                corrected += asked[list(results.corrected)].tolist()
            answered[corrected] = True
            unanswered = np.flatnonzero(~answered).tolist()
            blank = [row for row in unanswered if not filled(rows[row])]
            columns = (columns_of or self._columns)(batch) + self._further_columns(batch)
            writer.write(rows, Added(columns, blank))
            watch(batch)
            totals.rows += len(rows) - len(blank)
            totals.unknown += len(unanswered) - len(blank)
            totals.corrected += len(set(corrected))
            totals.unread_countries += unread(self._countries(rows))
        writer.close()
        return totals

    def _steps(self) -> Iterator[list[Row]]:
        """The table's batches, in pieces while they are slow, so that progress can be shown."""
        size = _FIRST_STEP
        for rows in self.table.batches():
            start = 0
            while start < len(rows):
                began, step = time.monotonic(), rows[start : start + size]
                yield step
                start += size
                if len(step) == size and time.monotonic() - began < _QUICK:
                    size *= 2

    def _answer(self, rows: list[Row], tasks: Collection[str] = TASKS) -> Batch:
        texts = self.table.column(rows, self.plan.column)
        if not TOTALS.isdisjoint(texts):
            texts = ["" if text in TOTALS else text for text in texts]
        by_task, people, entries = {}, None, None
        judged, follow_ups = texts, dict[int, FollowUp]()
        if self.plan.task == SENTIMENT.name:
            later = self._cells(rows, self.plan.follow_up_column)
            texts, judged, follow_ups = read_together(self.models(SENTIMENT.name), texts, later)
        for task, (chosen, own) in self._routed(judged).items():
            if task not in tasks:
                continue
            asked, owners, hints = own, chosen, self.plan.hints
            if task == GENDER.name:
                people = people_in(own, self.plan.style)
                asked, owners = people.names, chosen[people.rows]
                hints = replace(hints, countries=countries_in(self._countries(rows)))
                hints = hints.of_texts(owners.tolist())
            results = judge(self.models(task), asked, self.corrections, hints)
            by_task[task] = owners, results
            if task == GENDER.name and self.roll:
                entries = self.roll.find(asked, results)
        return Batch(rows, texts, by_task, people, entries, follow_ups)

    def _countries(self, rows: list[Row]) -> list[str]:
        return self._cells(rows, self.plan.country_column)

    def _cells(self, rows: list[Row], column: int | None) -> list[str]:
        return [] if column is None else self.table.column(rows, column)

    def _routed(self, texts: list[str]) -> dict[str, tuple[Rows, Sequence[str]]]:
        """Each task's rows, and their texts."""
        plan = self.plan
        usual = None if plan.task == EACH_ROW else plan.task
        if usual and (plan.task_stated or not self.corrections):
            return {usual: (np.arange(len(texts)), texts)}
        tasks = np.array(route(texts, self.corrections, usual), object)
        chosen = {task: np.flatnonzero(tasks == task) for task in TASKS}
        return {
            task: (own, [texts[row] for row in own.tolist()])
            for task, own in chosen.items()
            if own.size
        }

    def _columns(self, batch: Batch) -> list[Columns]:
        size = len(batch.rows)
        cells: dict[int, list[Cells]] = {}
        for task, (asked, results) in batch.by_task.items():
            exact = self.models(task).engine == "naive-bayes"  # So that it can be checked by hand.
            one_a_row = len(batch.by_task) == 1 and np.array_equal(asked, np.arange(size))
            if one_a_row and not (exact or results.corrected):
                return result_columns.in_bulk(results.predictions)
            for row, result in zip(asked.tolist(), results, strict=True):
                cells.setdefault(row, []).append(result_columns.cells_of(result, exact))
        return [result_columns.row_by_row(size, cells, result_columns.NO_ANSWER)]

    def _further_columns(self, batch: Batch) -> list[Columns]:
        """Those that follow the five that every file gets."""
        size, columns = len(batch.rows), []
        if self.corrections:
            columns.append(result_columns.corrected_column(size, batch.by_task.values()))
        if self.roll:
            rows, weights = np.empty(0, np.intp), np.empty(0)
            if batch.entries:
                rows, weights = batch.by_task[GENDER.name][0], batch.entries.values
            columns.append(result_columns.weight_column(size, rows, weights))
        return columns + (self.annotator(batch) if self.annotator else [])
