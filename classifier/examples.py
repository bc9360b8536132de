"""Training rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from classifier.characters import Floats, Mask
from classifier.errors import TrainingError
from classifier.hints import NO_HINTS, Hints
from classifier.tasks import EVEN, Task


@dataclass(frozen=True)
class Examples:
    """Texts with targets from 0 (the task's first label) to 1 (its second), and weights."""

    texts: Sequence[str]
    targets: Floats
    weights: Floats
    hints: Hints = NO_HINTS
    verdicts: Sequence[str] = ()
    """Each row's verdict, if the rows were labelled in words."""
    agreed: Sequence[bool] = ()
    """Whether each row only agrees with a verdict that was shown, if that is known."""

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        targets: ArrayLike,
        weights: ArrayLike = 1.0,
        hints: Hints = NO_HINTS,
    ) -> Self:
        """Rows with numeric targets; one target or weight serves for all."""
        columns = (np.broadcast_to(np.asarray(v, float), len(texts)) for v in (targets, weights))
        return cls(list(texts), next(columns), next(columns), hints)

    @classmethod
    def labelled(
        cls,
        task: Task,
        texts: Sequence[str],
        labels: Sequence[str],
        hints: Hints = NO_HINTS,
        agreed: Sequence[bool] = (),
    ) -> Self:
        """Rows labelled in the task's words. A middle verdict is half a row of each label."""
        if len(texts) != len(labels):
            raise TrainingError(f"there are {len(texts)} texts but {len(labels)} labels")
        targets = task.targets
        if strange := set(labels) - set(targets):
            raise TrainingError(
                f"{min(strange, key=str)!r} is not a {task.name} label; use {', '.join(targets)}"
            )
        rows = cls.of(texts, [targets[label] for label in labels], 1.0, hints)
        return replace(rows, verdicts=list(labels), agreed=list(agreed))

    def on_the_lean(self) -> Mask:
        """Which rows say something about the lean.

        Agreeing with a middle verdict does not. Training such a row towards even odds would push
        the features that it shares with other texts towards a side that nobody chose.
        """
        agrees_with_a_middle: Mask = np.array(self.agreed or False) & (self.targets == EVEN)
        return ~agrees_with_a_middle

    def select(self, chosen: Mask) -> "Examples":
        """Some of the rows."""
        return Examples(
            list(compress(self.texts, chosen)),
            self.targets[chosen],
            self.weights[chosen],
            self.hints,
            list(compress(self.verdicts, chosen)),
            list(compress(self.agreed, chosen)),
        )
