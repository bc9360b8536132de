"""Scores a way of training on rows that it was not fitted on, beside a model that exists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Final

import numpy as np

from classifier.errors import TrainingError
from classifier.folds import ENOUGH, held_out
from classifier.hints import NO_HINTS, Hints
from classifier.model import Model

_FEWEST: Final = 10  # Rows with a side. A score from fewer would be mostly chance.


@dataclass(frozen=True)
class Validation:
    """Two accuracies on the same rows, counted as `evaluate` counts them."""

    rows: int
    accuracy: float
    rival_accuracy: float
    margin: float
    """How far apart chance alone may put them, 19 times in 20."""


def cross_validate(
    fit: Callable[[Sequence[str], Sequence[str]], Model],
    rival: Model,
    texts: Sequence[str],
    labels: Sequence[str],
    hints: Hints = NO_HINTS,
) -> Validation | None:
    """Five-fold cross-validation of `fit`, which takes texts and labels. None for too few rows."""
    truth = np.array(labels, object)
    sided = np.isin(truth, rival.task.labels)
    if sided.sum() < _FEWEST:
        return None
    right = []
    for held in held_out(texts, labels):
        try:
            model = fit(list(compress(texts, ~held)), list(compress(labels, ~held)))
        except TrainingError:  # One fold holds all the rows of a label.
            return None
        rows = np.random.default_rng(0).permutation(np.flatnonzero(held & sided))[:ENOUGH]
        asked = [texts[row] for row in rows.tolist()]
        right.append([own.predict(asked, hints).labels == truth[rows] for own in (model, rival)])
    ours, theirs = np.concatenate(right, axis=1)
    if ours.size < _FEWEST:
        return None
    margin = 1.96 * float(np.sqrt(np.sum(ours != theirs))) / ours.size
    return Validation(ours.size, float(ours.mean()), float(theirs.mean()), margin)
