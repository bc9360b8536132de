"""Answers as the columns that are added to a file."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bot.answers.verdicts import Result, Results
from bot.tables.added import Cells, Columns, as_field
from bot.tables.joining import ORIGIN
from bot.tables.table import Table
from classifier import NONE, UNKNOWN, Predictions, Task

FIELDS: Final = ("task", "predicted", "probability", "sure", "verdict")
CORRECTED: Final = "corrected"
"""A sixth column, in a chat that has corrections."""
WEIGHT: Final = "female_weight"
"""Beside names, with a report: its mean over any rows estimates their share of women."""
TOPIC_FIELDS: Final = ("complaints", "praise")
SAMPLED: Final = "sampled"
"""Whether a row was read for topics, where not all were."""
LEFT_OUT: Final = "left_out"
"""With a report: why a row is not among those that its shares are of."""
PREFIX: Final = "caicai_"
NO_ANSWER: Final[Cells] = (NONE, UNKNOWN, None, False, UNKNOWN)
_STEPS: Final = 10_000  # Four decimals.
_EVEN: Final = _STEPS // 2


def result_headings(table: Table, further: Sequence[str] = ()) -> list[str]:
    """The names of the added columns, with a prefix wherever one is taken."""
    taken, names = {heading.strip().lower() for heading in table.header}, []
    for field in (*FIELDS, *further):
        name = field
        while name in taken:
            name = PREFIX + name
        names.append(name)
    return names


def is_added(table: Table, at: int) -> bool:
    """Whether a column comes from an earlier run. A shop may have its own `complaints`."""
    ours = [*FIELDS, CORRECTED, WEIGHT]
    if "verdict" in table.header[:at]:
        ours += [*TOPIC_FIELDS, SAMPLED, LEFT_OUT]
    return table.header[at].removeprefix(PREFIX) in (*ours, *ORIGIN)


def cells_of(result: Result, exact: bool = True) -> Cells:
    """One answer's value for each of `FIELDS`."""
    chance = result.probability
    if chance is not None and not exact:
        chance = int(chance * _STEPS) / _STEPS
    return result.task.name, result.lean, chance, result.sure, result.verdict


def _joined(people: Sequence[Cells]) -> Cells:
    if len(people) == 1:
        return people[0]
    return tuple(";".join(map(as_field, column)) for column in zip(*people, strict=True))


def row_by_row(size: int, cells: Mapping[int, Sequence[Cells]], otherwise: Cells) -> Columns:
    """Columns from each row's answers. Those for several people are joined by semicolons."""
    rows = [_joined(cells[row]) if row in cells else otherwise for row in range(size)]
    return Columns(rows, np.arange(size))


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


def corrected_column(size: int, answers: Iterable[tuple[NDArray[np.intp], Results]]) -> Columns:
    """The column that says which answers follow a correction, from each task's rows and answers."""
    cells: dict[int, list[Cells]] = {}
    for rows, results in answers:
        for at, row in enumerate(rows.tolist()):
            cells.setdefault(row, []).append((at in results.corrected,))
    return row_by_row(size, cells, (False,))


def weight_column(size: int, rows: NDArray[np.intp], weights: NDArray[np.float64]) -> Columns:
    """The column of the names' weights, from each name's row. An unknown name has none."""
    cells: dict[int, list[Cells]] = {}
    for row, weight in zip(rows.tolist(), (weights.round(4) + 0.0).tolist(), strict=True):
        cells.setdefault(row, []).append((None if math.isnan(weight) else weight,))
    return row_by_row(size, cells, (None,))
