"""`caicai label`: files, pipes and the progress bar."""

import gc
import gzip
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Final

from bot.cli.escaping import escaped_if_terminal
from bot.cli.models import Models, note
from bot.cli.paths import STANDARD, check_output
from bot.cli.reporting import ReportFile, write_report
from bot.errors import FatalError
from bot.locales import Translator
from bot.reports.columns import EACH_ROW, Plan
from bot.reports.countries import unread_notice
from bot.reports.findings.section import Timescale
from bot.reports.inputs import Input, together
from bot.reports.labeller import Batch, Labeller, Totals
from bot.reports.template import TemplateWriter
from bot.reports.topic_columns import TopicReader
from bot.tables.errors import about
from bot.tables.formats import FORMATS, format_of, text_writer
from bot.tables.source import Choices, Source
from bot.tables.table import Table
from bot.tables.writers import Writer
from classifier import GENDER, TASKS
from classifier.atomic import replacing

if TYPE_CHECKING:
    from bot.reports.reporter import Reporter

_BETWEEN_NOTES: Final = 20.0  # Seconds, where there is no terminal for a bar.


@dataclass(frozen=True)
class Outputs:
    """What to write."""

    rows: Path
    template: Path | None
    topics: bool
    reports: Sequence[ReportFile]
    timescale: Timescale
    translate: Translator


def label_files(
    files: Sequence[Path], choices: Choices, models: Models, outputs: Outputs, model: Path | None
) -> None:
    """Label some files as one. No row is written unless all of them can be."""
    used = [*files, outputs.template, model]
    for path in (outputs.rows, *(report.path for report in outputs.reports)):
        if path != STANDARD:
            check_output(path, used)
            used.append(path)
    gc.set_threshold(200_000)  # More than a batch of rows, which hold no cycles.
    with ExitStack() as stack:
        inputs = _inputs(stack, files, choices)
        stack.enter_context(about(files[0]) if len(files) == 1 else nullcontext())
        table, plan = together(inputs, choices)
        if outputs.topics and plan.task == GENDER.name:
            raise FatalError("--topics is for reviews, but the column holds names")
        topics = TopicReader(models.fast)
        if outputs.reports:
            reporter = _reporter(table, plan, choices, models, outputs.timescale, topics)
            labeller = Labeller(table, plan, models, annotator=reporter).weighing()
        else:
            labeller = Labeller(table, plan, models, annotator=topics if outputs.topics else None)
        writer, book = _writer(stack, labeller, inputs[0], outputs)
        columns_of = writer.columns_of if isinstance(writer, TemplateWriter) else None
        watch = stack.enter_context(_progress(inputs))
        totals = labeller.run(writer, watch, columns_of)
        report = reporter.finish() if outputs.reports else None
        if report and book:
            from bot.reports.outputs.workbook import ReportSheets

            # They come last, since programs read a workbook's first sheet.
            ReportSheets(outputs.translate, book, plan.task != GENDER.name).fill(report)
        notices = list(_notices(inputs, labeller, totals, writer))
    for notice in notices:
        note(notice)
    if report:
        for file in outputs.reports:
            write_report(outputs.translate, report, file)


def _inputs(stack: ExitStack, files: Sequence[Path], choices: Choices) -> list[Input]:
    inputs = []
    for file in files:
        source = Source(file.name, file) if file != STANDARD else stack.enter_context(_spooled())
        with about(file):
            inputs.append(opened := Input.of(source, choices))
            if len(files) > 1:
                for _batch in opened.table.batches():  # A bad row is named with its file.
                    pass
        if (task := opened.plan.task) != inputs[0].plan.task:
            raise FatalError(
                f"{files[0]} is for {inputs[0].plan.task}, but {file} is for {task}:"
                " label them apart, or give --task"
            )
    return inputs


def _reporter(
    table: Table,
    plan: Plan,
    choices: Choices,
    models: Models,
    scale: Timescale,
    topics: TopicReader,
) -> "Reporter":
    from bot.reports.facet_columns import facet_columns
    from bot.reports.reporter import Reporter
    from bot.reports.survey import Survey

    columns = facet_columns(table, plan, Survey.of(table, plan.column), choices)
    return Reporter(table, plan, columns, scale, models, topics)


