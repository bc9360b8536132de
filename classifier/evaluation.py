"""How well a model does on labelled texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from classifier.errors import ClassifierError
from classifier.examples import Examples
from classifier.hints import NO_HINTS, Hints
from classifier.model import Model
from classifier.tasks import EVEN
from classifier.verdicts import UNKNOWN

_BINS: Final = 10


@dataclass(frozen=True)
class ClassFigures:
    """One label's figures."""

    rows: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    """`unknown` counts as wrong. Rows with a middle verdict are left out."""

    rows: int
    left_out: int
    accuracy: float
    classes: dict[str, ClassFigures]
    confusion: dict[str, dict[str, int]]
    """Rows by true label, then by predicted label."""
    calibration_error: float
    """The mean gap between probability and accuracy, over ten equal bins from 50% to 100%."""
    sure_share: float
    sure_accuracy: float
    trained_on: float = 0.0
    """About what share of the texts `train` fitted the model on, which flatters it."""


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def evaluate(
    model: Model,
    texts: Sequence[str],
    labels: Sequence[str],
    hints: Hints = NO_HINTS,
    *,
    given_names: bool | None = None,
) -> Evaluation:
    """Score a model against labels in its task's words."""
    task = model.task
    examples = Examples.labelled(task, texts, labels)
    kept = np.flatnonzero(examples.targets != EVEN)
    if not kept.size:
        raise ClassifierError(f"there are no {' or '.join(task.labels)} rows to evaluate on")
    truth = np.array(task.labels, object)[examples.targets[kept].astype(int)]
    asked = [examples.texts[row] for row in kept.tolist()]
    found = model.predict(asked, hints.with_given_names(given_names).of_texts(kept.tolist()))
    predicted, sure = found.labels, found.sure
    right = predicted == truth

    confusion = {
        label: {o: int(np.sum(predicted[truth == label] == o)) for o in (*task.labels, UNKNOWN)}
        for label in task.labels
    }
    classes = {}
    for label, row in confusion.items():
        hits, rows, called = row[label], sum(row.values()), int(np.sum(predicted == label))
        classes[label] = ClassFigures(
            rows, _share(hits, called), _share(hits, rows), _share(2 * hits, rows + called)
        )
    claimed = found.probabilities[found.known]
    bins = np.minimum(((claimed - 0.5) * 2 * _BINS).astype(int), _BINS - 1)
    gaps = np.abs(np.bincount(bins, claimed - right[found.known])).sum()
    return Evaluation(
        rows=kept.size,
        left_out=len(texts) - kept.size,
        accuracy=float(right.mean()),
        classes=classes,
        confusion=confusion,
        calibration_error=_share(gaps, claimed.size),
        sure_share=float(sure.mean()),
        sure_accuracy=_share(right[sure].sum(), sure.sum()),
        trained_on=model.trace.share_in(asked) if model.trace else 0.0,
    )
