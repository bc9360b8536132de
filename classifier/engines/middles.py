"""The linear model's weights for the middle verdicts.

Looking keys up takes most of that model's time. So these lie in a plain array, in which features
share cells, and only texts with a weak score are looked up in it.
"""

from dataclasses import replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Floats
from classifier.reading import Features

LOOKED_UP_UNDER: Final = 2.0
"""The size of score from which a text keeps its side."""
_BITS: Final = 17  # Few enough to stay in the processor's cache.
CELLS: Final = 1 << _BITS
_SHIFT: Final = np.uint32(32 - _BITS)
_KINDS: Final = 2  # Single units and pairs. Triples would crowd the cells.

Table = NDArray[np.float32]
"""A row for each middle verdict, and a column for each cell."""


def in_cells(found: Features) -> Features:
    """The features that the table knows, with cells for their keys."""
    return replace(found, keys=found.keys[:_KINDS] >> _SHIFT, strength=found.strength[:_KINDS])


def shifts(table: Table, found: Features, scores: Floats) -> Floats:
    """What each text adds to the log-odds of each middle verdict."""
    added = np.zeros((len(scores), len(table)))
    if (weak := np.abs(scores) < LOOKED_UP_UNDER).any():
        own = in_cells(found).of_texts(weak)
        by_position = table.take(own.keys, axis=1, mode="wrap").sum(1)
        added[weak] = (np.add.reduceat(by_position, own.starts, axis=1) * own.scale).T
    return added
