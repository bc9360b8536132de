"""Splits the surname off Han names, a whole batch at once."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Mask
from classifier.names.lexicon import lexicon
from classifier.names.spans import Spans

_MAX_LENGTH: Final = 8
_FULL_NAME_ODDS: Final = 0.7  # Log-odds that two characters include a surname, before reading them.
_LITTLE, _OLD, _AH = map(ord, "小老阿")


def surname_odds(names: Spans) -> NDArray[np.float32]:
    """The log-odds that each name's first character is a surname, not part of a given name."""
    odds: NDArray[np.float32] = lexicon().surname_odds[1].take(names.at(0))
    return odds


def has_compound_surname(names: Spans) -> Mask:
    """Whether each is a Chinese name with a surname of two characters: 欧阳娜娜."""
    return lexicon().is_compound_surname(names.at(0), names.at(1)) & (names.lengths <= 4)


def given_part(names: Spans, is_given: Mask, full: bool) -> Spans:
    """Cut each name down to its given name, which is empty for a bare surname.

    `is_given` marks the names known to have no surname; `full` says that the others have one.
    """
    size, first, second = names.lengths, names.at(0), names.at(1)
    alone, opening = lexicon().surname_odds
    compound = lexicon().is_compound_surname(first, second)
    opens = opening.take(first)

    of_one = alone.take(first) <= 0
    of_two = np.where(full | ((opens > -_FULL_NAME_ODDS) & (first != second)), 1, 2)
    of_two[first == _LITTLE] = 2
    familiar = (first == _OLD) | (first == _AH)
    of_two[familiar] = 1
    # 小王 and 老李 give a surname only, 小芳 and 阿强 a given name.
    of_two[
        (familiar | (first == _LITTLE)) & (alone.take(second) > np.where(first == _OLD, -4, 0))
    ] = 0
    of_more = np.where((size > 3) & (opens < -6), size, 2)
    length = np.where(size == 1, of_one, np.where(size == 2, of_two, of_more))
    length = np.where(is_given, size, np.where(compound, size - 2, np.minimum(length, size)))
    return Spans(names.codes, names.ends, length * (size <= _MAX_LENGTH))
