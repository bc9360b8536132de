"""The tasks. Everything else is written once, for any task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final

from classifier.errors import ClassifierError
from classifier.names.reader import Names
from classifier.reading import Reading
from classifier.reviews.reader import Reviews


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
    """A choice between two labels, and how to read the texts."""

    name: str
    labels: tuple[str, str]
    """Scores are the log-odds of the second."""
    neither: str = field(repr=False)
    read: Callable[[Sequence[str], bool | None], Reading] = field(repr=False)
    fitting: Fitting = field(repr=False)
    sure_from: float = field(default=0.5, repr=False)
    bernoulli: bool = field(default=False, repr=False)
    """Whether `naive-bayes` counts what a text lacks as well."""

    @property
    def targets(self) -> dict[str, float]:
        """What each label, and "neither", trains towards."""
        return {self.labels[0]: 0.0, self.labels[1]: 1.0, self.neither: 0.5}


GENDER: Final = Task(
    "gender",
    ("female", "male"),
    "unisex",
    Names,
    Fitting(variance=1, layer_variance=3),
    0.8,
    bernoulli=True,
)
SENTIMENT: Final = Task(
    "sentiment",
    ("negative", "positive"),
    "mixed",
    Reviews,
    Fitting(variance=0.04, bayes_share=0.06, noise=0.05, layer_variance=0.02, layer_lean=20),
    0.75,
)
TASKS: Final = {task.name: task for task in (GENDER, SENTIMENT)}


def task_named(task: str | Task) -> Task:
    """Look a task up by name."""
    if isinstance(task, Task):
        return task
    if task not in TASKS:
        raise ClassifierError(f"there is no task {task!r}; use {' or '.join(TASKS)}")
    return TASKS[task]