def _notices(
    inputs: Sequence[Input], labeller: Labeller, totals: Totals, writer: Writer
) -> Iterator[str]:
    table, plan = labeller.table, labeller.plan
    where = f" in sheet {table.grid.sheet}" if len(table.grid.sheets) > 1 else ""
    where += f" in {len(inputs)} files" * table.is_joined
    if plan.follow_up_column is not None:
        where += f", with the follow-ups in {table.name_of(plan.follow_up_column)}"
    yield (
        f"Labelled {totals.rows:,} rows of column {table.name_of(plan.column)}{where}"
        f" ({plan.task}); unknown: {totals.unknown:,}."
    )
    for own in inputs:
        if damage := own.table.damage():
            yield f"{own.source.name}: " * table.is_joined + damage.notice()
    if totals.unread_countries:
        yield unread_notice(totals.unread_countries)
    if totals.unknown and isinstance(writer, TemplateWriter):
        yield "The template cannot say unknown, so those rows have the side that the prior favours."
    if writer.guarded:
        yield f"Formula-like cells that got a leading apostrophe: {writer.guarded:,}."


@contextmanager
def _spooled() -> Iterator[Source]:
    """Standard input as a file, since its top is read more than once."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "input").open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield Source("-", path)


def _writer(
    stack: ExitStack, labeller: Labeller, first: Input, outputs: Outputs
) -> tuple[Writer, object | None]:
    """With the workbook that it writes into, if it does."""
    table, plan = labeller.table, labeller.plan
    target, suitable = outputs.rows, format_of(first.table, first.source.suffix)
    suffix = Source(target.name, target).suffix
    if suffix in (".xls", ".ods", ".xlsm", ".json", ".parquet"):
        raise FatalError(f"cannot write {suffix}: use {', '.join(FORMATS)}")
    if outputs.template and (plan.task == EACH_ROW or suffix in FORMATS[1:]):
        raise FatalError("--template writes CSV, for one task")
    out: IO[bytes] = sys.stdout.buffer
    if target != STANDARD:
        out = stack.enter_context(stack.enter_context(replacing(target)).open("wb"))
    out = escaped_if_terminal(out)
    if target.suffix.lower() == ".gz":
        out = stack.enter_context(gzip.GzipFile("", "wb", 6, out))  # type: ignore[arg-type]
    if outputs.template:
        return TemplateWriter(out, table, TASKS[plan.task], outputs.template), None
    if suffix == ".xlsx":
        from bot.tables.workbook_writer import WorkbookWriter, new_workbook

        book = stack.enter_context(new_workbook(out, in_memory=False))
        return WorkbookWriter(book, table, labeller.headings), book
    if suffix not in FORMATS:
        suffix = ".csv" if suitable == ".xlsx" else suitable
    for_excel = target.is_file() or not (target == STANDARD or target.exists())
    return text_writer(out, table, labeller.headings, suffix, bom=for_excel), None


def _size(opened: Input) -> int:
    """In rows, to which a text file's lines are near enough."""
    if opened.table.grid.sheet:
        return len(opened.table.grid.row_places)
    if opened.table.grid.keyed:
        return sum(map(len, opened.table.batches()))
    with opened.source.open() as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))


@contextmanager
def _progress(inputs: Sequence[Input]) -> Iterator[Callable[[Batch], None]]:
    """A bar on standard error, if that is a terminal. Else a line now and then, on a long run."""
    if not sys.stderr.isatty():
        done, due = 0, time.monotonic() + _BETWEEN_NOTES

        def tell(batch: Batch) -> None:
            nonlocal done, due
            done += len(batch.rows)
            if time.monotonic() > due:
                note(f"Rows so far: {done:,}")
                due = time.monotonic() + _BETWEEN_NOTES

        yield tell
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.__stderr__)  # The bar's own control sequences are meant.
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Labelling", total=sum(map(_size, inputs)))
        yield lambda batch: bar.advance(task, len(batch.rows))
