"""The files of one message or album, labelled in a worker process. Nothing touches the disk."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import Final, TypeVar

from markupsafe import Markup

from bot.answers.corrections import Corrections
from bot.learning.stack import Stack
from bot.locales import Translator, translatable
from bot.messages.outlet import MAX_UPLOAD
from bot.messages.quoting import lines, plain, quote, shorten
from bot.reports.columns import Plan
from bot.reports.facet_columns import FacetColumns, facet_columns
from bot.reports.findings.section import Timescale
from bot.reports.inputs import Input, together
from bot.reports.labeller import Batch, Labeller
from bot.reports.survey import Survey
from bot.reports.topic_columns import TopicReader
from bot.tables.cells import as_text
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.formats import text_writer
from bot.tables.source import Choices, Source
from bot.tables.table import Table
from classifier import GENDER, Model

MAX_ROWS: Final = 200_000
MAX_CELLS: Final = 6_000_000
# Topics are read for at most so many reviews, and so many bytes of them: a few minutes' work.
TOPIC_REVIEWS: Final = 12_000
TOPIC_BYTES: Final = 3_000_000
NO_COLUMN: Final = ""
"""The answer that none of the columns that were offered should be used."""
_LONGEST_WORKBOOK_CELL: Final = 32_767
_MOST_NOTICES: Final = 5  # With more, the message could pass Telegram's limit.
_MAX_MEMORY: Final = 2 << 30

T = TypeVar("T")
Answers = Sequence[tuple[str, str]]
"""Each question's option, with what the sender chose."""


@dataclass(frozen=True)
class Job:
    """All that the worker needs."""

    sources: list[Source]
    choices: Choices
    answers: Answers
    language: str
    stacks: dict[str, Stack]
    corrections: Corrections


@dataclass(frozen=True)
class Delivery:
    """What goes back to the chat, for the files of one task."""

    name: str
    content: bytes
    rows: int
    corrected: int
    column: str
    summary: str
    """HTML."""
    chart: bytes | None


def run(job: Job, report: Callable[[float], None]) -> list[Delivery]:
    """Label the files and report on them, telling `report` the share that is done."""
    _, by_task, notices = Translator(job.language), dict[str, list[Input]](), []
    for source in job.sources:
        try:
            with _bounded_memory():
                opened = _answered(partial(Input.of, source), job.choices, job.answers)
            _check_limits(opened.table)
        except FileError as error:
            if len(job.sources) == 1:
                raise
            if isinstance(error, AmbiguousError):
                error.file = source.name
                raise
            cause = _(error.template, **error.values)
            notices.append(_("I left {name} out. {cause}", name=quote(source.name), cause=cause))
        else:
            by_task.setdefault(opened.plan.task, []).append(opened)
    if not by_task:
        raise FileError(translatable("I can use none of these files. {cause}"), cause=cause)
    works = [_Work.of(job, inputs) for inputs in by_task.values()]  # Any question comes first.
    size, done = sum(work.survey.rows for work in works), 0

    def watch(batch: Batch) -> None:
        nonlocal done
        done += len(batch.rows)
        report(done / size)

    return [work.deliver(watch, [] if at else notices) for at, work in enumerate(works)]


def _answered(attempt: Callable[[Choices], T], choices: Choices, answers: Answers) -> T:
    """An answer is used only where its question arises, since an album's files may differ."""
    try:
        return attempt(choices)
    except AmbiguousError as question:
        field = question.option.replace("-", "_")
        for option, answer in answers:
            fits = option == question.option and answer in (*question.choices, NO_COLUMN)
            if fits and getattr(choices, field) is None:
                return _answered(attempt, replace(choices, **{field: answer}), answers)  # type: ignore[arg-type]
        raise


