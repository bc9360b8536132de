"""What some corrections add to a `linear` model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from classifier.keytable import Arrays, KeyTable
from classifier.tasks import Task


@dataclass(frozen=True)
class Layer:
    """Weights that are added to the score, and to the log-odds of some middle verdicts."""

    lean: KeyTable
    middles: Mapping[str, KeyTable] = field(default_factory=dict)

    def to_arrays(self, name: str) -> Arrays:
        """The layer as arrays whose names start with `name`."""
        arrays = self.lean.to_arrays(name)
        for verdict, table in self.middles.items():
            arrays |= table.to_arrays(f"{name}.{verdict}")
        return arrays

    @classmethod
    def from_arrays(cls, task: Task, arrays: Arrays, name: str) -> Self:
        """The reverse of `to_arrays`."""
        taught = [verdict for verdict in task.middles if f"{name}.{verdict}.values" in arrays]
        middles = {verdict: KeyTable.from_arrays(arrays, f"{name}.{verdict}") for verdict in taught}
        return cls(KeyTable.from_arrays(arrays, name), middles)
