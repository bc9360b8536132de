"""Where models come from: the package, a file, or training."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from classifier import archive
from classifier.characters import DATA
from classifier.encoder.shared import switched_off
from classifier.engines.bayes import NaiveBayes
from classifier.engines.combined import Combined
from classifier.engines.linear import Linear
from classifier.errors import ModelFileError, TrainingError
from classifier.examples import Examples
from classifier.hints import NO_HINTS, Hints
from classifier.keytable import Arrays
from classifier.model import Model
from classifier.tasks import TASKS, Task, task_named, with_features
from classifier.trace import Trace

ENGINES: Final[dict[str, type[Linear | NaiveBayes]]] = {
    Linear.engine: Linear,
    NaiveBayes.engine: NaiveBayes,
}


def _restore(header: archive.Header, arrays: Arrays) -> Model:
    task = TASKS[header["task"]]
    features = header.get("features", 1)  # Format 1 had only the first.
    if features > task.feature_version:
        raise ModelFileError(
            f"the model was fitted with version {features} of the {task.name} features, but this"
            f" release has version {task.feature_version}: upgrade caicai"
        )
    engine = Combined if "encoder" in header else ENGINES[header["engine"]]
    model = engine.restore(with_features(task, features), header, arrays)
    return replace(model, trace=Trace(arrays["trace"])) if "trace" in arrays else model


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model file of either engine."""
    return archive.read(Path(path), _restore)


def from_bytes(data: bytes) -> Model:
    """The reverse of `Model.to_bytes`."""
    return archive.unpack(data, "the model", _restore)


def shipped_file(task: str | Task) -> Path:
    """Where a task's default model lies."""
    return DATA / f"{task_named(task).name}.model"


@cache
def _load_once(file: Path, fast: bool) -> Model:
    model = load(file)
    return model.fast() if fast else model


def shipped(task: str | Task, *, fast: bool = False) -> Model:
    """A task's default model, read once. `fast` gives the linear model without the encoder."""
    return _load_once(shipped_file(task), fast or switched_off())


def train(
    task: str | Task,
    texts: Sequence[str],
    labels: Sequence[str],
    hints: Hints = NO_HINTS,
    *,
    engine: str = Linear.engine,
    given_names: bool | None = None,
    base: Model | None = None,
    calibrate: bool = True,
    alpha: float | None = None,
    stopwords: Iterable[str] | None = None,
    vocabulary: Iterable[str] | None = None,
) -> Model:
    """Train on labels in the task's words: from nothing, or by adapting `base`.

    Not calibrating is several times quicker, and changes only the probabilities. The last three
    options are for `naive-bayes`.
    """
    task = task_named(task)
    examples = Examples.labelled(
        task, list(texts), list(labels), hints.with_given_names(given_names)
    )
    if missing := [label for label in task.labels if label not in set(labels)]:
        raise TrainingError(f"training needs both labels, but no row is {' or '.join(missing)}")
    if engine not in ENGINES:
        raise TrainingError(f"there is no engine {engine!r}; use {' or '.join(ENGINES)}")
    model: Linear | NaiveBayes
    if engine == NaiveBayes.engine:
        if base:
            raise TrainingError("only the linear engine adapts a model")
        smoothing = 1.0 if alpha is None else alpha
        model = NaiveBayes.fit(task, examples, smoothing, stopwords or (), vocabulary)
    elif any(option is not None for option in (alpha, stopwords, vocabulary)):
        raise TrainingError("alpha, stop words and a vocabulary are for the naive-bayes engine")
    elif base is None:
        model = Linear.fit(task, examples, calibrate=calibrate)
    elif isinstance(base, Linear) and base.task is task:
        from classifier.adapting import adapted

        model = adapted(base, examples)
    else:
        raise TrainingError(f"the model to adapt must be a linear {task.name} model")
    return replace(model, trace=Trace.of(texts))
