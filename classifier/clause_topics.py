"""Topics without the encoder: one linear model says what a clause is about, and one its side."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.catalogue import shipped
from classifier.characters import DATA, Floats
from classifier.encoder.outputs import TOPICS, Logits
from classifier.engines.middles import in_cells
from classifier.predictions import sigmoid
from classifier.reviews.clauses import clauses
from classifier.reviews.reader import Reviews
from classifier.tasks import SENTIMENT

FILE: Final = DATA / "topics.model"
RARE: Final = -4.0
"""The log-odds of a topic in a clause that has none of its words."""
STEP: Final = 1 / 32
"""The file holds each weight as a whole number of these."""
_CLAUSES_AT_ONCE: Final = 4_000  # Each position takes a weight for every topic.
_REVIEW_SHARE: Final = 0.3  # A clause with no opinion word takes its side from the whole review.
_TINY: Final = 1e-9


@cache
def _table() -> NDArray[np.int8]:
    """A row for each cell, and a column for each topic."""
    return archive.read(FILE, lambda _, arrays: np.ascontiguousarray(arrays["topics"].T))


def _mentions(texts: Sequence[str]) -> Floats:
    """The chance that each clause is about each topic."""
    found = in_cells(Reviews(texts).features())
    by_position = _table()[found.keys].sum(0, dtype=np.int32)
    sums = np.add.reduceat(by_position, found.starts) * found.scale[:, None]
    chances: Floats = sigmoid(RARE + STEP * sums)
    return chances


def log_odds(texts: Sequence[str]) -> tuple[Logits, Logits]:
    """That each text faults each topic, and that it praises it. Its plainest clause decides."""
    model = shipped(SENTIMENT, fast=True)
    wholes = model.predict(texts)
    readable = np.flatnonzero(wholes.known).tolist()
    parts = [(row, clause) for row in readable for clause in clauses(texts[row])]
    chances = np.full((2, len(texts), len(TOPICS)), _TINY)
    for start in range(0, len(parts), _CLAUSES_AT_ONCE):
        owners, own = zip(*parts[start : start + _CLAUSES_AT_ONCE], strict=True)
        rows, mentions = np.array(owners), _mentions(own)
        praising = sigmoid(model.predict(own).scores + _REVIEW_SHARE * wholes.scores[rows])
        for side, share in zip(chances, (1 - praising, praising), strict=True):
            np.maximum.at(side, rows, mentions * share[:, None])
    complaints, praise = np.log(chances / (1 + _TINY - chances)).astype(np.float32)
    return complaints, praise
