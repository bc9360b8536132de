"""What a model answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Floats, Kind, Mask, Offsets, fold_codes, tables
from classifier.tasks import Task

UNKNOWN: Final = "unknown"


def sigmoid(score: Any) -> Any:
    """Log-odds to probability, without overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * score)


@dataclass(frozen=True)
class Prediction:
    """The answer for one text."""

    label: str
    """The side that the model leans to, or `unknown` with no evidence at all."""
    probability: float | None
    """That side's probability; None for `unknown`."""
    sure: bool


def prediction(task: Task, score: float, known: bool) -> Prediction:
    """The answer that one score stands for."""
    if not known:
        return Prediction(UNKNOWN, None, False)
    probability = float(sigmoid(abs(score)))
    return Prediction(task.labels[score > 0], probability, probability >= task.sure_from)


@dataclass(frozen=True)
class Predictions:
    """The answers for a batch: index or iterate for `Prediction`s, or read whole columns."""

    task: Task
    scores: Floats
    """The log-odds of the task's second label (male, positive)."""
    known: Mask
    """Whether the model had any evidence."""

    @property
    def labels(self) -> NDArray[np.object_]:
        """Each text's label."""
        choice = np.where(self.known, self.scores > 0, 2)
        return np.array([*self.task.labels, UNKNOWN], object)[choice]

    @property
    def probabilities(self) -> Floats:
        """Each label's probability; NaN for `unknown`."""
        return np.where(self.known, sigmoid(np.abs(self.scores)), np.nan)

    @property
    def sure(self) -> Mask:
        """Whether each probability reaches the task's threshold."""
        return self.probabilities >= self.task.sure_from

    def where(self, chosen: Mask | Offsets) -> "Predictions":
        """The answers for some of the texts."""
        return Predictions(self.task, self.scores[chosen], self.known[chosen])

    def __len__(self) -> int:
        return len(self.scores)

    def __iter__(self) -> Iterator[Prediction]:
        return map(partial(prediction, self.task), self.scores.tolist(), self.known.tolist())

    def __getitem__(self, index: int) -> Prediction:
        return prediction(self.task, float(self.scores[index]), bool(self.known[index]))


@dataclass(frozen=True)
class Part:
    """A character or word, and what it added to the score."""

    text: str
    weight: float
    """Log-odds: above 0 for the task's second label, below for the first."""
    likelihoods: tuple[float, float] | None = None
    """`naive-bayes` only: its smoothed probability under each label."""

    @property
    def wordlike(self) -> bool:
        """Whether it is more than punctuation."""
        return bool((tables().kind.take(fold_codes(self.text)) > Kind.MARK).any())


@dataclass(frozen=True)
class Explanation:
    """A score taken apart: `base`, `second_opinion` and the parts' weights add up to it."""

    prediction: Prediction
    parts: tuple[Part, ...]
    """Strongest first."""
    base: float = 0.0
    """What the model starts from, whatever the text says."""
    second_opinion: float = 0.0
    """What the `deep` encoder changed."""
    priors: tuple[float, float] | None = None
    """`naive-bayes` only: each label's share of the training rows."""
    stated: bool = False
    """Whether a title in the text settled it."""

    @property
    def score(self) -> float:
        """The log-odds of the task's second label."""
        return self.base + self.second_opinion + sum(part.weight for part in self.parts)

    def share(self, weight: float) -> float:
        """A weight's share of everything that moved the score, either way."""
        others = abs(self.base) + abs(self.second_opinion)
        total = others + sum(abs(part.weight) for part in self.parts)
        return abs(weight) / total if total else 0.0
