"""Works out which column holds the texts, and for which task."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from bot.answers.people import Style, is_abbreviated, people_in, style_of
from bot.answers.routing import route
from bot.locales import translatable
from bot.reports.result_columns import is_added
from bot.tables.content import LONGEST_CODE, Content
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.headings import TEXT_ROLES, Role, role_of
from bot.tables.source import Choices
from bot.tables.table import Table
from classifier import GENDER, SENTIMENT, TASKS, Hints, are_given_names
from classifier.labels import label_named, number_in

EACH_ROW: Final = "mixed"
"""The choice of task that routes each row by itself."""
TOTALS: Final = frozenset(
    "Total|TOTAL|total|Total:|Totals|Subtotal|Grand Total|Grand total|GRAND TOTAL"
    "|合计|合计：|总计|总计：|小计|合計|合計：|總計|總計：|小計".split("|")
)
"""What a row of sums has in place of a text."""
_ROUTED: Final = 100  # Values that are enough to tell what a column holds.
_NEARLY_ALL: Final = 0.8  # Real columns hold some notes and typing errors.
_HEADED: Final = {Role.NAME: GENDER.name, Role.GIVEN_NAME: GENDER.name, Role.REVIEW: SENTIMENT.name}
_NEVER_TEXT: Final = (Role.SURNAME, Role.LABEL, Role.STARS, Role.DATE)
_GROUPS: Final = (Role.GROUP, Role.SUBGROUP)
_SELDOM_TEXT: Final = (Role.FOLLOW_UP, Role.REPLY, *_GROUPS)
_LONGEST_GROUP: Final = 15  # Characters. A column headed `source` may hold sentences.


class _NamesAndReviews(Content):
    """Also knows labels, ratings and names."""

    def is_coded(self, cell: str) -> bool:
        if len(cell.strip()) > LONGEST_CODE:
            return False
        is_label = any(label_named(task, cell) for task in TASKS.values())
        return is_label or number_in(cell) is not None or super().is_coded(cell)

    def stands_apart(self, cell: str, below: Sequence[str], /) -> bool:
        own, *others = route([cell, *below])
        return own != GENDER.name and others.count(GENDER.name) > _NEARLY_ALL * len(others)


CONTENT: Final = _NamesAndReviews()


@dataclass(frozen=True)
class Plan:
    """What to label."""

    column: int
    task: str
    task_stated: bool
    """Whether the user or the heading named the task. Else a corrected text keeps its own."""
    hints: Hints
    style: Style = Style.SEMICOLONS
    """What parts the people in a cell of names."""
    country_column: int | None = None
    follow_up_column: int | None = None
    """What reviewers added later, which is read with their reviews."""


def _is_coded(table: Table, at: int) -> bool:
    values = table.values(at)[:_ROUTED]
    return sum(map(CONTENT.is_coded, values)) > _NEARLY_ALL * len(values)


def _holds_text(table: Table, at: int) -> bool:
    values, role = table.values(at), role_of(table.header[at])
    if not values or role in _NEVER_TEXT or is_added(table, at) or _is_coded(table, at):
        return False
    are_groups = max(map(len, values)) <= _LONGEST_GROUP or len(set(values)) <= len(values) / 2
    return not (role in _GROUPS and are_groups)


def _is_stray(table: Table, at: int) -> bool:
    """Whether a column is a note or two beside the table."""
    headed = table.header[at].strip() and table.has_header
    return not headed and len(table.values(at)) < max(2, (1 - _NEARLY_ALL) * len(table.sample))


def _names(table: Table, at: int) -> list[str]:
    """The first people of a column, if its cells are read as names."""
    values = table.values(at)[:_ROUTED]
    return list(people_in(values, style_of(values)).names)


def _is_list(cell: str) -> bool:
    return any(sign in cell for sign in ";；、")


def _is_abbreviated(table: Table, at: int) -> bool:
    names = _names(table, at)
    return sum(map(is_abbreviated, names)) > len(names) / 2


def _shares(table: Table, at: int) -> dict[str, float]:
    """The share of a column's distinct values that read as each task's."""
    values = [value for value in dict.fromkeys(table.values(at)) if value not in TOTALS][:_ROUTED]
    routes = Counter(route(values))
    if role_of(table.header[at]) == Role.NAME or 2 * sum(map(_is_list, values)) > len(values):
        # The router is for one name at a time, and takes initials for none.
        names = _names(table, at)[:_ROUTED]
        routed = zip(names, route(names), strict=True)
        share = sum(task == GENDER.name or is_abbreviated(n) for n, task in routed) / max(
            1, len(names)
        )
        if share * len(values) > max(routes[GENDER.name], len(values) / 2):
            return {GENDER.name: share, SENTIMENT.name: 0}
    return {task: routes[task] / max(1, len(values)) for task in TASKS}


def _task(table: Table, at: int) -> str | None:
    """A column's task, by its content, with its heading as a hint."""
    shares, headed = _shares(table, at), _HEADED.get(role_of(table.header[at]) or Role.OTHER)
    best = max(shares, key=lambda task: shares[task] + 0.3 * (task == headed))
    others = sum(shares.values()) - shares[best]
    return (
        best if shares[best] >= (0.2 if best == headed else 0.5) and shares[best] > others else None
    )


