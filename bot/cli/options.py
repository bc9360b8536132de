"""Options that several subcommands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from bot.errors import FatalError
from classifier import Hints, country_named


class OneTask(StrEnum):
    """A task."""

    GENDER = "gender"
    SENTIMENT = "sentiment"


class AnyTask(StrEnum):
    """A task, or how to choose one."""

    AUTO = "auto"
    GENDER = "gender"
    SENTIMENT = "sentiment"
    MIXED = "mixed"


class Period(StrEnum):
    """What a report cuts time into."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


GivenNames = Annotated[bool, Option("--given-names", help="The names carry no surname.")]
Country = Annotated[
    str | None, Option(help="Where the names are from: a code or a name, such as IT or Italy.")
]
CountryColumn = Annotated[
    str | None, Option(help="The column of each name's country, by heading or number.")
]
ModelFile = Annotated[Path | None, Option("--model", help="A model from `caicai train`.")]
Fast = Annotated[
    bool, Option("--fast", help="Read reviews without the encoder: far quicker, and less accurate.")
]
Topics = Annotated[
    bool, Option("--topics", help="Add what each review complains of, and what it praises.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Column = Annotated[str | None, Option(help="The column of texts, by heading or number.")]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook.")]
Encoding = Annotated[
    str | None, Option(help="The encoding, such as gbk or big5, if detection fails.")
]
Header = Annotated[
    bool | None,
    Option("--header/--no-header", help="Whether there is a header, if detection fails."),
]
LabelColumn = Annotated[str | None, Option(help="The column of labels, by heading or number.")]
Labels = Annotated[str | None, Option(help="What the labels mean, such as 1=male,2=female.")]
Language = Annotated[
    str | None, Option("--lang", help="zh-Hans, zh-Hant or en. Default: the locale's.")
]


def hints_of(given_names: bool, country: str | None = None) -> Hints:
    """What the options say about the texts. Without `--given-names`, that stays open."""
    code = None if country is None else country_named(country)
    if country is not None and code is None:
        raise FatalError(f"--country takes a code or a name, such as IT or Italy, not {country}")
    return Hints(given_names=given_names or None, country=code)
