"""Writes results in the columns and coding of a sample submission."""

from pathlib import Path
from typing import IO

from bot.reports.columns import CONTENT
from bot.reports.labeller import Batch
from bot.tables.added import Added, Columns
from bot.tables.cells import Row
from bot.tables.errors import FileError, about
from bot.tables.source import Choices, Source
from bot.tables.table import Table, open_table
from bot.tables.writers import CsvLines, encode
from classifier import Task
from classifier.labels import coding


class TemplateWriter:
    """The template's last column gets the label; the others are copied from the input.

    A template has no way to say `unknown`, so such a row gets the side that the prior favours.
    """

    def __init__(self, out: IO[bytes], table: Table, task: Task, path: Path) -> None:
        with about(path):
            template = open_table(Source(path.name, path), Choices(header=True), CONTENT)
            *copied, _ = template.header
            if missing := [name for name in copied if table.find(name) is None]:
                raise FileError("The input has no column {name}.", name=missing[0])
            meaning = coding(task, template.values(len(copied)))
        codes = {label: value for value, label in sorted(meaning.items(), reverse=True)}
        # A sample often holds one value only: all zeros, or all 0.5.
        usual = task.labels if meaning and not any(map(str.isdecimal, meaning)) else ("0", "1")
        self._codes = [
            (codes.get(label, other),) for label, other in zip(task.labels, usual, strict=True)
        ]
        self._copied = [table.find(name) or 0 for name in copied]
        self._out, self._table, self._task, self._lines = out, table, task, CsvLines()
        self._emit([template.header])

    @property
    def guarded(self) -> int:
        """How many formula-like cells got a leading apostrophe."""
        return self._lines.guarded

    def _emit(self, rows: list[list[str]]) -> None:
        self._out.write(encode("".join(line + "\n" for line in self._lines(rows))))

    def columns_of(self, batch: Batch) -> list[Columns]:
        """The one added column: each row's side, in the template's coding."""
        rows, results = batch.by_task[self._task.name]
        if rows.size > len(batch.rows):
            raise FileError("A template has one label a row, but some cells name several people.")
        return [Columns(self._codes, (results.predictions.scores > 0).astype(int))]

    def write(self, batch: list[Row], added: Added) -> None:
        """Add the rows that are not blank."""
        columns = [
            *(self._table.column(batch, at) for at in self._copied),
            [str(cells[0]) for cells in added.rows()],
        ]
        blank = set(added.blank)
        self._emit(
            [list(row) for at, row in enumerate(zip(*columns, strict=True)) if at not in blank]
        )

    def close(self) -> None:
        """Nothing is held back."""
