"""Sets of units that a whole batch can be tested against in one pass."""

from typing import Final, Self

import numpy as np

from classifier.characters import Mask
from classifier.keytable import Keys
from classifier.reviews.units import cut

_SHIFT: Final = np.uint32(16)


class UnitSet:
    """A table in which each key stands at its own top bits."""

    def __init__(self, keys: Keys) -> None:
        self._table = np.ones(1 << 16, np.uint32)
        self._table[keys >> _SHIFT] = keys
        if not self.holds(keys).all():
            raise ValueError("two of the units fall in one cell")

    @classmethod
    def of(cls, words: str) -> Self:
        """The units of a text."""
        return cls(cut([words]).keys[1:-1])

    def holds(self, keys: Keys) -> Mask:
        """Which of these keys are in the set."""
        found: Mask = self._table.take(keys >> _SHIFT, mode="wrap") == keys
        return found
