"""Training rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from classifier.characters import Floats
from classifier.errors import TrainingError
from classifier.tasks import Task


@dataclass(frozen=True)
class Examples:
    """Texts with targets from 0 (the task's first label) to 1 (its second), and weights."""

    texts: Sequence[str]
    targets: Floats
    weights: Floats
    given_names: bool | None = None
    """As in `Model.predict`."""

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        targets: ArrayLike,
        weights: ArrayLike = 1.0,
        given_names: bool | None = None,
    ) -> Self:
        """Rows with numeric targets; one target or weight serves for all."""
        columns = (np.broadcast_to(np.asarray(v, float), len(texts)) for v in (targets, weights))
        return cls(list(texts), next(columns), next(columns), given_names)

    @classmethod
    def labelled(
        cls,
        task: Task,
        texts: Sequence[str],
        labels: Sequence[str],
        given_names: bool | None = None,
    ) -> Self:
        """Rows labelled in the task's words. "Neither" is half a row of each label."""
        if len(texts) != len(labels):
            raise TrainingError(f"there are {len(texts)} texts but {len(labels)} labels")
        if strange := set(labels) - set(task.targets):
            raise TrainingError(
                f"{min(strange, key=str)!r} is not a {task.name} label;"
                f" use {', '.join(task.targets)}"
            )
        return cls.of(texts, [task.targets[label] for label in labels], 1.0, given_names)
