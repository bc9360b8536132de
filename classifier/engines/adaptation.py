"""Fits a layer: the least change to a `linear` model that accounts for some new rows.

Each of a layer's tables is a logistic regression whose offsets are the model's own log-odds. A
weight's prior is wider the more its feature belongs to these rows rather than to text at large,
so that other answers stay put. The constants here and in `Fitting` were chosen on the `learning`
benchmark, for the most gain on a new source at a cost of about one point elsewhere.
"""

from dataclasses import replace
from typing import Final, Protocol

import numpy as np

from classifier.characters import Floats
from classifier.engines.layer import Layer
from classifier.engines.regression import Design
from classifier.examples import Examples
from classifier.keytable import Keys, KeyTable
from classifier.predictions import Predictions, sigmoid
from classifier.tasks import EVEN, Task

_CONFIRMATION: Final = 1.5  # A right answer's weight: people report errors more readily.
_USUAL_NARROWS: Final = 2  # A feature as common here as anywhere gets a third of the variance.
_USUAL_DAMPS_START: Final = 5  # And a sixth of the naive Bayes start.
_WELL_KNOWN: Final = 100  # Occurrences in the base's training at which a word is half as new.
_NEW_WORD_WIDENS: Final = 2  # Per row that agrees about a new word.
_MOST_AGREEMENT: Final = 8  # Rows. More would let one chat's habit move a weight without bound.


class Base(Protocol):
    """What fitting needs to know of the model beneath."""

    @property
    def task(self) -> Task:
        """Its task."""

    @property
    def weights(self) -> KeyTable:
        """Its own weights, without those of any layer."""

    def seen(self, keys: Keys) -> tuple[Floats, float]:
        """About how often its training saw each of these features, and all features together."""


def fit_layer(base: Base, rows: Examples, before: Predictions) -> Layer:
    """Fit the lean, then each middle verdict. `before` is the model's answer for each row."""
    task, design = base.task, Design.of(base.task, rows)
    on_lean = rows.on_the_lean()
    lean_rows = rows.select(on_lean)
    lean_design = design if on_lean.all() else Design.of(task, lean_rows)
    lean = _fit_table(base, lean_design, lean_rows, before.scores[on_lean])

    after = replace(before, scores=before.scores + design.scores(lean[design.keys]))
    return Layer(lean, _fit_middles(base, design, rows, after) if rows.verdicts else {})


def _fit_middles(
    base: Base, design: Design, rows: Examples, found: Predictions
) -> dict[str, KeyTable]:
    """Fit each middle verdict against its strongest rival: the lean, or another middle verdict."""
    odds, tables = found.middles, {}
    # Where a row takes a side and the lean is weak, a middle verdict gives way as the lean grows.
    lean_suffices = (rows.targets != EVEN) & (found.probabilities < base.task.sure_from)
    for column, verdict in enumerate(base.task.middles):
        taught = np.array([own == verdict for own in rows.verdicts], float)
        in_the_way = (odds[:, column] > 0) & ~lean_suffices
        if taught.any() or in_the_way.any():
            rival = np.delete(odds, column, axis=1).max(axis=1, initial=0)
            own_rows = replace(rows, targets=taught)
            tables[verdict] = _fit_table(base, design, own_rows, odds[:, column] - rival)
            odds[:, column] += design.scores(tables[verdict].values)
    return tables


def _fit_table(base: Base, design: Design, rows: Examples, offsets: Floats) -> KeyTable:
    """The weights that take the rows from these log-odds towards their targets."""
    fitting, targets = base.task.fitting, rows.targets
    errors = targets - sigmoid(offsets)
    already_right = np.abs(errors) < 0.5
    weights = rows.weights * np.where(already_right, _CONFIRMATION, 1)

    # How usual a feature is: about 1 if it is as common here as in the base's training, and near
    # 0 if it is far more common here.
    occurrences = design.occurrences()
    seen, all_seen = base.seen(design.keys)
    expected = seen / all_seen * occurrences.sum()
    usual = expected / np.maximum(occurrences, 1)
    belongs_here = 1 / (1 + _USUAL_NARROWS * usual)

    # A new word is a feature that the base hardly knows, and whose rows all err the same way.
    mean_error = design.totals(weights * errors) / (design.totals(weights) + 1e-9)
    agreeing_rows = np.minimum(mean_error**2 * (occurrences - 1), _MOST_AGREEMENT)
    familiarity = 1 + seen / _WELL_KNOWN
    novelty = 1 + _NEW_WORD_WIDENS * agreeing_rows * belongs_here / familiarity

    # A word that carries an opinion is likelier to change its sense between trades.
    carries_opinion = 1 + fitting.layer_lean * np.abs(base.weights[design.keys])
    spread = novelty * np.sqrt(fitting.layer_variance * belongs_here * carries_opinion)

    # Each weight starts from a share of its naive Bayes log-count ratio, as the base's do.
    against, towards = (design.totals(weights * share) + 1 for share in (1 - targets, targets))
    start = fitting.bayes_share * np.log(towards / against) / (1 + _USUAL_DAMPS_START * usual)
    moved = design.solve(targets, weights, spread, offsets + design.scores(start))
    return KeyTable(design.keys, start + moved)
