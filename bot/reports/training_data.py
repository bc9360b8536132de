"""Reads texts with their labels, for training, evaluating and the gate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap, zip_longest
from pathlib import Path
from typing import NamedTuple

from bot.reports.columns import CONTENT, named_column, plan_for
from bot.reports.countries import countries_in, unread
from bot.reports.label_column import find_label_column
from bot.tables.cells import filled
from bot.tables.errors import FileError, about
from bot.tables.source import Choices, Source
from bot.tables.table import Damage, Table, open_table
from classifier import NO_HINTS, Hints, Task
from classifier.labels import coding


class LabelledRow(NamedTuple):
    """A row as a file has it."""

    text: str
    label: str | None
    """None if its value means nothing."""
    country: str | None
    """None without a column of countries."""


@dataclass
class TrainingData:
    """Rows of one task."""

    texts: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    hints: Hints = NO_HINTS
    without_text: int = 0
    without_label: int = 0
    """Rows left out, by cause. Blank rows are not counted."""
    unread_countries: int = 0
    damage: dict[Path, Damage] = field(default_factory=dict)


def read_texts(path: Path, choices: Choices) -> list[str]:
    """A file's texts alone."""
    with about(path):
        table = open_table(Source(path.name, path), choices, CONTENT)
        at = plan_for(table, choices).column
        return [text for batch in table.batches() for text in table.column(batch, at)]


def read_words(path: Path) -> list[str]:
    """A list of words, one a line."""
    source = Source(path.name, path)
    with about(path), source.lines(source.encoding()) as lines:
        return [line.strip() for line in lines]


def labelled_rows(
    table: Table,
    task: Task,
    choices: Choices,
    label_column: str | None = None,
    meanings: Mapping[str, str] | None = None,
) -> tuple[list[LabelledRow], Hints]:
    """A table's rows that are not blank, and how its texts are to be read."""
    plan = plan_for(table, replace(choices, task=task.name))
    if label_column is None:
        at = find_label_column(table, task, plan.column)
    else:
        at = named_column(table, label_column, "label-column")
    texts, values, places = [], [], []
    for batch in table.batches():
        used = [row for row in batch if filled(row)]
        texts += table.column(used, plan.column)
        values += table.column(used, at)
        if plan.country_column is not None:
            places += table.column(used, plan.country_column)
    if not (meaning := coding(task, values, meanings)):
        advice = f"Say what they mean, as in --labels A={task.labels[0]},B={task.labels[1]}"
        message = "Column {name} holds no {task} labels."
        raise FileError(message, advice, name=table.name_of(at), task=task.name)
    rows = zip_longest(texts, map(meaning.get, values), places)
    return list(starmap(LabelledRow, rows)), plan.hints


def read_training_data(
    paths: Sequence[Path],
    task: Task,
    choices: Choices | None = None,
    label_column: str | None = None,
    meanings: Mapping[str, str] | None = None,
) -> TrainingData:
    """Read files, working out each one's columns and label coding."""
    choices, found, readings = replace(choices or Choices(), task=task.name), TrainingData(), set()
    countries: list[str] = []
    for path in paths:
        with about(path):
            table = open_table(Source(path.name, path), choices, CONTENT)
            rows, hints = labelled_rows(table, task, choices, label_column, meanings)
            if damage := table.damage():
                found.damage[path] = damage
        readings.add(hints)
        for text, label, country in rows:
            if not text.strip():
                found.without_text += 1
            elif label is None:
                found.without_label += 1
            else:
                found.texts.append(text)
                found.labels.append(label)
                countries += [] if country is None else [country]
    hints = readings.pop() if len(readings) == 1 else choices.hints
    found.hints = replace(hints, countries=countries_in(countries) or ())
    found.unread_countries = unread(countries)
    return found
