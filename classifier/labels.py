"""Labels as people write them."""

import re
from collections.abc import Iterable, Mapping
from typing import Final

from classifier.characters import fold
from classifier.errors import ClassifierError
from classifier.tasks import GENDER, SENTIMENT, TASKS, Task
from classifier.verdicts import NEUTRAL

_WORDS: Final = {
    "female": "female f woman women girl w 女 女性 女生 女孩 女士 女名 女性名字 ♀",
    "male": "male m man men boy 男 男性 男生 男孩 男士 先生 男名 男性名字 ♂",
    "unisex": "unisex both 通用 男女通用 男女皆可",
    "negative": "negative neg bad 差评 贬义 负面 负向 消极 负 差 坏 不满意 👎",
    "positive": "positive pos good 好评 褒义 正面 正向 积极 正 好 满意 👍",
    "neutral": "neu lukewarm 中评 一般 一般般 没有褒贬",
    "mixed": "mixed both 混合 褒贬不一 有褒有贬 有好有坏 好坏参半",
}
_NEITHER: Final = frozenset({"neither", "neutral", "中性", "中立", "都不是"})
_MEANINGS: Final = {
    task.name: dict.fromkeys(_NEITHER, task.middles[0])
    | {word: label for label in task.targets for word in _WORDS[label].split()}
    for task in TASKS.values()
}
_NUMBER: Final = re.compile(r"([+-]?\d(?:[.,]\d+)?)\s*(?:星|颗星|分|stars?|/\s*5)?")
_ENCLOSING: Final = "()[]{}【】〔〕「」『』《》\"'“”‘’"
_STARS: Final = re.compile(r"([★⭐]{1,5})☆*")


def _plain(value: str) -> str:
    """A value without case, or the brackets and quotes around it."""
    return fold(value).replace("\ufe0f", "").strip().strip(_ENCLOSING).strip()


def label_named(task: Task, word: str) -> str | None:
    """The task's label or middle verdict that a word stands for, in Chinese or English."""
    return _MEANINGS[task.name].get(_plain(word))


def task_of_labels(values: Iterable[str]) -> Task | None:
    """The one task whose words these labels are, if they are words."""
    distinct = set(values)
    tasks = [
        task
        for task in TASKS.values()
        if any(label_named(task, value) in task.labels for value in distinct)
    ]
    return tasks[0] if len(tasks) == 1 else None


def number_in(value: str) -> float | None:
    """The rating or code in `4`, `4.0`, `4星`, `4/5` or `★★★★☆`."""
    if stars := _STARS.fullmatch(_plain(value)):
        return len(stars[1])
    number = _NUMBER.fullmatch(_plain(value))
    return float(number[1].replace(",", ".")) if number else None


def label_of_stars(stars: float) -> str:
    """1 and 2 are negative, 3 is neutral, and 4 and 5 are positive."""
    return NEUTRAL if 2.5 <= stars < 4 else SENTIMENT.labels[stars >= 4]


def coding(
    task: Task, values: Iterable[str], stated: Mapping[str, str] | None = None
) -> dict[str, str]:
    """What each value of a label column means. Values that mean nothing are left out.

    `stated` gives the meaning of values, such as `{"1": "male", "2": "female"}`.
    """
    distinct = sorted(set(values))
    if stated:
        if strange := [word for word in stated.values() if not label_named(task, word)]:
            raise ClassifierError(f"{strange[0]!r} is not a label; use {', '.join(task.targets)}")
        meant = {_code(code): label_named(task, word) for code, word in stated.items()}
        return {value: label for value in distinct if (label := meant.get(_code(value)))}
    words = {value: label for value in distinct if (label := label_named(task, value))}
    numbers = {value: number for value in distinct if (number := number_in(value)) is not None}
    codes = set(numbers.values())
    first, second = task.labels
    if not codes or (words and not codes <= {0, 1}):
        return words
    if codes <= {0, 1}:
        return words | {value: task.labels[int(code)] for value, code in numbers.items()}
    if task != GENDER and codes <= {-1, 0, 1}:
        return {v: (NEUTRAL, second, first)[int(code)] for v, code in numbers.items()}
    if task != GENDER and min(codes) >= 1 and 4 <= max(codes) <= 5:
        return {value: label_of_stars(stars) for value, stars in numbers.items()}
    shown = [f"{code:g}" for code in sorted(codes)]
    raise ClassifierError(
        f"the labels {', '.join(shown[:8])} could be read in several ways;"
        f" say what they mean, as in --labels {shown[0]}={first},{shown[-1]}={second}"
    )


def _code(value: str) -> str | float:
    number = number_in(value)
    return _plain(value) if number is None else number
