"""`caicai label`: its options."""

from pathlib import Path
from typing import Annotated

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
    Sheet,
    hints_of,
)


def label(
    file: Annotated[
        Path,
        Argument(
            help="CSV, TSV, TXT, JSON Lines, XLSX or XLS; - for standard input.", allow_dash=True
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
    report: Annotated[
        Path | None, Option(help="Write a summary here, and its chart beside it.")
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    header: Header = None,
    language: Language = None,
) -> None:
    """Add task, predicted, probability, sure and verdict to every row of a file."""
    from bot.cli.pipeline import Outputs, label_file
    from bot.tables.source import Choices

    models = Models(model, task, fast)
    hints = hints_of(given_names, country)
    choices = Choices(models.task, column, sheet, encoding, header, hints, country_column)
    label_file(
        file, choices, models, Outputs(out, template, report, language or locale_tag()), [model]
    )
