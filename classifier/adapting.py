"""Fits a model to someone's own rows, starting from one that is trained already."""

from dataclasses import replace
from typing import Final

import numpy as np

from classifier.characters import Floats
from classifier.engines.adaptation import fit_layer
from classifier.engines.layer import Layer
from classifier.engines.linear import Linear
from classifier.engines.regression import Design
from classifier.errors import TrainingError
from classifier.examples import Examples
from classifier.folds import held_out
from classifier.keytable import KeyTable
from classifier.predictions import Predictions, sigmoid
from classifier.tasks import EVEN

_STRENGTHS: Final = np.array([0, 0.25, 0.5, 0.75, 1, 1.5])
"""Factors for a layer. At full strength it costs up to a point where the base is good already."""
_NOISE: Final = 0.05  # The share of labels taken to be wrong, so that a few cannot decide.
_FEWEST: Final = 20  # Rows. Fewer say nothing about the strength, and get a chat's.
_CLEARLY: Final = 2  # Standard errors.


def _scaled(layer: Layer, factor: float) -> Layer:
    """The middle verdicts stay whole: the rows may be all that teaches them."""
    lean = layer.lean
    return replace(layer, lean=KeyTable(lean.keys, lean.values.astype(float) * factor))


def _trials(base: Linear, rows: Examples, before: Predictions) -> tuple[Floats, Floats]:
    """For each row, what a layer of other rows adds to its score, and its score from nothing.

    NaN for a row that was not held out.
    """
    changes, fresh = np.full((2, len(rows.texts)), np.nan)
    sides = replace(rows, verdicts=())
    for held in held_out(rows.texts, rows.targets.tolist()):
        others, design = sides.select(~held), Design.of(base.task, sides.select(held))
        changes[held] = design.scores(
            fit_layer(base, others, before.where(~held)).lean[design.keys]
        )
        try:
            weights = Linear.fit(base.task, others, calibrate=False).weights
        except TrainingError:  # Only this fold's rows hold any word.
            fresh[held] = 0
        else:
            fresh[held] = design.scores(weights[design.keys])
    return changes, fresh


def adapted(base: Linear, rows: Examples) -> Linear:
    """The base with a layer, as strong as held-out rows bear out.

    Where the labels mean something else than the base's do, a model from nothing is clearly
    better on those rows, and is returned instead.
    """
    before, strength = base.predict(rows.texts, rows.hints), 1.0
    if len(set(rows.texts)) >= _FEWEST:
        changes, fresh = _trials(base, rows, before)
        tried = ~np.isnan(changes) & (rows.targets != EVEN)
        signs = 2 * rows.targets[tried] - 1
        margins = signs * (before.scores[tried] + np.outer(_STRENGTHS, changes[tried]))
        best = np.log(_NOISE + (1 - 2 * _NOISE) * sigmoid(margins)).sum(1).argmax()
        gains = (signs * fresh[tried] > 0).astype(int) - (margins[best] > 0)
        if gains.sum() > _CLEARLY * np.sqrt(np.abs(gains).sum()):  # McNemar's test.
            return Linear.fit(base.task, rows)
        strength = float(_STRENGTHS[best])
    return replace(base, layers=(*base.layers, _scaled(fit_layer(base, rows, before), strength)))
