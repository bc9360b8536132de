"""The answers for a batch of rows, as the four added columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bot.files.cells import Row, filled
from bot.files.columns import MIXED, Plan
from classifier import NONE, TASKS, UNKNOWN, Model, Predictions, route

Cells = tuple[str, str, float | None, bool]
Models = Callable[[str], Model]
Overrule = Callable[[Sequence[str], Predictions], Predictions]
_STEPS: Final = 10_000


@cache
def _rounded(task: str) -> list[Cells]:
    """Every result with a probability of four decimals, by side and step; last, `unknown`."""
    sure_from = TASKS[task].sure_from
    sides = TASKS[task].labels
    steps = [step / _STEPS for step in range(_STEPS + 1)]
    return [
        *((task, side, p, p >= sure_from) for side in sides for p in steps),
        (task, UNKNOWN, None, False),
    ]


@dataclass(frozen=True)
class Results:
    """Each row's cells are `palette[codes[row]]`, so that a writer can format each one once."""

    palette: Sequence[Cells]
    codes: NDArray[np.intp]
    found: dict[str, tuple[NDArray[np.intp], Predictions]]
    """By task: the rows that were asked about, and the answers."""

    def cells(self) -> list[Cells]:
        """A tuple for each row."""
        return [self.palette[code] for code in self.codes.tolist()]

    def blank_rows(self, batch: list[Row]) -> list[int]:
        """The rows that hold nothing, and so get no result."""
        answered = np.zeros(len(batch), bool)
        for rows, found in self.found.values():
            answered[rows] = found.known
        return [row for row in np.flatnonzero(~answered).tolist() if not filled(batch[row])]


def _coded(model: Model, found: Predictions) -> tuple[Sequence[Cells], NDArray[np.intp]]:
    task = model.task.name
    if model.engine == "naive-bayes":  # It is exact, so its probabilities are given in full.
        return [(task, p.label, p.probability, p.sure) for p in found], np.arange(len(found))
    # Rounded down, so that `sure` agrees with the figure beside it.
    steps = (np.nan_to_num(found.probabilities) * _STEPS).astype(np.intp)
    palette = _rounded(task)
    return palette, np.where(
        found.known, steps + (found.scores > 0) * (_STEPS + 1), len(palette) - 1
    )


def answer(
    texts: list[str], plan: Plan, models: Models, overrule: Overrule | None = None
) -> Results:
    """Label a batch of texts."""

    def ask(task: str, asked: list[str]) -> Predictions:
        found = models(task).predict(asked, given_names=plan.given_names)
        return overrule(asked, found) if overrule else found

    if plan.task != MIXED:
        found = ask(plan.task, texts)
        return Results(
            *_coded(models(plan.task), found), {plan.task: (np.arange(len(texts)), found)}
        )
    routes = np.array(route(texts), object)
    palette: list[Cells] = [(NONE, UNKNOWN, None, False)]
    codes, by_task = np.zeros(len(texts), np.intp), {}
    for task in TASKS:
        if (rows := np.flatnonzero(routes == task)).size:
            by_task[task] = rows, ask(task, [texts[row] for row in rows])
            own, picks = _coded(models(task), by_task[task][1])
            codes[rows] = np.arange(rows.size) + len(palette)
            palette += [own[pick] for pick in picks.tolist()]
    return Results(palette, codes, by_task)