def _check_limits(table: Table) -> None:
    rows, used, width = 0, 0, len(table.header)
    for batch in table.batches():
        rows, used = rows + len(batch), used + sum(map(any, batch))
        # Blank rows, of which a stray cell leaves a million, cost only a byte a cell of the result.
        if used > MAX_ROWS or used * width > MAX_CELLS or rows * width > MAX_UPLOAD:
            message = translatable(
                "In chat I take up to {rows} rows and {cells} cells. Split the file, or use the"
                " command line."
            )
            raise FileError(message, rows=f"{MAX_ROWS:,}", cells=f"{MAX_CELLS:,}")


def _fits_a_workbook(table: Table) -> bool:
    cells = filter(None, chain.from_iterable(chain.from_iterable(table.batches())))
    return all(len(as_text(cell)) <= _LONGEST_WORKBOOK_CELL for cell in cells)


def _facet_columns(table: Table, plan: Plan, survey: Survey, choices: Choices) -> FacetColumns:
    """In chat a question costs one tap, so the groups are asked for too."""
    columns = facet_columns(table, plan, survey, choices)
    if columns.possible_groups:
        question = translatable("Which column's groups should I compare?")
        raise AmbiguousError(question, "by", list(map(table.name_of, columns.possible_groups)))
    return columns


@dataclass(frozen=True)
class _Work:
    """The files of one task, with nothing left to ask."""

    job: Job
    inputs: list[Input]
    table: Table
    plan: Plan
    survey: Survey
    columns: FacetColumns

    @classmethod
    def of(cls, job: Job, inputs: list[Input]) -> "_Work":
        table, plan = together(inputs, job.choices)
        if table.is_joined:
            _check_limits(table)
        survey = Survey.of(table, plan.column)
        columns = _answered(partial(_facet_columns, table, plan, survey), job.choices, job.answers)
        return cls(job, inputs, table, plan, survey, columns)

    def deliver(self, watch: Callable[[Batch], None], notices: list[Markup]) -> Delivery:
        # The bot imports this module, and only the worker should load pandas.
        from bot.reports.outputs.workbook import ReportSheets
        from bot.reports.reporter import Reporter
        from bot.tables.workbook_writer import WorkbookWriter, new_workbook

        def models(task: str) -> Model:
            return self.job.stacks[task].model

        _, table, plan, out = Translator(self.job.language), self.table, self.plan, io.BytesIO()
        excess = max(1, self.survey.texts / TOPIC_REVIEWS, self.survey.text_bytes / TOPIC_BYTES)
        topics = TopicReader(fast=False, share=1 / excess, corrections=self.job.corrections)
        reporter = Reporter(table, plan, self.columns, Timescale(), models, topics)
        labeller = Labeller(table, plan, models, self.job.corrections, reporter).weighing()
        suffix = ".xlsx" if _fits_a_workbook(table) else ".csv"
        if suffix == ".csv":
            totals = labeller.run(text_writer(out, table, labeller.headings, suffix), watch)
            report = reporter.finish()
        else:
            with new_workbook(out, in_memory=True) as book:
                # They come first, since a phone's preview opens on the first sheet.
                sheets = ReportSheets(_, book, plan.task != GENDER.name, table.grid.sheets)
                writer = WorkbookWriter(book, table, labeller.headings, plain(_("Labelled rows")))
                totals = labeller.run(writer, watch)
                sheets.fill(report := reporter.finish())
        if out.tell() > MAX_UPLOAD:
            raise FileError(
                translatable(
                    "The labelled file would be over Telegram's 50 MB. Split it, or use the command"
                    " line."
                )
            )
        notices = [*notices, *self._damage(_)][:_MOST_NOTICES]
        return Delivery(
            f"{shorten(PurePath(self.inputs[0].source.name).stem, 60)}-labelled{suffix}",
            out.getvalue(),
            totals.rows,
            totals.corrected,
            table.name_of(plan.column),
            str(lines([*report.message(_), *[Markup()] * bool(notices), *notices])),
            report.chart(_),
        )

    def _damage(self, _: Translator) -> Iterator[Markup]:
        for own in self.inputs:
            if damage := own.table.damage():
                name = [quote(own.source.name)] * self.table.is_joined
                yield Markup(" ").join([*name, damage.notice(_)])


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
