"""Fits a layer: the least change to a `linear` model that accounts for some new rows."""

from typing import TYPE_CHECKING, Final

import numpy as np

from classifier.engines.regression import Design
from classifier.examples import Examples
from classifier.keytable import KeyTable
from classifier.predictions import sigmoid

if TYPE_CHECKING:
    from classifier.engines.linear import Linear

_CONFIRMATION: Final = 1.5  # People report errors more readily than they confirm.
_WELL_KNOWN: Final = 100  # Occurrences in the base's training.
_MOST_AGREEMENT: Final = 8


def fit_layer(model: "Linear", examples: Examples) -> KeyTable:
    """Fit the rows, with a penalty on moving away from the model.

    A weight is freer to move the more its feature belongs to these rows rather than to text at
    large, so that other answers stay put. It is freest for a feature that the base hardly knows
    and that many corrections share: a new word.
    """
    how, targets = model.task.fitting, examples.targets
    design = Design.of(model.task, examples)
    scores = model.predict(examples.texts, given_names=examples.given_names).scores
    errors = targets - sigmoid(scores)
    weights = examples.weights * np.where(np.abs(errors) < 0.5, _CONFIRMATION, 1)

    occurrences = design.occurrences()
    seen, all_seen = model.seen(design.keys)
    # About 1 for a feature that is as common here as in the base's training; near 0 if far more.
    usual = seen / all_seen * occurrences.sum() / np.maximum(occurrences, 1)
    own = 1 / (1 + 2 * usual)
    pull = design.totals(weights * errors) / (design.totals(weights) + 1e-9)
    agreement = np.minimum(pull**2 * (occurrences - 1), _MOST_AGREEMENT)
    novelty = 1 + 2 * agreement * own / (1 + seen / _WELL_KNOWN)
    telling = 1 + how.layer_lean * np.abs(model.weights[design.keys])
    spread = novelty * np.sqrt(how.layer_variance * own * telling)

    first, second = (design.totals(weights * share) + 1 for share in (1 - targets, targets))
    start = how.bayes_share * np.log(second / first) / (1 + 5 * usual)
    return KeyTable(
        design.keys, start + design.solve(targets, weights, spread, scores + design.scores(start))
    )
