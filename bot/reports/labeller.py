"""Streams a table through the answers into a writer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

import numpy as np
from numpy.typing import NDArray

from bot.answers.routing import route
from bot.answers.verdicts import Results, judge
from bot.reports import result_columns
from bot.reports.columns import EACH_ROW, Plan
from bot.tables.added import Added, Columns
from bot.tables.cells import Row, filled
from bot.tables.table import Table
from bot.tables.writers import Writer
from classifier import TASKS, Model

if TYPE_CHECKING:
    from bot.answers.corrections import Corrections

Models = Callable[[str], Model]
Rows = NDArray[np.intp]
_TOTALS: Final = frozenset(
    "Total|TOTAL|total|Total:|Totals|Subtotal|Grand Total|Grand total|GRAND TOTAL"
    "|合计|合计：|总计|总计：|小计|合計|合計：|總計|總計：|小計".split("|")
)
"""What a row of sums has in place of a text."""


@dataclass(frozen=True)
class Batch:
    """Some rows of a table, with their answers."""

    rows: list[Row]
    texts: list[str]
    by_task: dict[str, tuple[Rows, Results]]
    """The rows that each task was asked about, and its answers for them."""


@dataclass
class Totals:
    """What a run did. Blank rows are not counted."""

    rows: int = 0
    unknown: int = 0
    corrected: int = 0


@dataclass(frozen=True)
class Labeller:
    """Labels one table's rows, by its plan."""

    table: Table
    plan: Plan
    models: Models
    corrections: Corrections | None = None

    @property
    def headings(self) -> list[str]:
        """Those of the added columns."""
        return result_columns.result_headings(self.table, bool(self.corrections))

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
        for rows in self.table.batches():
            batch = self._answer(rows)
            answered, corrected = np.zeros(len(rows), bool), []
            for asked, results in batch.by_task.values():
                answered[asked] = results.predictions.known
                corrected += asked[list(results.corrected)].tolist()
            answered[corrected] = True
            unanswered = np.flatnonzero(~answered).tolist()
            blank = [row for row in unanswered if not filled(rows[row])]
            columns = (columns_of or self._columns)(batch)
            if self.corrections:
                columns.append(result_columns.corrected_column(len(rows), corrected))
            writer.write(rows, Added(columns, blank))
            watch(batch)
            totals.rows += len(rows) - len(blank)
            totals.unknown += len(unanswered) - len(blank)
            totals.corrected += len(corrected)
        writer.close()
        return totals

    def _answer(self, rows: list[Row]) -> Batch:
        plan, texts = self.plan, self.table.column(rows, self.plan.column)
        if not _TOTALS.isdisjoint(texts):
            texts = ["" if text in _TOTALS else text for text in texts]

        def ask(task: str, asked: list[str]) -> Results:
            return judge(self.models(task), asked, self.corrections, plan.hints)

        usual = None if plan.task == EACH_ROW else plan.task
        if usual and (plan.task_stated or not self.corrections):
            return Batch(rows, texts, {usual: (np.arange(len(texts)), ask(usual, texts))})
        tasks, by_task = np.array(route(texts, self.corrections, usual), object), {}
        for task in TASKS:
            if (chosen := np.flatnonzero(tasks == task)).size:
                by_task[task] = chosen, ask(task, [texts[row] for row in chosen.tolist()])
        return Batch(rows, texts, by_task)

    def _columns(self, batch: Batch) -> list[Columns]:
        cells = [result_columns.NO_ANSWER] * len(batch.rows)
        for task, (asked, results) in batch.by_task.items():
            exact = self.models(task).engine == "naive-bayes"  # So that it can be checked by hand.
            if len(asked) == len(batch.rows) and not (exact or results.corrected):
                return result_columns.in_bulk(results.predictions)
            for row, result in zip(asked.tolist(), results, strict=True):
                cells[row] = result_columns.cells_of(result, exact)
        return result_columns.row_by_row(cells)
