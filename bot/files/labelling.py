"""Streams a table through the models into a writer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

import numpy as np

from bot.files.cells import Row
from bot.files.columns import Plan, result_headings
from bot.files.results import Models, Overrule, Results, answer
from bot.files.table import Table
from bot.files.writers import DelimitedWriter, JsonLinesWriter, Writer

FORMATS = (".csv", ".tsv", ".jsonl", ".xlsx")


@dataclass(frozen=True)
class Totals:
    """What a run did. Blank rows are not counted."""

    rows: int
    unknown: int
    guarded: int


def format_of(table: Table, suffix: str) -> str:
    """The output format that suits an input."""
    if table.grid.sheets:
        return ".xlsx"
    return ".jsonl" if table.grid.keyed else ".tsv" if suffix == ".tsv" else ".csv"


def writer_for(
    out: IO[bytes], table: Table, suffix: str, *, bom: bool = True, in_memory: bool = False
) -> Writer:
    """A writer for one of `FORMATS`."""
    added = result_headings(table)
    if suffix == ".xlsx":
        from bot.files.workbook_writer import WorkbookWriter

        return WorkbookWriter(out, table, added, in_memory)
    if suffix == ".jsonl":
        return JsonLinesWriter(out, table, added)
    return DelimitedWriter(out, table, added, "\t" if suffix == ".tsv" else ",", bom)


def label_table(
    table: Table,
    plan: Plan,
    models: Models,
    writer: Writer,
    watch: Callable[[list[Row], Results], None],
    overrule: Overrule | None = None,
) -> Totals:
    """Label every row, in bounded memory. `watch` sees each batch once it is written."""
    rows = known = 0
    for batch in table.batches():
        results = answer(table.column(batch, plan.column), plan, models, overrule)
        writer.write(batch, results)
        watch(batch, results)
        rows += len(batch) - len(results.blank_rows(batch))
        known += sum(int(np.count_nonzero(found.known)) for _, found in results.found.values())
    writer.close()
    return Totals(rows, rows - known, writer.guarded)
