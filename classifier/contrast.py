"""Finds reviews that praise one thing and fault another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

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
    return contrasts(model, [text], per_side)[0]


def contrasts(model: Model, texts: Sequence[str], per_side: int = 2) -> list[list[Clause]]:
    """`contrast`, for a batch."""
    cut = [clauses(text) if model.task is SENTIMENT else [] for text in texts]
    cut = [pieces if len(pieces) > 1 else [] for pieces in cut]
    found = model.predict(piece for pieces in cut for piece in pieces)
    scores = iter((found.scores * found.sure).tolist())
    return [_sides(model, pieces, list(islice(scores, len(pieces))), per_side) for pieces in cut]


def _sides(model: Model, pieces: list[str], scores: list[float], per_side: int) -> list[Clause]:
    order = sorted(range(len(pieces)), key=lambda at: -abs(scores[at]))
    blame, praise = ([at for at in order if s * scores[at] >= _CLEAR][:per_side] for s in (-1, 1))
    if not (blame and praise):
        return []
    return [Clause(pieces[at], model.task.labels[at in praise]) for at in sorted(blame + praise)]
