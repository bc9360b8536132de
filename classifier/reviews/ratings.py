"""Scores that a review states in its text: 五星, 2/10, ★☆☆☆☆.

A score counts only where it is a clause of its own. Inside a sentence it is as often a hotel's
class, a date, or the score that was not given, and the models read those from their context.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from classifier.characters import Kind, Offsets, fold
from classifier.reviews.unit_sets import UnitSet
from classifier.reviews.units import Units

_NUMBERS: Final = {
    **{word: n for n, word in enumerate("零一二三四五六七八九十")},
    **{word: n for n, word in enumerate("zero one two three four five six seven".split())},
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "两": 2,
    "半": 0.5,
}
_NUMBER: Final = rf"\d{{1,3}}(?:\.\d)?|{'|'.join(_NUMBERS)}"
_FULL: Final = "★⭐🌟"
_BEFORE: Final = (
    r"(?:我?(?:只能|最多|必须|勉强|果断|绝对|只)?(?:给|打)?个?|(?:总体|综合)?(?:评分|打分|评价)"
    r"|(?:i(?:'d| would)? )?(?:give|rate) (?:it|this|them)(?: an?)?|rating|rated|score|overall"
    r"|(?:an? )?(?:solid|easy|generous)|only|just|honestly) ?"
)
_AFTER: Final = (
    r" ?(?:好评|中评|推荐|吧|啦|了|不能再多了?|不解释|走起|奉上|from me|for me|overall|at best"
    r"|would(?: not|n't)? (?:recommend|\w+ again))?"
)
_EDGE: Final = r"[,;:!?。、()\n~…—]|\.(?!\d)|(?<!\d)\.| - |(?<=[^ -~]) | (?=[^ -~])"
_RATING: Final = re.compile(
    rf"(?P<drawn>(?:[{_FULL}]\ufe0f? ?){{1,5}}(?:☆ ?){{0,4}}|☆{{5}})"
    rf"|(?:^|{_EDGE}) *(?P<said>(?:{_BEFORE})?(?P<number>{_NUMBER})"
    rf"(?:(?: ?/ ?| out of )(?P<scale>5|10|100|five|ten)(?: stars?|分|星)?"
    rf"|(?P<stars> ?[颗个粒]?(?:星星?|[{_FULL}]\ufe0f?)|[ -]?stars?)(?P<half>半)?|分){_AFTER})"
    rf"(?! *\?)(?= *(?:$|{_EDGE}|[^\w /]))"
)
_REACH: Final = 48  # Characters from its mark within which a score's clause starts and ends.
_STARS: Final = 5
# Bare 分 does not name its scale. These are as low, or as high, on every usual one.
_LOW_POINTS, _HIGH_POINTS = (0, 1, 2), (8, 8.5, 9, 9.5, 100)
_BLAME_UP_TO: Final = 0.4  # Two stars, or 4/10.
_PRAISE_FROM: Final = 0.7  # Three and a half stars, or 7/10.


class Rating(NamedTuple):
    """A stated score."""

    text: str
    side: int
    """1 for praise, -1 for blame, and 0 for the middle of the scale."""


@cache
def _sets() -> list[UnitSet]:
    """The units that can mark a score, stand just before the mark, open its clause, and follow."""
    numbers = " ".join(number for number in _NUMBERS if number != "十")  # 十分 is "very".
    opening, closing = (" ".join(re.findall(r"[^\W\d]+", words)) for words in (_BEFORE, _AFTER))
    sets = (
        f"{_FULL}☆ 星 分 / star stars out",
        f"{numbers} 颗个粒 -",
        f"{opening} a",
        f"{closing} wouldn't of 半星",
    )
    return [UnitSet.of(words) for words in sets]


def may_state_one(units: Units) -> Offsets:
    """The places of the units that could mark a score.

    Searching every text would take several times as long as scoring it.
    """
    marks, counts, openings, closings = _sets()
    at = np.flatnonzero(marks.holds(units.keys))
    around = at + np.arange(-3, 2)[:, None]
    keys, kinds = units.keys.take(around, mode="clip"), units.kinds.take(around, mode="clip")
    offsets = units.offsets.take(around, mode="clip")
    spaced = (np.diff(offsets, axis=0) > 1) & ((kinds[:-1] == Kind.HAN) | (kinds[1:] == Kind.HAN))
    wordless = (kinds <= Kind.DIGIT) | (kinds == Kind.EMOJI)
    counted = counts.holds(keys[2]) | (kinds[2] == Kind.DIGIT)
    # The number is one unit or two (五颗), so its clause opens two or three places back.
    opens = wordless[:2] | openings.holds(keys[:2]) | spaced[:2]
    opened = opens[1] | (opens[0] & counts.holds(keys[1]))
    closed = wordless[4] | closings.holds(keys[4]) | spaced[3]
    places: Offsets = at[(counted & opened & closed) | (kinds[3] == Kind.EMOJI)]
    return places


def stated_rating(text: str, marks: Sequence[int]) -> Rating | None:
    """The text's score, unless it states none, or several that disagree.

    `marks` are the offsets in it, ascending, of what `may_state_one` found.
    """
    near = max(marks[0] - _REACH, 0), marks[-1] + _REACH
    found = [
        Rating(text[slice(*match.span(match.lastgroup or 0))].strip(), _side(share))
        for match in _RATING.finditer(fold(text), *near)
        if match.start() <= marks[-1] and (share := _share(match)) is not None
    ]
    return found[0] if len({rating.side for rating in found}) == 1 else None


def _side(share: float) -> int:
    return (share >= _PRAISE_FROM) - (share <= _BLAME_UP_TO)


def _value(number: str) -> float:
    return _NUMBERS[number] if number in _NUMBERS else float(number)


def _share(match: re.Match[str]) -> float | None:
    """The score as a share of its scale; None if the scale is unclear."""
    if drawn := match["drawn"]:
        full = sum(map(drawn.count, _FULL))
        # A star or two beside some words is decoration, or a bullet.
        is_score = full + drawn.count("☆") == _STARS or drawn == match.string.strip()
        return full / _STARS if is_score and full else None
    number = _value(match["number"]) + 0.5 * bool(match["half"])
    if match["scale"]:
        share = number / _value(match["scale"])
        return share if share <= 1.2 else None  # People give 11/10, but 25/10 is a date.
    if match["stars"]:
        is_brand = match["said"] == "三星" and match["said"] != match.string.strip()  # Samsung
        return None if is_brand else number / _STARS
    if number in _LOW_POINTS or number in _HIGH_POINTS or match["number"] == "10":
        return float(number not in _LOW_POINTS)
    return None
