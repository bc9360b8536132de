"""Checks a candidate before it goes live."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

from classifier import Model, evaluate

SHARED_BOUND: Final = 1.0
CHAT_BOUND: Final = 10.0
"""The points of accuracy that a candidate may lose."""


class LabelledTexts(NamedTuple):
    """Texts to score a model on."""

    texts: list[str]
    labels: list[str]


class Scores(NamedTuple):
    """Accuracy in percent."""

    probe: float
    check: float | None
    """On the operator's own file, if one is set."""


@dataclass(frozen=True)
class Loss:
    """Why a candidate was held back."""

    on_check_file: bool
    before: float
    after: float


@cache
def probes(task: str) -> LabelledTexts:
    """The shipped, model-labelled texts that nothing is trained on."""
    found = LabelledTexts([], [])
    for file in sorted((Path(__file__).parent / "probes").glob(f"{task}.*.txt")):
        texts = file.read_text(encoding="utf-8").replace("\n", "|").strip("|").split("|")
        found.texts.extend(texts)
        found.labels.extend([file.name.split(".")[1]] * len(texts))
    return found


@dataclass(frozen=True)
class Gate:
    """Scores models on the probes, and on the operator's labelled files by task."""

    check_files: Mapping[str, LabelledTexts]

    def score(self, model: Model) -> Scores:
        """Slow."""
        own = self.check_files.get(model.task.name)
        probe = 100 * evaluate(model, *probes(model.task.name)).accuracy
        return Scores(probe, 100 * evaluate(model, *own).accuracy if own else None)


def loss(candidate: Scores, active: Scores, beneath: Scores, bound: float) -> Loss | None:
    """Whether a candidate loses too much.

    It is measured against the better of the active version and the model beneath, so that small
    losses cannot add up. One that is no worse than the active version always passes.
    """
    for on_check_file, (new, now, floor) in enumerate(zip(candidate, active, beneath, strict=True)):
        if new is not None and now is not None and floor is not None:
            best = max(now, floor)
            if new < now and best - new > bound + 1e-9:
                return Loss(bool(on_check_file), best, new)
    return None
