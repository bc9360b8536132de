"""A file sent in chat, labelled in a worker process. Nothing of it touches the disk."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePath
from typing import Final

from bot.answers.corrections import Corrections
from bot.learning.stack import Stack
from bot.locales import Translator, translatable
from bot.messages.outlet import MAX_UPLOAD
from bot.messages.quoting import lines, shorten
from bot.reports.columns import CONTENT, plan_for
from bot.reports.labeller import Batch, Labeller
from bot.reports.summary import Gatherer
from bot.reports.text import summary_text
from bot.tables.errors import FileError
from bot.tables.formats import format_of, writer_for
from bot.tables.source import Choices, Source
from bot.tables.spreadsheets import would_change
from bot.tables.table import Table, open_table
from classifier import Model

MAX_ROWS: Final = 200_000
MAX_CELLS: Final = 6_000_000
_MAX_MEMORY: Final = 2 << 30


@dataclass(frozen=True)
class Job:
    """All that the worker needs."""

    source: Source
    choices: Choices
    language: str
    stacks: dict[str, Stack]
    corrections: Corrections


@dataclass(frozen=True)
class Delivery:
    """What goes back to the chat."""

    name: str
    content: bytes
    rows: int
    corrected: int
    column: str
    summary: str
    """HTML."""
    chart: bytes | None


def _survey(table: Table) -> tuple[int, bool]:
    """How many rows there are, within the limits, and whether Excel would alter any cell."""
    rows, used, width = 0, 0, len(table.header)
    fragile = not table.grid.typed and any(map(would_change, chain(table.header, *table.titles)))
    for batch in table.batches():
        rows, used = rows + len(batch), used + sum(map(any, batch))
        # Blank rows, of which a stray cell leaves a million, cost only a byte a cell of the result.
        if used > MAX_ROWS or used * width > MAX_CELLS or rows * width > MAX_UPLOAD:
            message = translatable(
                "In chat I take up to {rows} rows and {cells} cells. Split the file, or use the"
                " command line."
            )
            raise FileError(message, rows=f"{MAX_ROWS:,}", cells=f"{MAX_CELLS:,}")
        cells = filter(None, chain.from_iterable(batch))
        fragile = fragile or (not table.grid.typed and any(map(would_change, cells)))
    return rows, fragile


def run(job: Job, report: Callable[[float], None]) -> Delivery:
    """Label the file and sum it up, reporting the share that is done."""
    from bot.reports.charts.summary import draw

    def models(task: str) -> Model:
        return job.stacks[task].model

    with _bounded_memory():
        table = open_table(job.source, job.choices, CONTENT)
    plan, (size, fragile), done = plan_for(table, job.choices), _survey(table), 0
    suffix = ".xlsx" if fragile else format_of(table, job.source.suffix)
    gather, out = Gatherer(table), io.BytesIO()

    def watch(batch: Batch) -> None:
        nonlocal done
        gather(batch)
        done += len(batch.rows)
        report(done / size)

    labeller = Labeller(table, plan, models, job.corrections)
    totals = labeller.run(writer_for(out, table, labeller.headings, suffix, in_memory=True), watch)
    if out.tell() > MAX_UPLOAD:
        raise FileError(
            translatable(
                "The labelled file would be over Telegram's 50 MB. Split it, or use the command"
                " line."
            )
        )
    summary, _ = gather.finish(models), Translator(job.language)
    damage = table.damage()
    text = lines([summary_text(_, summary), *(["", damage.notice(_)] if damage else [])])
    name = f"{shorten(PurePath(job.source.name).stem, 60)}-labelled{suffix}"
    return Delivery(
        name,
        out.getvalue(),
        totals.rows,
        totals.corrected,
        table.name_of(plan.column),
        str(text),
        draw(_, summary),
    )


@contextmanager
def _bounded_memory() -> Iterator[None]:
    """A workbook that was made to mislead its reader must not fill the machine."""
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    if before[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
