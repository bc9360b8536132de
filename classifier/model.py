"""The interface that both engines share."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Final, Self

import numpy as np

from classifier import archive
from classifier.atomic import replacing
from classifier.encoder.shared import Encoder
from classifier.examples import Examples
from classifier.hints import NO_HINTS, Hints
from classifier.keytable import Arrays
from classifier.predictions import Explanation, Part, Prediction, Predictions
from classifier.reading import Reading
from classifier.tasks import Task
from classifier.trace import Trace

_CHUNK: Final = 160_000  # Characters read at once. More would not stay in the processor's cache.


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
    encoder: Encoder | None = None
    """The encoder that it consults. With one, an answer takes milliseconds, not microseconds."""
    trace: Trace | None
    """Of the rows that `train` fitted it on. The shipped models have none."""

    def predict(
        self, texts: Iterable[str], hints: Hints = NO_HINTS, *, given_names: bool | None = None
    ) -> Predictions:
        """Answer for a batch. `given_names` is short for the hint of that name."""
        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts; use guess for one")
        hints = hints.with_given_names(given_names)
        texts = list(texts)
        if hints.countries:
            groups = hints.by_country(len(texts))
            found = [self.predict([texts[at] for at in places], own) for own, places in groups]
            order = np.argsort(np.concatenate([places for _, places in groups]))
            return Predictions.joined(self.task, found).where(order)
        readings = (self.task.read(chunk, hints) for chunk in chunks(texts))
        return Predictions.joined(self.task, [self._answer(reading) for reading in readings])

    def guess(
        self, text: str, hints: Hints = NO_HINTS, *, given_names: bool | None = None
    ) -> Prediction:
        """Answer for one text."""
        return self.predict([text], hints, given_names=given_names)[0]

    def explain(
        self, text: str, hints: Hints = NO_HINTS, *, given_names: bool | None = None
    ) -> Explanation:
        """Take one text's score apart."""
        return self.explain_all([text], hints.with_given_names(given_names))[0]

    def explain_all(self, texts: Sequence[str], hints: Hints = NO_HINTS) -> list[Explanation]:
        """`explain`, for a batch: several times quicker than one by one."""
        if hints.countries:
            by_place: dict[int, Explanation] = {}
            for own, places in hints.by_country(len(texts)):
                by_place |= zip(
                    places, self.explain_all([texts[at] for at in places], own), strict=True
                )
            return [by_place[at] for at in range(len(texts))]
        found = []
        for chunk in chunks(texts):
            reading = self.task.read(chunk, hints)
            explanations = self._explain(reading)
            if titled := np.flatnonzero(reading.stated).tolist():
                answers = self._answer(reading)
                for row in titled:
                    title = Part(chunk[row], reading.stated.item(row))
                    explanations[row] = Explanation(answers[row], (title,), stated=True)
            found += explanations
        return found

    def _answer(self, reading: Reading) -> Predictions:
        """The engine's answers, but for the texts that state their own."""
        found = self._score(reading)
        if not (stated := reading.stated != 0).any():
            return found
        scores = np.where(stated, reading.stated, found.scores)
        shifts = None if found.shifts is None else found.shifts * ~stated[:, None]
        return Predictions(self.task, scores, found.known | stated, shifts)

    def fast(self) -> Self:
        """This model without the encoder, if it has one."""
        return self

    def to_bytes(self) -> bytes:
        """The content of the model's file."""
        header, arrays = self._contents()
        names = {
            "task": self.task.name,
            "engine": self.engine,
            "features": self.task.feature_version,
        }
        trace = {"trace": self.trace.packed} if self.trace else {}
        return archive.pack(names | header, arrays | trace)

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
    def _score(self, reading: Reading) -> Predictions:
        """The engine's answer for each text."""

    @abstractmethod
    def _explain(self, reading: Reading) -> list[Explanation]:
        """The engine's score for each text, taken apart."""


def strongest_first(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Order the parts of an explanation."""
    return tuple(sorted(parts, key=lambda part: -abs(part.weight)))
