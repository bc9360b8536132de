"""`caicai label`: files, pipes, the progress bar and the report."""

import base64
import gc
import gzip
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from bot.cli.escaping import escaped_if_terminal
from bot.cli.models import Models, note
from bot.cli.paths import STANDARD, check_output
from bot.errors import FatalError
from bot.reports.columns import CONTENT, EACH_ROW, plan_for
from bot.reports.countries import unread_notice
from bot.reports.labeller import Batch, Labeller
from bot.reports.template import TemplateWriter
from bot.tables.errors import about
from bot.tables.formats import FORMATS, format_of, writer_for
from bot.tables.source import Choices, Source
from bot.tables.table import Table, open_table
from bot.tables.writers import Writer
from classifier import TASKS
from classifier.atomic import replacing

if TYPE_CHECKING:
    from bot.reports.summary import Summary


@dataclass(frozen=True)
class Outputs:
    """What to write."""

    rows: Path
    template: Path | None
    report: Path | None
    language: str | None

    @property
    def report_files(self) -> list[Path]:
        """The report's text and its chart, or one web page that holds both."""
        if not self.report or self.report.suffix.lower() in (".html", ".htm"):
            return [self.report] if self.report else []
        is_chart = self.report.suffix.lower() == ".png"
        text = self.report.with_suffix(".txt") if is_chart else self.report
        return [text, self.report if is_chart else self.report.with_suffix(".png")]


def label_file(
    file: Path, choices: Choices, models: Models, outputs: Outputs, others: list[Path | None]
) -> None:
    """Label one file. Nothing is written unless all of it can be."""
    used = [file, outputs.template, *others]
    for path in (outputs.rows, *outputs.report_files):
        if path != STANDARD:
            check_output(path, used)
            used.append(path)
    gc.set_threshold(200_000)  # More than a batch of rows, which hold no cycles.
    with ExitStack() as stack:
        source = Source(file.name, file) if file != STANDARD else stack.enter_context(_spooled())
        stack.enter_context(about(file))
        table = open_table(source, choices, CONTENT)
        plan = plan_for(table, choices)
        labeller = Labeller(table, plan, models)
        writer = _writer(stack, labeller, source, outputs)
        watchers = [stack.enter_context(_progress(table, source))]
        if outputs.report:
            from bot.reports.summary import Gatherer

            watchers.append(gatherer := Gatherer(table))

        def watch(batch: Batch) -> None:
            for watcher in watchers:
                watcher(batch)

        columns_of = writer.columns_of if isinstance(writer, TemplateWriter) else None
        totals = labeller.run(writer, watch, columns_of)
        damage = table.damage()
    sheet = f" in sheet {table.grid.sheet}" if len(table.grid.sheets) > 1 else ""
    note(
        f"Labelled {totals.rows:,} rows of column {table.name_of(plan.column)}{sheet}"
        f" ({plan.task}); unknown: {totals.unknown:,}."
    )
    if damage:
        note(damage.notice())
    if totals.unread_countries:
        note(unread_notice(totals.unread_countries))
    if totals.unknown and outputs.template:
        note("The template cannot say unknown, so those rows have the side that the prior favours.")
    if writer.guarded:
        note(f"Formula-like cells that got a leading apostrophe: {writer.guarded:,}.")
    if outputs.report:
        _report(gatherer.finish(models), outputs)


@contextmanager
def _spooled() -> Iterator[Source]:
    """Standard input as a file, since its top is read more than once."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "input").open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield Source("-", path)


def _writer(stack: ExitStack, labeller: Labeller, source: Source, outputs: Outputs) -> Writer:
    table, plan = labeller.table, labeller.plan
    target, suitable = outputs.rows, format_of(table, source.suffix)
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
        return TemplateWriter(out, table, TASKS[plan.task], outputs.template)
    if suffix not in FORMATS:
        suffix = ".csv" if suitable == ".xlsx" else suitable
    for_excel = target.is_file() or not (target == STANDARD or target.exists())
    return writer_for(out, table, labeller.headings, suffix, bom=for_excel)


@contextmanager
def _progress(table: Table, source: Source) -> Iterator[Callable[[Batch], None]]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _batch: None
        return
    from rich.console import Console
    from rich.progress import Progress

    if table.grid.sheet:
        total = len(table.grid.row_places)
    else:  # Lines are near enough to rows.
        with source.open() as file:
            total = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    console = Console(file=sys.__stderr__)  # The bar's own control sequences are meant.
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Labelling", total=total)
        yield lambda batch: bar.advance(task, len(batch.rows))


def _report(summary: "Summary", outputs: Outputs) -> None:
    from bot.locales import Translator, language_of
    from bot.messages.quoting import plain
    from bot.reports.charts.summary import draw
    from bot.reports.text import summary_text

    _ = Translator(language_of(outputs.language))
    text, chart, paths = summary_text(_, summary), draw(_, summary), outputs.report_files
    contents = [f"{plain(text)}\n".encode(), chart]
    if len(paths) == 1:
        page = f'<!doctype html><meta charset="utf-8"><p style="white-space:pre-wrap">{text}</p>'
        if chart:
            source = f"data:image/png;base64,{base64.b64encode(chart).decode()}"
            page += f'<img width="480" alt="" src="{source}">'
        contents = [page.encode()]
    for path, content in zip(paths, contents, strict=True):
        if content:
            with replacing(path) as scratch:
                scratch.write_bytes(content)
            note(f"Wrote {path}.")