def _column(table: Table, task: str | None, countries: int | None) -> int:
    texts = [at for at in range(len(table.header)) if at != countries and _holds_text(table, at)]
    texts = [at for at in texts if not _is_stray(table, at)] or texts
    texts = [at for at in texts if role_of(table.header[at]) not in _SELDOM_TEXT] or texts
    if len(table.header) == 1:
        return 0
    if not texts:
        raise FileError(
            translatable("I found no column of names or reviews."), "Name one with --column."
        )
    roles = {at: role_of(table.header[at]) for at in texts}
    tasks = {at: _task(table, at) for at in texts}
    fitting = [at for at in texts if task == EACH_ROW or (tasks[at] and task in (None, tasks[at]))]
    headed = [at for at in fitting if roles[at] in (*_HEADED, Role.TEXT)]
    headed = headed or [at for at in texts if task and _HEADED.get(roles[at] or Role.OTHER) == task]
    reviews = [at for at in headed if tasks[at] == SENTIMENT.name and roles[at] != Role.NAME]
    has_people = any(tasks[at] == GENDER.name for at in headed)
    # Beside ratings, any people are the reviewers. Other names are products' or shops'.
    if task is None and (not has_people or with_role(table, Role.STARS) is not None):
        headed = reviews or headed
    given = [at for at in headed if roles[at] == Role.GIVEN_NAME]
    if given:  # The same people as in a column of full names, and already split.
        headed = [at for at in headed if roles[at] != Role.NAME]
    named = [at for at in headed if roles[at] == Role.NAME]
    short = [at for at in named if _is_abbreviated(table, at)] if len(named) > 1 else []
    if len(short) < len(named):  # Web of Science and Scopus list the authors twice.
        headed = [at for at in headed if at not in short]
    # Where the column headed as the texts is empty, another must not silently stand in for it.
    wanted = [role for role, own in _HEADED.items() if task in (None, own)]
    empty = [
        at
        for at, heading in enumerate(table.header)
        if role_of(heading) in wanted and not table.values(at)
    ]
    only_headed = len(texts) == 1 and roles[texts[0]] in TEXT_ROLES
    options = headed or (texts if only_headed else empty + (fitting or texts))
    if len(options) > 1:
        raise AmbiguousError(
            translatable("Several columns could hold the texts. Which one?"),
            "column",
            list(map(table.name_of, options)),
        )
    return options[0]


def named_column(table: Table, name: str, option: str) -> int:
    """The column that an option names."""
    if (at := table.find(name)) is None:
        headings = list(map(table.name_of, range(len(table.header))))
        raise AmbiguousError(translatable("The file has no such column."), option, headings)
    return at


def plan_for(table: Table, choices: Choices) -> Plan:
    """Fill in what the user left open, or raise the question to ask."""
    countries = None
    if choices.country_column is not None:
        countries = named_column(table, choices.country_column, "country-column")
    of_names = choices.hints.country or countries is not None
    wanted = choices.task or (GENDER.name if of_names else None)
    at = (
        _column(table, wanted, countries)
        if choices.column is None
        else named_column(table, choices.column, "column")
    )
    hints, role = choices.hints, role_of(table.header[at]) or Role.OTHER
    asked = wanted or (GENDER.name if hints.given_names else None)
    if (task := asked or _task(table, at)) is None:
        raise AmbiguousError(
            translatable("Does the column hold names or reviews?"), "task", [*TASKS, EACH_ROW]
        )
    style = style_of(table.values(at)[:_ROUTED]) if task == GENDER.name else Style.SEMICOLONS
    if hints.given_names is None and task == GENDER.name:
        names = people_in(table.values(at), style).names
        hints = hints.with_given_names(role == Role.GIVEN_NAME or are_given_names(names))
    later = with_role(table, Role.FOLLOW_UP) if task == SENTIMENT.name else None
    if later is not None and (later == at or _is_coded(table, later)):
        later = None
    return Plan(at, task, task in (asked, _HEADED.get(role)), hints, style, countries, later)


def with_role(table: Table, role: Role) -> int | None:
    """The first column whose heading names a role."""
    return next((at for at, heading in enumerate(table.header) if role_of(heading) == role), None)
