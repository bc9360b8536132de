"""The cells that a writer adds to a batch of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bot.tables.cells import as_text

Cells = tuple[str | float | bool | None, ...]
"""Our own values: none holds a comma, a tab, a quote or a formula."""


def as_field(cell: object) -> str:
    """One of our own values as text."""
    return str(cell).lower() if isinstance(cell, bool) else as_text(cell)


@dataclass(frozen=True)
class Columns:
    """Neighbouring columns. A row's cells are `palette[codes[row]]`, so each is formatted once."""

    palette: Sequence[Cells]
    codes: NDArray[np.intp]


@dataclass(frozen=True)
class Added:
    """All the added columns of a batch."""

    groups: Sequence[Columns]
    blank: list[int]
    """The rows that hold nothing, and so get nothing."""

    def rows(self) -> list[Cells]:
        """Each row's added cells."""
        groups = ([group.palette[code] for code in group.codes.tolist()] for group in self.groups)
        return [tuple(chain.from_iterable(parts)) for parts in zip(*groups, strict=True)]
