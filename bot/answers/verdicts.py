"""Puts a model's predictions and a chat's corrections together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from classifier import (
    MIXED,
    NO_HINTS,
    SENTIMENT,
    Clause,
    Explanation,
    Hints,
    Model,
    Prediction,
    Predictions,
    Task,
)
from classifier.contrast import contrasts
from classifier.glossary import Meaning

if TYPE_CHECKING:  # These load the database's libraries, which the command line starts without.
    from bot.answers.corrections import Corrections
    from bot.answers.votes import Decision


@dataclass(frozen=True)
class Result:
    """The answer for one text: what the model says, and beside it what the chat has decided."""

    task: Task
    prediction: Prediction
    correction: Decision | None = None
    """The chat's decision, where it takes the place of the model's verdict."""

    @property
    def verdict(self) -> str:
        """What every surface shows."""
        return self.correction.choice if self.correction else self.prediction.verdict

    @property
    def sure(self) -> bool:
        """Whether the verdict is a side."""
        return self.verdict in self.task.labels

    @property
    def lean(self) -> str:
        """The verdict, if it is a side; else the side that the model leans to."""
        return self.verdict if self.sure else self.prediction.label

    @property
    def probability(self) -> float | None:
        """The model's probability for `lean`. It is under a half where the chat overrules it."""
        own = self.prediction.probability
        return own if own is None or self.lean == self.prediction.label else 1 - own


@dataclass(frozen=True)
class Results:
    """The answers for a batch: columns from the model, and the few rows that were corrected."""

    predictions: Predictions
    corrected: dict[int, Result]

    @property
    def verdicts(self) -> NDArray[np.object_]:
        """Each text's verdict."""
        verdicts = self.predictions.verdicts
        for row, result in self.corrected.items():
            verdicts[row] = result.verdict
        return verdicts

    def __getitem__(self, row: int) -> Result:
        return self.corrected.get(row) or Result(self.predictions.task, self.predictions[row])

    def __iter__(self) -> Iterator[Result]:
        for row, prediction in enumerate(self.predictions):
            yield self.corrected.get(row) or Result(self.predictions.task, prediction)


@dataclass(frozen=True)
class Explained:
    """One text's answer, with what moved the model."""

    result: Result
    explanation: Explanation
    clauses: list[Clause]
    """The praise and the complaint of a two-sided review; else empty."""
    terms: tuple[Meaning, ...] = ()
    """The chat's own terms in the text."""
    countries: Sequence[tuple[str, str]] = ()
    """Large countries that surely disagree on a name, each with its side."""


def as_taught(task: Task, text: str, corrections: Corrections | None) -> str:
    """What a model is to read for a text, given the chat's terms."""
    return corrections.terms.reworded(text) if corrections and task is SENTIMENT else text


def settled(
    task: Task, prediction: Prediction, text: str, corrections: Corrections | None
) -> Result:
    """A prediction beside the chat's decision on its text."""
    return _result(
        task, prediction, corrections.verdict_on(text, task.name) if corrections else None
    )


def _result(task: Task, prediction: Prediction, decision: Decision | None) -> Result:
    """A decision holds, whatever the model has learned since it was made.

    One that only agreed with the bot is not shown as a correction while the model still agrees.
    """
    redundant = decision and decision.agreed and decision.choice == prediction.verdict
    return Result(task, prediction, None if redundant else decision)


def judge(
    model: Model,
    texts: Sequence[str],
    corrections: Corrections | None = None,
    hints: Hints = NO_HINTS,
) -> Results:
    """Answer for a batch of texts of the model's task."""
    meant = [as_taught(model.task, text, corrections) for text in texts] if corrections else texts
    predictions, corrected = model.predict(meant, hints), {}
    if corrections:
        for row, text in enumerate(texts):
            if decision := corrections.verdict_on(text, model.task.name):
                result = _result(model.task, predictions[row], decision)
                if result.correction:
                    corrected[row] = result
    return Results(predictions, corrected)


def explain(model: Model, texts: Sequence[str], hints: Hints = NO_HINTS) -> list[Explained]:
    """The model's answer for each text, taken apart."""
    explanations = model.explain_all(texts, hints)
    clauses = contrasts(model.fast(), texts)
    if model.encoder:
        # Each clause costs a call of the encoder, so it reads them only on a sign of two sides.
        mixed = (explanation.prediction.verdict == MIXED for explanation in explanations)
        rows = [row for row, is_mixed in enumerate(mixed) if is_mixed or clauses[row]]
        for row, own in zip(rows, contrasts(model, [texts[row] for row in rows]), strict=True):
            clauses[row] = own
    return [
        Explained(Result(model.task, explanation.prediction), explanation, own)
        for explanation, own in zip(explanations, clauses, strict=True)
    ]


def with_terms(
    model: Model, text: str, plain: Explained, corrections: Corrections | None
) -> Explained:
    """An explanation as the chat's own terms change it."""
    uses = corrections.terms.uses(text) if corrections and model.task is SENTIMENT else []
    if not uses:
        return plain
    meant = model.predict([as_taught(model.task, text, corrections)])
    change = meant.scores.item(0) - plain.explanation.score
    explanation = replace(plain.explanation, prediction=meant[0], taught=change)
    terms = tuple(dict.fromkeys(use.meaning for use in uses))
    return Explained(Result(model.task, meant[0]), explanation, [], terms)
