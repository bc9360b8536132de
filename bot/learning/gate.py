"""Checks a candidate before it goes live."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from classifier import Model
from storage import SHARED, Scope

_SHARED_BOUND: Final = 1.0  # It answers strangers, so it may cost hardly more than noise.
_CHAT_BOUND: Final = 10.0  # A trade's own words cost a few points on ordinary texts.
_CLOSE_CALL: Final = 0.4  # Log-odds: 60%. Five taught rows move an unrelated text by about 0.1.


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
        """A model's accuracy on each set. It predicts hundreds of texts: keep it off the loop."""
        own = self.check_files.get(model.task.name)
        probe = _accuracy(model, probes(model.task.name))
        return Scores(probe, _accuracy(model, own) if own else None)


def _accuracy(model: Model, rows: LabelledTexts) -> float:
    """The percentage of the texts of either side on which the model leans the right way.

    A middle verdict that overrules a sure lean is wrong too, or a layer that called everything
    neutral would lose nothing. An answer near either line counts in part: any layer moves every
    score a little, and would otherwise pass or fail by how some close calls happen to fall.
    """
    task, truth, found = model.task, np.array(rows.labels, object), model.predict(rows.texts)
    margins = np.where(truth == task.labels[1], found.scores, -found.scores)
    right = np.clip(0.5 + margins / (2 * _CLOSE_CALL), 0, 1) * found.known
    past_sure = margins - math.log(task.sure_from / (1 - task.sure_from))
    overruled = np.clip(past_sure / _CLOSE_CALL, 0, 1) * ~found.sure
    return 100 * float((right - overruled * right)[np.isin(truth, task.labels)].mean())


def bound(scope: Scope) -> float:
    """The points of accuracy that a scope's layer may lose."""
    return _SHARED_BOUND if scope.chat_id == SHARED else _CHAT_BOUND


def shortfall(scores: Scores, beneath: Scores) -> float:
    """The most points that a layer loses against the model beneath, on either set."""
    pairs = zip(scores, beneath, strict=True)
    return max(0.0, *(old - new for new, old in pairs if new is not None and old is not None))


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
