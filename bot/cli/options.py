"""Options that several subcommands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from classifier import Hints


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


GivenNames = Annotated[bool, Option("--given-names", help="The names carry no surname.")]
ModelFile = Annotated[Path | None, Option("--model", help="A model from `caicai train`.")]
Fast = Annotated[
    bool, Option("--fast", help="Read reviews without the encoder: far quicker, and less accurate.")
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


def hints_of(given_names: bool) -> Hints:
    """What the options say about the texts. Without `--given-names`, that stays open."""
    return Hints(given_names=given_names or None)
