"""A look through a whole table, before any of it is labelled."""

from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from bot.tables.cells import as_text
from bot.tables.table import Table

_SPREAD: Final = 2_000  # Rows: enough to meet any branch that has a few hundredths of them.
_CELL_START: Final = 100  # Characters. No date, rating or group has more.


@dataclass(frozen=True)
class Survey:
    """Exports are sorted, so their first rows may all be of one day and one branch."""

    rows: int
    """Blank ones too."""
    texts: int
    text_bytes: int
    """In UTF-8, of which a byte takes the encoder about as long in Chinese as in English."""
    sample: list[list[str]]
    """Rows that hold anything, drawn evenly from the table, in order."""

    @classmethod
    def of(cls, table: Table, text_column: int) -> Self:
        """Go through a table."""
        rows, texts, size, random, chance = 0, 0, 0, np.random.default_rng(0), 1.0
        drawn: list[tuple[float, list[str]]] = []
        for batch in table.batches():
            own = list(filter(None, table.column(batch, text_column)))
            rows, texts = rows + len(batch), texts + len(own)
            size += len("".join(own).encode("utf-8", "replace"))
            for lot, row in zip(random.random(len(batch)).tolist(), batch, strict=True):
                if lot < chance and any(row):
                    drawn.append((lot, [as_text(cell)[:_CELL_START].strip() for cell in row]))
            while len(drawn) > _SPREAD:
                chance /= 2
                drawn = [own for own in drawn if own[0] < chance]
        return cls(rows, texts, size, [row for _lot, row in drawn])

    def values(self, at: int) -> list[str]:
        """The sample's cells in one column, without the blank ones."""
        return [row[at] for row in self.sample if row[at]]
