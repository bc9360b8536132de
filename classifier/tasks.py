"""The tasks. Everything else is written once, for any task."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final

from classifier.errors import ClassifierError
from classifier.hints import Hints
from classifier.names.reader import Names
from classifier.reading import Reading
from classifier.reviews.reader import Reviews
from classifier.verdicts import MIXED, NEUTRAL, UNISEX, UNKNOWN, UNSURE

EVEN: Final = 0.5
"""The target of a row that takes no side."""


@dataclass(frozen=True)
class Fitting:
    """How the `linear` engine fits a task."""

    variance: float
    """How far weights may stray from 0: the inverse of the L2 penalty."""
    bayes_share: float = 0.0
    """Above 0, features are scaled by their naive Bayes log-count ratios, and each weight starts
    from this share of its ratio."""
    noise: float = 0.0
    """The share of training labels taken to be wrong."""
    layer_variance: float = 1.0
    """How far a layer may move the weight of a feature that the base never saw."""
    layer_lean: float = 0.0
    """How much further it may move a weight that is large already."""


@dataclass(frozen=True)
class Task:
    """A choice between two labels, the verdicts between them, and how to read the texts."""

    name: str
    labels: tuple[str, str]
    """Scores are the log-odds of the second."""
    read: Callable[[Sequence[str], Hints], Reading] = field(repr=False, compare=False)
    fitting: Fitting = field(repr=False)
    sure_from: float = field(default=0.5, repr=False)
    """The probability from which a side is the verdict."""
    middles: tuple[str, ...] = field(default=(), repr=False)
    """The verdicts that lie between the labels. The first is what "neither" means."""
    middle_level: float = field(default=0.0, repr=False)
    """A middle verdict wins where this, plus the model's shift for it, exceeds the score's size."""
    bernoulli: bool = field(default=False, repr=False)
    """Whether `naive-bayes` counts what a text lacks as well."""
    feature_version: int = field(default=1, repr=False, compare=False)
    """Names the keys that `read` makes, which the character tables go into. A model file holds
    it, since its weights mean nothing under other keys."""

    @cached_property
    def verdicts(self) -> tuple[str, ...]:
        """Every verdict that a text can get: the labels first, then the middle ones."""
        return (*self.labels, *self.middles, UNSURE, UNKNOWN)

    @property
    def targets(self) -> dict[str, float]:
        """The verdicts that can be taught, each with the probability that it trains towards."""
        return {self.labels[0]: 0.0, self.labels[1]: 1.0} | dict.fromkeys(self.middles, EVEN)


_SURE_OF_A_NAME: Final = 0.8  # At 0.75, under 89% of the sure answers on pinyin were right.

GENDER: Final = Task(
    "gender",
    ("female", "male"),
    Names,
    Fitting(variance=1, layer_variance=3),
    sure_from=_SURE_OF_A_NAME,
    middles=(UNISEX,),
    # A name's probability is the share of its bearers, so any name short of sure is unisex.
    middle_level=math.log(_SURE_OF_A_NAME / (1 - _SURE_OF_A_NAME)),
    bernoulli=True,
    feature_version=2,
)
SENTIMENT: Final = Task(
    "sentiment",
    ("negative", "positive"),
    Reviews,
    Fitting(variance=0.04, bayes_share=0.06, noise=0.05, layer_variance=0.02, layer_lean=20),
    sure_from=0.75,
    middles=(NEUTRAL, MIXED),
    # A weak score does not show that a review is neutral or mixed: that takes a shift.
    middle_level=-0.5,
)
TASKS: Final = {task.name: task for task in (GENDER, SENTIMENT)}


def with_features(task: Task, version: int) -> Task:
    """The task, reading texts as it did under a version of its features."""
    if task == GENDER and version == 1:
        from classifier.names.version1.reader import Names as FirstNames  # Most runs never need it.

        return replace(task, read=FirstNames, feature_version=version)
    return task


def task_named(task: str | Task) -> Task:
    """Look a task up by name."""
    if isinstance(task, Task):
        return task
    if task not in TASKS:
        raise ClassifierError(f"there is no task {task!r}; use {' or '.join(TASKS)}")
    return TASKS[task]
