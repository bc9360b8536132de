"""A labelled file that is sent with `/teach`, read in a worker process."""

from dataclasses import dataclass
from typing import Final

from bot.answers.phrasing.terms import is_term
from bot.locales import translatable
from bot.reports.columns import CONTENT
from bot.reports.training_data import labelled_rows
from bot.tables.errors import FileError
from bot.tables.source import Choices, Source
from bot.tables.table import open_table
from classifier import SENTIMENT, ClassifierError
from classifier.glossary import LABELS
from classifier.labels import task_of_labels

MOST_ROWS: Final = 5_000
_LONGEST: Final = 4_096  # Characters, as in a message.
# A file of reviews has short ones too, and a glossary the odd long entry.
_GLOSSARY_FROM: Final = 0.8
_NOT_LABELLED: Final = translatable(
    "I cannot find the texts and their labels in this file. Head one column “text” and one"
    " “label”, with labels such as positive, negative, neutral, female or male."
)


@dataclass(frozen=True)
class FileLesson:
    """What a file teaches."""

    task: str
    rows: list[tuple[str, str]]
    """Each text with its label."""
    are_terms: bool
    skipped: int


def read_lesson(source: Source) -> FileLesson:
    """A glossary gives terms. Whole reviews, and names, are corrections."""
    table = open_table(source, Choices(), CONTENT)
    columns = (task_of_labels(table.values(at)) for at in range(len(table.header)))
    task = next(filter(None, columns), SENTIMENT)
    try:
        found, _hints = labelled_rows(table, task, Choices())
    except (FileError, ClassifierError):
        raise FileError(_NOT_LABELLED) from None
    rows = [(row.text.strip(), row.label) for row in found if row.label and row.text.strip()]
    rows = [row for row in rows if len(row[0]) <= _LONGEST]
    if not rows:
        raise FileError(_NOT_LABELLED)
    if len(rows) > MOST_ROWS:
        message = translatable("I learn up to {most} rows from one file. Send a part of it.")
        raise FileError(message, most=f"{MOST_ROWS:,}")
    terms = [(text, label) for text, label in rows if label in LABELS and is_term(text)]
    are_terms = task is SENTIMENT and len(terms) >= _GLOSSARY_FROM * len(rows)
    rows = terms if are_terms else rows
    return FileLesson(task.name, rows, are_terms, len(found) - len(rows))
