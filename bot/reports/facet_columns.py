"""Works out which columns give a report its dates, its ratings and its groups."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Final

from bot.locales import translatable
from bot.reports.columns import CONTENT, Plan, named_column, with_role
from bot.reports.result_columns import is_added
from bot.reports.survey import Survey
from bot.tables.dates import DateStyle, is_plainly_a_date
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.headings import Role, plain, role_of
from bot.tables.ratings import Scale
from bot.tables.source import Choices
from bot.tables.table import Table
from classifier import GENDER

_MOSTLY: Final = 0.6  # Some platforms write "3 days ago" for their latest reviews.
_LOOKED_AT: Final = 50  # Cells that are enough to rule a column out.
_OF_THE_REVIEW: Final = re.compile(
    "review|comment|post|publi|creat|submit|rating|feedback|^py$|[评点]评|评[论价]|初评|发[表布]|提交|创建"
    "|留言|反馈|出版"
)
_OF_ANOTHER_EVENT: Final = re.compile(
    "order|purchas|bought|ship|deliver|stay|visit|travel|check|birth|updat|modif|access|regist|join"
    "|confer|experience|购买|下单|订单|付款|支付|成交|[发收到]货|送达|入住|消费|出生|更新|修改|注册|上[架映]"
)
_OF_NO_USE: Final = re.compile(
    "repl|respon|answer|follow|append|scrap|crawl|export|fetch|seen|追|回[复覆]|抓取|爬取|采集|导出"
)
_OF_YEARS: Final = re.compile("year|^py$|年")
_OF_IDS: Final = re.compile("(?:id|asin|编号)$")
_MOST_UNHEADED_GROUPS: Final = 30
_LONGEST_UNHEADED_GROUP: Final = 20  # Characters.


@dataclass(frozen=True)
class FacetColumns:
    """None stands for no such column."""

    date: int | None
    dates: DateStyle | None
    unread_dates: int | None
    """A column that is headed as the dates, where they cannot be read."""
    stars: int | None
    scale: Scale | None
    group: int | None
    possible_groups: list[int]
    """Where several are as likely, and none was named."""
    reply: int | None
    identifying: list[int]
    """Those that tell one review, or one paper, from another that has the same text."""


def _best(survey: Survey, ranks: Mapping[int, int | None]) -> list[int]:
    """The columns of the highest rank, less any that only repeats another."""
    top = max((rank for rank in ranks.values() if rank is not None), default=None)
    best: dict[tuple[int, ...], int] = {}
    for at in (at for at, rank in ranks.items() if rank == top and top is not None):
        seen: dict[str, int] = {}
        pattern = tuple(seen.setdefault(row[at], len(seen)) for row in survey.sample)
        is_own = len(seen) > len(pattern) / 2  # Any two columns without repeats would look alike.
        best.setdefault((hash(tuple(survey.values(at))),) if is_own else pattern, at)
    return list(best.values())


def _date_rank(table: Table, survey: Survey, of_names: bool, at: int) -> int | None:
    heading, role = plain(table.header[at]), role_of(table.header[at])
    values = survey.values(at)
    if role not in (None, Role.DATE) or _OF_NO_USE.search(heading) or not values:
        return None
    first = values[:_LOOKED_AT]
    if role is None and sum(map(is_plainly_a_date, first)) < _MOSTLY * len(first):
        return None
    if DateStyle.of(values).readable < _MOSTLY:
        return None
    if _OF_ANOTHER_EVENT.search(heading) and not _OF_THE_REVIEW.match(heading):
        return 0
    # A bibliography gives every paper's year, and only some papers' day.
    suits = bool(_OF_YEARS.search(heading)) == of_names
    is_filled = len(values) > _MOSTLY * len(survey.sample)
    return (
        1
        + (role is not None)
        + 2 * bool(_OF_THE_REVIEW.search(heading))
        + 4 * suits
        + 8 * is_filled
    )


def _stars_rank(table: Table, survey: Survey, at: int) -> int | None:
    if role_of(table.header[at]) != Role.STARS or not Scale.of(survey.values(at)):
        return None
    # A score may be a tool's, and a column with one value is the product's own average.
    return ("score" not in plain(table.header[at])) + 2 * (len(set(survey.values(at))) > 1)


def _group_rank(table: Table, survey: Survey, at: int) -> int | None:
    role, values = role_of(table.header[at]), survey.values(at)
    distinct = set(values)
    if len(distinct) < 2 or len(distinct) == len(values) or len(values) < len(survey.sample) / 4:
        return None
    if role == Role.GROUP:
        return 3 if _OF_IDS.search(plain(table.header[at])) else 4
    if len(distinct) > len(values) / 2:
        return None
    if role == Role.SUBGROUP:
        return 2
    is_few = len(distinct) <= min(_MOST_UNHEADED_GROUPS, len(values) / 5)
    if role not in (None, Role.LABEL, Role.NAME) or not is_few:
        return None
    # Labels would only repeat the verdicts, and a yes or a no is no group.
    are_names = all(1 < len(value) <= _LONGEST_UNHEADED_GROUP for value in distinct)
    coded = any(CONTENT.is_coded(own) or own.lower() in ("true", "yes") for own in distinct)
    return 1 if are_names and not coded else None


def _chosen(table: Table, likely: list[int], option: str, question: str) -> int | None:
    if len(likely) > 1:
        raise AmbiguousError(question, option, list(map(table.name_of, likely)))
    return likely[0] if likely else None


def facet_columns(table: Table, plan: Plan, survey: Survey, choices: Choices) -> FacetColumns:
    """Fill in what the user left open, or raise the question to ask."""
    of_names = plan.task == GENDER.name
    taken = (plan.column, plan.follow_up_column)
    free = [at for at in range(len(table.header)) if at not in taken and not is_added(table, at)]

    def likely(stated: str | None, option: str, rank: Callable[[int], int | None]) -> list[int]:
        if stated is None:
            return _best(survey, {at: rank(at) for at in free})
        return [named_column(table, stated, option)] if stated else []

    date = _chosen(
        table,
        likely(choices.date_column, "date-column", partial(_date_rank, table, survey, of_names)),
        "date-column",
        translatable("Several columns hold dates. Which one should the report go by?"),
    )
    dates = None if date is None else DateStyle.of(survey.values(date))
    if dates and not dates.readable:
        message = translatable("I can read no date in {name}. Write dates as 2024-02-01.")
        raise FileError(message, name=choices.date_column)
    stars = _chosen(
        table,
        likely(
            "" if of_names else choices.stars_column,
            "stars-column",
            partial(_stars_rank, table, survey),
        ),
        "stars-column",
        translatable("Several columns hold ratings. Which one is the review's own?"),
    )
    scale = None if stars is None else Scale.of(survey.values(stars))
    if stars is not None and not scale:
        message = translatable("{name} holds no ratings out of 5 or out of 10.")
        raise FileError(message, name=choices.stars_column)
    free = [at for at in free if at not in (date, stars)]
    groups = likely(choices.by, "by", partial(_group_rank, table, survey))
    headed = with_role(table, Role.DATE) if date is None and choices.date_column is None else None
    return FacetColumns(
        date,
        dates,
        headed if headed is not None and survey.values(headed) else None,
        stars,
        scale,
        groups[0] if len(groups) == 1 else None,
        groups if len(groups) > 1 else [],
        with_role(table, Role.REPLY),
        [at for at in free if _identifies(table, survey, at)],
    )


def _identifies(table: Table, survey: Survey, at: int) -> bool:
    """Not a count of the rows, which starts again in each export, nor what only some files have."""
    first = table.values(at)[:_LOOKED_AT]
    counts = first[:1] in (["0"], ["1"]) and all(map(str.isdecimal, first))
    files = [{row[-2] for row in survey.sample if row[column]} for column in (at, -2)]
    is_shared = not table.is_joined or files[0] == files[1]
    return role_of(table.header[at]) in (Role.ID, Role.TITLE) and not counts and is_shared
