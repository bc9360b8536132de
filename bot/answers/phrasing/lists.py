"""Cuts a pasted list into its items."""

import re
from typing import Final

import classifier
from bot.answers.phrasing.patterns import compiled
from classifier import GENDER, SENTIMENT, fold

_BULLET: Final = compiled(r"^\s*(?:[(（]?\d{1,3}[.．、)）:：](?!\d)|[①-⑳]|[-*•·](?=\s))\s*")
# "1.5 hours" and "v2.0" hold no item's number.
_NUMBER: Final = compiled(r"(?<![\da-z.])\(?(\d{1,3})(?:[.、)](?!\d)|:(?!\d))|([①-⑳])")
_GOES_ON: Final = compiled(
    r"(?:但|不过|可是|而且|然后|所以|就是|另外|总之|(?:but|and|however|so|also|overall)\b)"
)
_FIELD: Final = compiled(r"([^\s:,]{1,8}):")
_WRAPPED: Final = 60  # Characters from which a line that ends in mid-sentence was wrapped.
_SAMPLE: Final = 20  # Items that are enough to tell what a list holds.


def numbered(line: str) -> list[str]:
    """The items of a line that counts them from its start, as in "1. good 2. bad"; else none."""
    marks: list[re.Match[str]] = []
    # A circled number folds to its digit, which would pass for text, so it is matched as typed.
    searched = "".join(a if "①" <= a <= "⑳" else b for a, b in zip(line, fold(line), strict=True))
    for mark in _NUMBER.finditer(searched):
        if (int(mark[1]) if mark[1] else ord(mark[2]) - ord("①") + 1) == len(marks) + 1:
            marks.append(mark)
    if len(marks) < 2 or marks[0].start():
        return []
    ends = [*(mark.start() for mark in marks[1:]), len(line)]
    items = (line[mark.end() : end] for mark, end in zip(marks, ends, strict=True))
    return [item for raw in items if (item := raw.strip(" \t\r\n,，;；、"))]


def _is_one_review(lines: list[str]) -> bool:
    """Whether lines run on into each other, or are the fields of a shop's review form."""
    folded = [fold(line) for line in lines]
    if any(_GOES_ON.match(line) for line in folded[1:]):
        return True
    if any(
        line[-1] in ",:、" or (len(line) > _WRAPPED and line[-1].isalpha() and after[0].islower())
        for line, after in zip(folded, lines[1:], strict=False)
    ):
        return True
    keys = [field[1] for line in folded if (field := _FIELD.match(line))]
    # Before each of several people's reviews stands a name or a number; in a form, an aspect.
    aspects = [key for key in keys if key.isalpha() and classifier.route([key]) != [GENDER.name]]
    return 2 * len(set(aspects)) > len(lines)


def review_items(text: str) -> list[str]:
    """The reviews in a text: those that it numbers, or has a line each for; else the text."""
    if items := numbered(text):
        return items
    lines = [line for raw in text.splitlines() if (line := raw.strip())]
    bulleted = all(_BULLET.match(line) for line in lines)
    if len(lines) < 2 or (not bulleted and _is_one_review(lines)):
        return [text]
    return [item for line in lines if (item := _BULLET.sub("", line))] or [text]


def mostly_reviews(items: list[str]) -> bool:
    """Whether at least half of a list's items read as reviews."""
    tasks = classifier.route(items[:_SAMPLE])
    return 2 * tasks.count(SENTIMENT.name) >= len(tasks)
