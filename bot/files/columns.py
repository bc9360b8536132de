"""Works out which column holds the texts, and for which task."""

from collections import Counter
from dataclasses import dataclass
from typing import Final

from bot.files.cells import is_coded
from bot.files.errors import AmbiguousError, FileError
from bot.files.headings import Role, role_of
from bot.files.source import Choices
from bot.files.table import Table
from bot.locales import later
from classifier import GENDER, SENTIMENT, TASKS, are_given_names, route

MIXED: Final = "mixed"
"""The task that routes each row by itself."""
_ROUTED: Final = 100
_HEADED: Final = {Role.NAME: GENDER.name, Role.GIVEN_NAME: GENDER.name, Role.REVIEW: SENTIMENT.name}
_NEVER_TEXT: Final = (Role.SURNAME, Role.LABEL, Role.STARS, Role.DATE)
_RESULTS: Final = ("task", "predicted", "probability", "sure")


@dataclass(frozen=True)
class Plan:
    """What to label."""

    column: int
    task: str
    given_names: bool | None = None


def _holds_text(table: Table, at: int) -> bool:
    values = table.values(at)[:_ROUTED]
    ours = table.header[at].removeprefix("caicai_") in _RESULTS
    coded = sum(map(is_coded, values)) > 0.8 * len(values)
    return bool(values) and not (ours or coded or role_of(table.header[at]) in _NEVER_TEXT)


def _shares(table: Table, at: int) -> dict[str, float]:
    """The share of a column's distinct values that read as each task's."""
    values = list(dict.fromkeys(table.values(at)))[:_ROUTED]
    routes = Counter(route(values))
    return {task: routes[task] / max(1, len(values)) for task in TASKS}


def _task(table: Table, at: int) -> str | None:
    """A column's task, by its content, with its heading as a hint."""
    shares, headed = _shares(table, at), _HEADED.get(role_of(table.header[at]) or Role.OTHER)
    best = max(shares, key=lambda task: shares[task] + 0.3 * (task == headed))
    others = sum(shares.values()) - shares[best]
    return (
        best if shares[best] >= (0.2 if best == headed else 0.5) and shares[best] > others else None
    )


def _column(table: Table, task: str | None) -> int:
    texts = [at for at in range(len(table.header)) if _holds_text(table, at)]
    if len(texts) == 1 or len(table.header) == 1:
        return texts[0] if texts else 0
    if not texts:
        raise FileError(later("I found no column of names or reviews."), "Name one with --column.")
    roles = {at: role_of(table.header[at]) for at in texts}
    tasks = {at: _task(table, at) for at in texts}
    fitting = [at for at in texts if task == MIXED or (tasks[at] and task in (None, tasks[at]))]
    headed = [at for at in fitting if roles[at] in (*_HEADED, Role.TEXT)]
    headed = headed or [at for at in texts if task and _HEADED.get(roles[at] or Role.OTHER) == task]
    given = [at for at in headed if roles[at] == Role.GIVEN_NAME]
    if given:  # The same people as in a column of full names, and already split.
        headed = [at for at in headed if roles[at] != Role.NAME]
    options = headed or fitting or texts
    if len(options) > 1:
        raise AmbiguousError(
            later("Several columns could hold the texts. Which one?"),
            "column",
            list(map(table.name_of, options)),
        )
    return options[0]


def named_column(table: Table, name: str, option: str) -> int:
    """The column that an option names."""
    if (at := table.find(name)) is None:
        headings = list(map(table.name_of, range(len(table.header))))
        raise AmbiguousError(later("The file has no such column."), option, headings)
    return at


def plan_for(table: Table, choices: Choices) -> Plan:
    """Fill in what the user left open, or raise the question to ask."""
    at = (
        _column(table, choices.task)
        if choices.column is None
        else named_column(table, choices.column, "column")
    )
    task = choices.task or (GENDER.name if choices.given_names else _task(table, at))
    if task is None:
        raise AmbiguousError(
            later("Does the column hold names or reviews?"), "task", [*TASKS, MIXED]
        )
    given_names = choices.given_names
    if given_names is None and task == GENDER.name:
        given_names = role_of(table.header[at]) == Role.GIVEN_NAME or are_given_names(
            table.values(at)
        )
    return Plan(at, task, given_names)


def with_role(table: Table, role: Role) -> int | None:
    """The first column whose heading names a role."""
    return next((at for at, heading in enumerate(table.header) if role_of(heading) == role), None)


def result_headings(table: Table) -> list[str]:
    """The names of the added columns, with a prefix wherever one is taken."""
    taken, names = {heading.strip().lower() for heading in table.header}, []
    for name in _RESULTS:
        while name in taken:
            name = f"caicai_{name}"  # noqa: PLW2901
        names.append(name)
    return names
