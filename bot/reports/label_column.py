"""Finds the column of true labels, and does not take a tool's guesses for it."""

import re
from enum import IntEnum
from typing import Final

from bot.reports.result_columns import PREFIX
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.headings import Role, role_of
from bot.tables.table import Table
from classifier import ClassifierError, Task, fold
from classifier.labels import coding, label_named, number_in

_OURS: Final = ("predicted", "verdict")
_GUESSED: Final = re.compile(
    r"pred|guess|infer|estimat|vader|textblob|snownlp|bert|gpt|genderize|namsor|ngender"
    r"|(?<![a-z])(?:ai|api|auto|llm|ml|model|nlp)(?![a-z])|预测|推测|猜|模型|机器|自动"
)
_TRUE: Final = re.compile(r"true|truth|gold|actual|human|manual|annotat|人工|真实|实际|标注")
_OF_LABELS: Final = re.compile(r"label|class|sentiment|gender|truth|gold|^y_|标签|标注|性别|情感")
_CONFIDENCE: Final = re.compile(r"score|confidence|prob|compound|polarity|概率|置信|得分")
_FRACTION: Final = re.compile(r"-?0?\.\d+")
_PLAINLY_LABELS: Final = ("label", "labels", "target", "标签")
# Labels made from the stars never oppose them, and people's seldom do. Word lists often do.
_MOST_OPPOSED: Final = 0.05
_FEW_CODES: Final = 5


class _Rank(IntEnum):
    """How surely a column holds the labels."""

    UNHEADED_CODES = 0
    HEADED_ONLY = 1
    STARS = 2
    HEADED_CODES = 3
    WORDS = 4
    HEADED_WORDS = 5
    CALLED_TRUE = 6


def _rank(table: Table, task: Task, at: int) -> _Rank | None:
    values, role = table.values(at), role_of(table.header[at])
    in_words = 2 * sum(label_named(task, value) is not None for value in values) > len(values)
    codes = {number_in(value) for value in values} - {None}
    heading = fold(table.header[at])
    if (in_words or (codes and _OF_LABELS.search(heading))) and _TRUE.search(heading):
        return _Rank.CALLED_TRUE
    if in_words:
        return _Rank.HEADED_WORDS if role == Role.LABEL else _Rank.WORDS
    if role == Role.LABEL:
        return _Rank.HEADED_CODES if codes else _Rank.HEADED_ONLY
    if codes and role in (Role.STARS, Role.REVIEW):
        return _Rank.STARS
    few = 0 < len(codes) <= _FEW_CODES and len(codes) < len(values)
    return _Rank.UNHEADED_CODES if role is None and few else None


def _is_confidence(table: Table, at: int) -> bool:
    values = table.values(at)
    fractions = sum(bool(_FRACTION.match(value)) for value in values)
    return bool(_CONFIDENCE.search(fold(table.header[at]))) and 2 * fractions > len(values)


def _often_opposed(table: Table, task: Task, one: int, other: int) -> bool:
    try:
        meanings = [coding(task, table.values(at)) for at in (one, other)]
    except ClassifierError:
        return False
    sides = set(task.labels)
    opposed = sum(
        {meanings[0].get(row[one].strip()), meanings[1].get(row[other].strip())} == sides
        for row in table.sample
    )
    return opposed > _MOST_OPPOSED * len(table.sample)


def _is_doubtful(table: Table, task: Task, best: int, ranks: dict[int, _Rank]) -> bool:
    """Whether the likeliest column may be a tool's, though its heading does not say so."""
    if ranks[best] in (_Rank.CALLED_TRUE, _Rank.STARS):
        return False
    headings = [fold(heading).strip() for heading in table.header]
    # A tool leaves its confidence beside its labels. It may be that of labels known as guesses.
    if not any(map(_GUESSED.search, headings)) and any(
        _is_confidence(table, at) for at in range(len(headings))
    ):
        return True
    rivals = [at for at, rank in ranks.items() if at != best and rank >= _Rank.STARS]
    if ranks[best] == _Rank.WORDS and any(ranks[at] == _Rank.HEADED_CODES for at in rivals):
        return True
    return headings[best] not in _PLAINLY_LABELS and any(
        _often_opposed(table, task, best, at) for at in rivals
    )


def find_label_column(table: Table, task: Task, text_column: int) -> int:
    """The column of labels, or the question to ask."""
    others = [at for at in range(len(table.header)) if at != text_column]
    if not others:
        raise FileError("The file has no column of labels.")
    ranks = {
        at: rank
        for at in others
        if table.values(at)
        and table.header[at].removeprefix(PREFIX) not in _OURS
        and (rank := _rank(table, task, at)) is not None
    }
    guessed = [at for at in ranks if _GUESSED.search(fold(table.header[at]))]
    own = {at: rank for at, rank in ranks.items() if at not in guessed}
    best = [at for at, rank in own.items() if rank == max(own.values())]
    # Beside a tool's labels, stars may or may not be what they are to be measured against.
    is_rivalled = any(ranks[at] >= _Rank.WORDS for at in guessed) and all(
        own[at] < _Rank.HEADED_CODES for at in best
    )
    if len(best) == 1 and not is_rivalled and not _is_doubtful(table, task, best[0], own):
        return best[0]
    message, offered = "I cannot tell which column holds the labels.", best or others
    if is_rivalled or len(best) == 1:
        message = "I cannot tell which column holds true labels: one may be another tool's guesses."
        offered = list(ranks)
    raise AmbiguousError(message, "label-column", list(map(table.name_of, offered)))
