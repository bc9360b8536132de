"""What a model answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Floats, Kind, Mask, Offsets, fold_codes, tables
from classifier.tasks import Task
from classifier.verdicts import UNKNOWN, UNSURE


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
    """Whether the verdict is that side."""
    verdict: str = field(default=UNKNOWN, repr=False)
    """That side, one of the task's middle verdicts, `unsure` or `unknown`."""


@dataclass(frozen=True)
class Predictions:
    """The answers for a batch: index or iterate for `Prediction`s, or read whole columns."""

    task: Task
    scores: Floats
    """The log-odds of the task's second label (male, positive)."""
    known: Mask
    """Whether the model had any evidence."""
    shifts: Floats | None = None
    """What the model adds to the log-odds of each middle verdict: a row a text, a column a
    verdict. None stands for zeros."""

    @classmethod
    def joined(cls, task: Task, batches: Sequence[Self]) -> Self:
        """The answers of several batches, one after another."""
        if len(batches) == 1:
            return batches[0]
        shifted = any(batch.shifts is not None for batch in batches)
        return cls(
            task,
            np.concatenate([np.empty(0), *(batch.scores for batch in batches)]),
            np.concatenate([np.empty(0, bool), *(batch.known for batch in batches)]),
            np.concatenate([batch.all_shifts() for batch in batches]) if shifted else None,
        )

    def all_shifts(self) -> Floats:
        """`shifts`, with its zeros written out."""
        return np.zeros((len(self), len(self.task.middles))) if self.shifts is None else self.shifts

    @property
    def middles(self) -> Floats:
        """The log-odds of each middle verdict against the lean, shaped like `shifts`."""
        return self.all_shifts() + (self.task.middle_level - np.abs(self.scores))[:, None]

    @property
    def labels(self) -> NDArray[np.object_]:
        """Each text's lean."""
        choice = np.where(self.known, self.scores > 0, 2)
        return np.array([*self.task.labels, UNKNOWN], object)[choice]

    @cached_property
    def probabilities(self) -> Floats:
        """Each lean's probability; NaN for `unknown`."""
        return np.where(self.known, sigmoid(np.abs(self.scores)), np.nan)

    @cached_property
    def verdict_codes(self) -> Offsets:
        """Each text's verdict, as its place in the task's `verdicts`."""
        task = self.task
        unsure, unknown = task.verdicts.index(UNSURE), task.verdicts.index(UNKNOWN)
        codes = np.where(self.probabilities >= task.sure_from, self.scores > 0, unsure)
        best = 0.0
        for code, odds in enumerate(self.middles.T, len(task.labels)):
            codes[odds > best] = code
            best = np.maximum(best, odds)
        codes[~self.known] = unknown
        return codes

    @property
    def verdicts(self) -> NDArray[np.object_]:
        """Each text's verdict."""
        return np.array(self.task.verdicts, object)[self.verdict_codes]

    @property
    def sure(self) -> Mask:
        """Whether each verdict is a side."""
        return self.verdict_codes < len(self.task.labels)

    def where(self, chosen: Mask | Offsets) -> "Predictions":
        """The answers for some of the texts."""
        shifts = None if self.shifts is None else self.shifts[chosen]
        return Predictions(self.task, self.scores[chosen], self.known[chosen], shifts)

    def __len__(self) -> int:
        return len(self.scores)

    def __iter__(self) -> Iterator[Prediction]:
        columns = self.scores, self.probabilities, self.verdict_codes
        return map(self._prediction, *(column.tolist() for column in columns))

    def __getitem__(self, index: int) -> Prediction:
        return self._prediction(
            self.scores.item(index), self.probabilities.item(index), self.verdict_codes.item(index)
        )

    def _prediction(self, score: float, probability: float, verdict_code: int) -> Prediction:
        lean, verdict = self.task.labels[score > 0], self.task.verdicts[verdict_code]
        if verdict == UNKNOWN:
            return Prediction(UNKNOWN, None, False)
        return Prediction(lean, probability, verdict == lean, verdict)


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
    """A score taken apart: `base`, `second_opinion`, `taught` and the parts add up to it."""

    prediction: Prediction
    parts: tuple[Part, ...]
    """Strongest first."""
    base: float = 0.0
    """What the model starts from, whatever the text says."""
    second_opinion: float = 0.0
    """What the encoder changed."""
    priors: tuple[float, float] | None = None
    """`naive-bayes` only: each label's share of the training rows."""
    stated: bool = False
    """Whether a title in the text settled it."""
    taught: float = 0.0
    """What a chat's own terms changed."""

    @property
    def score(self) -> float:
        """The log-odds of the task's second label."""
        others = self.base + self.second_opinion + self.taught
        return others + sum(part.weight for part in self.parts)

    def share(self, weight: float) -> float:
        """A weight's share of everything that moved the score, either way."""
        others = abs(self.base) + abs(self.second_opinion) + abs(self.taught)
        total = others + sum(abs(part.weight) for part in self.parts)
        return abs(weight) / total if total else 0.0
