"""Answers as the columns that are added to a file."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np

from bot.answers.verdicts import Result
from bot.tables.added import Cells, Columns
from bot.tables.table import Table
from classifier import NONE, UNKNOWN, Predictions, Task

FIELDS: Final = ("task", "predicted", "probability", "sure", "verdict")
CORRECTED: Final = "corrected"
"""A sixth column, in a chat that has corrections."""
PREFIX: Final = "caicai_"
NO_ANSWER: Final[Cells] = (NONE, UNKNOWN, None, False, UNKNOWN)
_STEPS: Final = 10_000  # Four decimals.
_EVEN: Final = _STEPS // 2


def result_headings(table: Table, with_corrections: bool = False) -> list[str]:
    """The names of the added columns, with a prefix wherever one is taken."""
    taken, names = {heading.strip().lower() for heading in table.header}, []
    for field in (*FIELDS, CORRECTED) if with_corrections else FIELDS:
        name = field
        while name in taken:
            name = PREFIX + name
        names.append(name)
    return names


def cells_of(result: Result, exact: bool = True) -> Cells:
    """One answer's value for each of `FIELDS`."""
    chance = result.probability
    if chance is not None and not exact:
        chance = int(chance * _STEPS) / _STEPS
    return result.task.name, result.lean, chance, result.sure, result.verdict


def row_by_row(rows: Sequence[Cells]) -> list[Columns]:
    """Columns from a tuple for each row."""
    return [Columns(rows, np.arange(len(rows)))]


@cache
def _leans(task: Task) -> list[Cells]:
    """Each side with each rounded probability from a half up; last, `unknown`."""
    chances = [step / _STEPS for step in range(_EVEN, _STEPS + 1)]
    sides = ((task.name, side, chance) for side in task.labels for chance in chances)
    return [*sides, (task.name, UNKNOWN, None)]


@cache
def _verdicts(task: Task) -> list[Cells]:
    return [(verdict in task.labels, verdict) for verdict in task.verdicts]


def in_bulk(found: Predictions) -> list[Columns]:
    """What `cells_of` gives for rows that nobody corrected, without a step in Python for each."""
    leans = _leans(found.task)
    # Rounded down, so that `sure` agrees with the figure beside it.
    steps = (np.nan_to_num(found.probabilities) * _STEPS).astype(np.intp) - _EVEN
    codes = np.where(found.known, steps + (found.scores > 0) * (_EVEN + 1), len(leans) - 1)
    return [Columns(leans, codes), Columns(_verdicts(found.task), found.verdict_codes)]


def corrected_column(size: int, rows: Sequence[int]) -> Columns:
    """The column that marks these rows as corrected."""
    codes = np.zeros(size, np.intp)
    codes[list(rows)] = 1
    return Columns([(False,), (True,)], codes)
