"""Cuts labelled rows into folds, to score a model on rows that it was not fitted on."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from classifier.characters import Mask, fold

_FOLDS: Final = 5
ENOUGH: Final = 2_000
"""Held-out rows, which give an accuracy to about a point. A large file needs fewer folds."""


def held_out(texts: Sequence[str], labels: Sequence[object]) -> list[Mask]:
    """The rows that each fold holds out. Each label is spread evenly, and copies stay together."""
    numbers: dict[str, int] = {}
    distinct = np.array([numbers.setdefault(fold(text).strip(), len(numbers)) for text in texts])
    _, first = np.unique(distinct, return_index=True)
    shuffled = np.random.default_rng(0).permutation(first.size)
    order = shuffled[np.argsort(np.asarray(labels)[first[shuffled]], kind="stable")]
    folds = (np.argsort(order) % _FOLDS)[distinct]
    needed = min(_FOLDS, first.size, -(-ENOUGH * _FOLDS // len(texts)))
    return [folds == number for number in range(needed)]
