"""The share of each label in a column, corrected for the column's own base rate."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from classifier.predictions import Predictions, sigmoid

_SCORES: Final = np.linspace(-10, 10, 401)
_Z: Final = 1.96
_MISFIT: Final = 0.1
"""How far, in log-odds, a population's names may lean from those that the model was trained on."""
_SHARPNESS: Final = 0.95, 1.3
"""How much less or more telling they may be."""


@dataclass(frozen=True)
class Share:
    """The second label's share, with an interval."""

    estimate: float
    low: float
    high: float


class Prevalence:
    """Gathers scores in bounded memory. It takes the model's own prior to be even."""

    def __init__(self) -> None:
        self._counts = np.zeros(_SCORES.size)

    def add(self, found: Predictions) -> None:
        """Count a batch; its unknowns are left out."""
        bins = np.rint((found.scores[found.known].clip(-10, 10) + 10) * 20).astype(np.intp)
        self._counts += np.bincount(bins, minlength=_SCORES.size)

    def add_settled(self, target: float) -> None:
        """Count a text whose label people gave: 0, 1, or a half for one that takes no side."""
        self._counts[round(target * (_SCORES.size - 1))] += 1

    def _adjusted(self, lean: float = 0, sharpness: float = 1) -> float:
        """Expectation-maximisation of the prior (Saerens et al., 2002)."""
        share = 0.5
        for _ in range(1_000):
            posteriors = sigmoid(_SCORES * sharpness + lean + np.log(share / (1 - share)))
            last, share = (
                share,
                float(np.clip(np.average(posteriors, weights=self._counts), 1e-6, 1 - 1e-6)),
            )
            if abs(share - last) < 1e-7:
                break
        return share

    def share(self) -> Share | None:
        """The estimate. The interval allows for chance, and for names unlike the training set's."""
        if not self._counts.any():
            return None
        share = self._adjusted()
        odds = np.exp(_SCORES)
        # The error about this column's own share: that of the estimate, less that of sampling.
        held = np.clip(share, 0.02, 0.98)
        information = self._counts @ ((odds - 1) / (held * odds + 1 - held)) ** 2
        variance = 1 / max(information, 1e-9) - held * (1 - held) / self._counts.sum()
        chance = _Z * np.sqrt(max(variance, 0.1 / max(information, 1e-9)))
        others = [
            self._adjusted(lean, sharpness)
            for lean in (-_MISFIT, _MISFIT)
            for sharpness in _SHARPNESS
        ]
        low, high = min(others), max(others)
        return Share(share, max(0.0, float(low - chance)), min(1.0, float(high + chance)))
