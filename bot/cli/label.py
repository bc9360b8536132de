"""`caicai label`: its options."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from bot.cli.models import Models, locale_tag
from bot.cli.options import (
    AnyTask,
    Column,
    Country,
    CountryColumn,
    Encoding,
    Fast,
    GivenNames,
    Header,
    Language,
    ModelFile,
    Period,
    Sheet,
    Topics,
    hints_of,
)
from bot.errors import FatalError


def _of_report(text: str) -> Any:
    return Option(help=text, rich_help_panel="The report")


def label(
    files: Annotated[
        list[Path],
        Argument(
            help="CSV, TSV, TXT, JSON, XLSX, XLS, RIS or BibTeX; - for standard input."
            " Several make one table.",
            allow_dash=True,
        ),
    ],
    out: Annotated[
        Path,
        Option(
            "--out",
            "-o",
            help="A .csv, .tsv, .jsonl or .xlsx file; - for standard output.",
            allow_dash=True,
        ),
    ] = Path("-"),
    task: Annotated[
        AnyTask, Option(help="auto picks one task for the column; mixed routes each row.")
    ] = AnyTask.AUTO,
    column: Column = None,
    given_names: GivenNames = False,
    country: Country = None,
    country_column: CountryColumn = None,
    model: ModelFile = None,
    fast: Fast = False,
    template: Annotated[
        Path | None, Option(help="Write this file's columns and label coding.")
    ] = None,
    topics: Topics = False,
    report: Annotated[
        list[Path] | None,
        _of_report(
            "Write the findings here: .txt and .png, .html, .json or .xlsx. Can be repeated."
        ),
    ] = None,
    by: Annotated[str | None, _of_report('The column of groups to compare; "" for none.')] = None,
    date_column: Annotated[str | None, _of_report('The column of dates; "" for none.')] = None,
    stars_column: Annotated[str | None, _of_report('The column of ratings; "" for none.')] = None,
    period: Annotated[Period | None, _of_report("Default: what suits the dates.")] = None,
    since: Annotated[
        str | None, _of_report("Count only the rows from this date on, such as 2024-03-01.")
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    header: Header = None,
    language: Language = None,
) -> None:
    """Add task, predicted, probability, sure and verdict to every row, and report on the whole."""
    from bot.cli.pipeline import Outputs, label_files
    from bot.cli.reporting import report_files
    from bot.locales import Translator, language_of
    from bot.reports.findings.section import Timescale
    from bot.tables.source import Choices

    if not report and {by, date_column, stars_column, period, since} != {None}:
        raise FatalError(
            "--by, --date-column, --stars-column, --period and --since are for a report:"
            " add --report FILE"
        )
    models, hints = Models(model, task, fast), hints_of(given_names, country)
    choices = Choices(
        models.task,
        column,
        sheet,
        encoding,
        header,
        hints,
        country_column,
        by,
        date_column,
        stars_column,
    )
    outputs = Outputs(
        out,
        template,
        topics,
        list(dict.fromkeys(file for path in report or () for file in report_files(path))),
        Timescale(period and period.value, since=None if since is None else _day(since)),
        Translator(language_of(language or locale_tag())),
    )
    label_files(files, choices, models, outputs, model)


def _day(text: str) -> date:
    from bot.tables.dates import DateStyle

    if day := DateStyle.of([text]).day(text):
        return day
    raise FatalError(f"--since takes a date such as 2024-03-01, not {text}")
