"""Reads a column of ratings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

from classifier import fold
from classifier.labels import number_in

_NUMBER: Final = re.compile(
    r"(\d{1,2}(?:[.,]\d+)?) ?(?:分|(?:/|out of|of) ?(?:5|10)(?:\.0)?(?: stars| bubbles)?)?"
    r"|[a-z -]*sta?r[ -]?(\d{1,2})"  # The page's class name, which scrapers keep: allstar40.
)
_WORDS: Final = {
    word: stars
    for words in ("一星 二星 三星 四星 五星", "很差 较差 还行 推荐 力荐")
    for stars, word in enumerate(words.split(), 1)
}
_NEARLY_ALL: Final = 0.8  # Real columns hold some notes and typing errors.


def _number(cell: str) -> float | None:
    text = fold(cell).strip()
    if found := _NUMBER.fullmatch(text):
        return float((found[1] or found[2]).replace(",", "."))
    return _WORDS.get(text) or number_in(cell)


@dataclass(frozen=True)
class Scale:
    """How one column writes its ratings."""

    best: int
    """5 or 10."""
    divisor: int = 1
    """10 where four and a half stars are written 45."""

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self | None:
        """From some of the column's cells, none of them empty. None if they are no ratings."""
        numbers = sorted(number for cell in cells if (number := _number(cell)) is not None)
        given = [number for number in numbers if number]  # 0 stands for no rating.
        if not given or len(numbers) < _NEARLY_ALL * len(cells) or given[0] < 0.5:
            return None
        top = given[-1 - len(given) // 200]  # One slip of the finger makes no other scale.
        if top <= 2 and numbers[0] == 0:  # Codes for labels.
            return None
        if top <= 10:
            return cls(5 if top <= 5 else 10)
        return cls(5, 10) if top <= 50 and not any(number % 5 for number in given) else None

    def rating(self, cell: str) -> float | None:
        """A cell's rating, if it has one."""
        number = (_number(cell) or 0) / self.divisor
        return number if 0 < number <= self.best else None
