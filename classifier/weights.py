"""Estimates the share of women among names, for a whole list or any part of it.

Counting guesses pulls a share towards a half, and more so the less a script tells. Instead each
name gets a weight whose expected value is 1 for a woman's name and 0 for a man's, so that the mean
over any names estimates their share. This is the probabilistic adjusted count (Bella et al., 2010),
with each script's base rate found by expectation-maximisation (Saerens et al., 2002). It takes the
model's own prior to be even.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Floats, Offsets
from classifier.names.reader import Names
from classifier.predictions import sigmoid

Z95: Final = 1.96
_LEANS: Final = -0.1, 0.1
"""How far, in log-odds, a population's names may lean from those that the model was trained on."""
_SHARPNESSES: Final = 0.95, 1.3
"""How much less or more telling they may be."""
_MISFITS: Final = list(product(_LEANS, _SHARPNESSES))
_PRIOR_NAMES: Final = 0.5  # Of each gender (Jeffreys's prior), so that no base rate is 0 or 1.
_LEAST_RELIABILITY: Final = 0.1  # Half that of pinyin. It bounds the weights of a few vague names.
_MOST_STEPS: Final = 500


@dataclass(frozen=True)
class Share:
    """An estimate, with its interval."""

    estimate: float
    low: float
    high: float


def scripts_of(names: Sequence[str]) -> list[str]:
    """What each name is written in. Pinyin counts as a script, since it tells so much less."""
    pinyin = Names(names).is_pinyin
    letters = (next(filter(str.isalpha, reversed(name)), " ") for name in names)
    return [
        "PINYIN" if pinyin[row] else unicodedata.name(letter, "CJK").split()[0]
        for row, letter in enumerate(letters)
    ]


def _base_rate(scores: Floats) -> float:
    """The share of women that best explains some log-odds of being male."""
    levels, counts = np.unique(scores.round(2), return_counts=True)
    share = 0.5
    for _ in range(_MOST_STEPS):
        women = counts @ sigmoid(np.log(share / (1 - share)) - levels)
        last, share = share, float(women + _PRIOR_NAMES) / (scores.size + 2 * _PRIOR_NAMES)
        if abs(share - last) < 1e-6:
            break
    return share


def _weigh(scores: Floats) -> tuple[Floats, Floats]:
    """For one script's names: each one's weight, and its chance of being a woman's."""
    rate = _base_rate(scores)
    chances = sigmoid(np.log(rate / (1 - rate)) - scores)
    # How far a woman's chance exceeds a man's, on average. Dividing by it undoes the pull.
    doubt = np.sum(chances * (1 - chances)) / (scores.size + 2 * _PRIOR_NAMES)
    reliability = max(1 - doubt / (rate * (1 - rate)), _LEAST_RELIABILITY)
    return chances.mean() + (chances - chances.mean()) / reliability, chances


@dataclass(frozen=True)
class Weights:
    """The weights of a list's distinct names."""

    values: Floats
    errors: Floats
    """The expected square of a weight's distance from the truth about its name, 1 or 0."""
    scripts: Offsets
    shifts: NDArray[np.float32]
    """What each misfit of the model would add to each weight: a row a misfit."""

    @classmethod
    def of(cls, scores: Floats, scripts: Offsets) -> Self:
        """Weigh names by their log-odds of being male, and by a number for each one's script."""
        values, errors = np.zeros(scores.size), np.zeros(scores.size)
        shifts = np.zeros((len(_MISFITS), scores.size), np.float32)
        for script in np.unique(scripts):
            own = scripts == script
            weights, chances = _weigh(scores[own])
            values[own], errors[own] = weights, chances * (1 - chances) + (weights - chances) ** 2
            for shift, (lean, sharpness) in zip(shifts, _MISFITS, strict=True):
                shift[own] = _weigh(scores[own] * sharpness + lean)[0] - weights
        return cls(values, errors, scripts, shifts)

    def share(self, names: Offsets) -> Share:
        """The share of women among some names, given by their places here. They may repeat.

        The interval is about these very people: it allows for wrong guesses, not for sampling.
        """
        factors = np.full(names.size, 1 / names.size)
        estimate, error, down, up = self._combined(names, factors, 0)
        bounds = estimate - down - Z95 * error, estimate + up + Z95 * error
        return Share(*np.clip([estimate, *bounds], 0, 1).tolist())

    def contrast(self, names: Offsets, factors: Floats, z: float = Z95) -> Share:
        """A difference: the sum of the names' weights times factors that add up to 0.

        Its interval also allows for the chance of who is in which part, at `z` standard errors.
        """
        rate = np.clip(self.values[names].mean(), 0.1, 0.9)  # Near 0 it is too unsure to go by.
        estimate, error, down, up = self._combined(names, factors, float(rate * (1 - rate)))
        # Added as independent errors, these two let through up to 5% false trends in long lists.
        return Share(estimate, estimate - down - z * error, estimate + up + z * error)

    def _combined(
        self, names: Offsets, factors: Floats, sampling: float
    ) -> tuple[float, float, float, float]:
        """The weighted sum, its standard error, and how far misfit may move it down and up."""
        # A name that recurs is right or wrong every time, so its factors are added up first.
        distinct, places = np.unique(names, return_inverse=True)
        factors = np.bincount(places, factors).astype(float)
        error = np.sqrt(factors**2 @ (self.errors[distinct] + sampling))
        # Each script may misfit in its own way. That cancels out of a contrast, unless the mix of
        # scripts differs between its parts.
        scripts = self.scripts[distinct]
        moves = np.array([np.bincount(scripts, factors * row[distinct]) for row in self.shifts])
        down, up = -moves.min(0, initial=0).sum(), moves.max(0, initial=0).sum()
        return float(factors @ self.values[distinct]), float(error), float(down), float(up)
