"""A file sent in chat, labelled in a worker process. Nothing of it touches the disk."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import Final

from bot.chat.replies import shorten
from bot.files.cells import Row
from bot.files.columns import plan_for
from bot.files.errors import FileError
from bot.files.labelling import format_of, label_table, writer_for
from bot.files.results import Results
from bot.files.source import Choices, Source
from bot.files.spreadsheets import would_change
from bot.files.table import Table, open_table
from bot.learning.stack import Stack
from bot.learning.votes import digest_of
from bot.locales import Translator, later
from bot.summary.gathering import Gatherer
from bot.summary.telling import tell
from classifier import Model, Predictions
from storage.cipher import Cipher

MAX_ROWS: Final = 200_000
MAX_CELLS: Final = 6_000_000
MAX_UPLOAD: Final = 50 * 10**6
_MAX_MEMORY: Final = 2 << 30
_CERTAIN: Final = 40.0


@dataclass(frozen=True)
class Job:
    """All that the worker needs."""

    source: Source
    choices: Choices
    language: str
    stacks: dict[str, Stack]
    cipher: Cipher
    corrected: dict[tuple[str, bytes], str]
    """The chat's decisions, by task and digest."""


@dataclass(frozen=True)
class Delivery:
    """What goes back to the chat."""

    name: str
    content: bytes
    rows: int
    column: str
    summary: str
    """HTML."""
    chart: bytes | None


def _survey(table: Table) -> tuple[int, bool]:
    """How many rows there are, within the limits, and whether Excel would alter any cell."""
    rows, fragile = (
        0,
        not table.grid.typed and any(map(would_change, chain(table.header, *table.titles))),
    )
    for batch in table.batches():
        rows += len(batch)
        if rows > MAX_ROWS or rows * len(table.header) > MAX_CELLS:
            message = later(
                "In chat I take up to {rows} rows and {cells} cells. Split the file, or use the"
                " command line."
            )
            raise FileError(message, rows=f"{MAX_ROWS:,}", cells=f"{MAX_CELLS:,}")
        fragile = fragile or (
            not table.grid.typed and any(map(would_change, chain.from_iterable(batch)))
        )
    return rows, fragile


def _overruled(job: Job, texts: Sequence[str], found: Predictions) -> Predictions:
    scores, known, task = found.scores.copy(), found.known.copy(), found.task
    for row, text in enumerate(texts):
        if label := job.corrected.get((task.name, digest_of(job.cipher, text))):
            lean = scores[row] / _CERTAIN**4  # "Neither" keeps its side, at even odds.
            scores[row], known[row] = (2 * task.targets[label] - 1) * _CERTAIN or lean, True
    return Predictions(task, scores, known)


def run(job: Job, report: Callable[[float], None]) -> Delivery:
    """Label the file and sum it up, reporting the share that is done."""
    from bot.charts.summary import draw

    def models(task: str) -> Model:
        return job.stacks[task].model

    with _bounded_memory():
        table = open_table(job.source, job.choices)
    plan, (size, fragile), done = plan_for(table, job.choices), _survey(table), 0
    suffix = ".xlsx" if fragile else format_of(table, job.source.suffix)
    gather, out = Gatherer(table, plan), io.BytesIO()

    def watch(batch: list[Row], results: Results) -> None:
        nonlocal done
        gather(batch, results)
        done += len(batch)
        report(done / size)

    overrule = partial(_overruled, job) if job.corrected else None
    totals = label_table(
        table, plan, models, writer_for(out, table, suffix, in_memory=True), watch, overrule
    )
    if out.tell() > MAX_UPLOAD:
        raise FileError(
            later(
                "The labelled file would be over Telegram's 50 MB. Split it, or use the command"
                " line."
            )
        )
    summary, _ = gather.finish(models), Translator(job.language)
    name = f"{shorten(PurePath(job.source.name).stem, 60)}-labelled{suffix}"
    return Delivery(
        name,
        out.getvalue(),
        totals.rows,
        table.name_of(plan.column),
        str(tell(_, summary)),
        draw(_, summary),
    )


@contextmanager
def _bounded_memory() -> Iterator[None]:
    """A tiny workbook can name a cell so far out that its grid would fill the machine."""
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
