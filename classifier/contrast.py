"""Finds reviews that praise one thing and fault another."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from classifier.model import Model
from classifier.reviews.clauses import clauses
from classifier.tasks import SENTIMENT

# A clause needs more than a sure answer's evidence, since plain narration leans a little too.
_CLEAR: Final = 1.5


@dataclass(frozen=True)
class Clause:
    """A clause that takes a side."""

    text: str
    label: str


def contrast(model: Model, text: str, per_side: int = 2) -> list[Clause]:
    """The clearest clauses of each side, in the review's order; none unless both sides occur."""
    pieces = clauses(text) if model.task is SENTIMENT else []
    if len(pieces) < 2:
        return []
    found = model.predict(pieces)
    scores = found.scores * found.sure
    sides = [[at for at in np.argsort(-s)[:per_side] if s[at] >= _CLEAR] for s in (-scores, scores)]
    if not all(sides):
        return []
    return [Clause(pieces[at], found.labels[at]) for at in sorted(sides[0] + sides[1])]
