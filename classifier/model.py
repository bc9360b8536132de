"""The interface that both engines share."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Final, Self

import numpy as np

from classifier import archive
from classifier.atomic import replacing
from classifier.characters import Floats, Mask
from classifier.examples import Examples
from classifier.keytable import Arrays
from classifier.predictions import Explanation, Part, Prediction, Predictions, prediction
from classifier.reading import Reading
from classifier.tasks import Task

_CHUNK: Final = 64_000  # Characters read at once: few enough to stay in the processor's cache.


def chunks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """Cut a batch into runs of bounded size."""
    if len(texts) == 1:
        yield texts
    elif texts:
        ends = np.fromiter(map(len, texts), np.intp, len(texts)).cumsum() + np.arange(len(texts))
        cuts = (np.flatnonzero(np.diff(ends // _CHUNK)) + 1).tolist()
        for start, stop in zip([0, *cuts], [*cuts, len(texts)], strict=True):
            yield texts[start:stop]


class Model(ABC):
    """A trained model for one task. Immutable, so threads can share it."""

    engine: ClassVar[str]
    task: Task

    def predict(self, texts: Iterable[str], *, given_names: bool | None = None) -> Predictions:
        """Answer for a batch.

        `given_names` is True if the names carry no surname, False if they all do, and None to
        weigh the two readings for each name.
        """
        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts; use guess for one")
        scores, known = [np.empty(0)], [np.empty(0, bool)]
        for chunk in chunks(list(texts)):
            reading = self.task.read(chunk, given_names)
            score, evidence = self._score(reading)
            stated = reading.stated != 0
            scores.append(np.where(stated, reading.stated, score))
            known.append(evidence | stated)
        return Predictions(self.task, np.concatenate(scores), np.concatenate(known))

    def guess(self, text: str, *, given_names: bool | None = None) -> Prediction:
        """Answer for one text."""
        return self.predict([text], given_names=given_names)[0]

    def explain(self, text: str, *, given_names: bool | None = None) -> Explanation:
        """Take one text's score apart."""
        reading = self.task.read([text], given_names)
        if stated := float(reading.stated[0]):
            return Explanation(
                prediction(self.task, stated, True), (Part(text, stated),), stated=True
            )
        return self._explain(reading)

    def to_bytes(self) -> bytes:
        """The content of the model's file."""
        header, arrays = self._contents()
        return archive.pack({"task": self.task.name, "engine": self.engine, **header}, arrays)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's file, atomically."""
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.to_bytes())

    @abstractmethod
    def learn(self, examples: Examples) -> bytes:
        """Fit a layer: what these rows add to the model. The same rows give the same layer."""

    @abstractmethod
    def with_layer(self, layer: bytes) -> Self:
        """This model with a layer from `learn` on top."""

    @classmethod
    @abstractmethod
    def restore(cls, task: Task, header: archive.Header, arrays: Arrays) -> Self:
        """Rebuild a model from its file's contents."""

    @abstractmethod
    def _contents(self) -> tuple[archive.Header, Arrays]: ...

    @abstractmethod
    def _score(self, reading: Reading) -> tuple[Floats, Mask]:
        """Each text's log-odds, and whether the model had any evidence."""

    @abstractmethod
    def _explain(self, reading: Reading) -> Explanation: ...


def strongest_first(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Order the parts of an explanation."""
    return tuple(sorted(parts, key=lambda part: -abs(part.weight)))
