"""The textbook engine: naive Bayes, exact, so that it can be checked by hand."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from classifier import archive
from classifier.characters import Floats
from classifier.errors import TrainingError
from classifier.examples import Examples
from classifier.keytable import Arrays
from classifier.model import Model, chunks, strongest_first
from classifier.predictions import Explanation, Part, Predictions
from classifier.reading import Reading
from classifier.tasks import Task
from classifier.trace import Trace


@dataclass(frozen=True)
class Counts:
    """How often each token occurs under each label, and how many rows each label has."""

    tokens: dict[str, Floats] = field(default_factory=dict)
    rows: Floats = field(default_factory=lambda: np.zeros(2))

    def __add__(self, other: "Counts") -> "Counts":
        added = {token: self.tokens.get(token, 0) + n for token, n in other.tokens.items()}
        return Counts(self.tokens | added, self.rows + other.rows)

    def contents(self) -> tuple[archive.Header, Arrays]:
        """The counts as they go into a file."""
        table = np.array(list(self.tokens.values())).reshape(-1, 2)
        return {"tokens": list(self.tokens)}, {"counts": table, "rows": self.rows}

    @classmethod
    def restore(cls, header: archive.Header, arrays: Arrays) -> Self:
        """The reverse of `contents`."""
        return cls(dict(zip(header["tokens"], arrays["counts"], strict=True)), arrays["rows"])


@dataclass(frozen=True)
class _Smoothed:
    """Counts turned into the terms of the score. The last row is for an unseen token."""

    row_of: dict[str, int]
    likelihoods: Floats
    weights: list[float]
    base: float


@dataclass(frozen=True, eq=False)
class NaiveBayes(Model):
    """Bernoulli over a given name's characters; multinomial over a review's words."""

    engine: ClassVar[str] = "naive-bayes"

    task: Task
    counts: Counts = field(default_factory=Counts, repr=False)
    alpha: float = 1.0
    stopwords: frozenset[str] = field(default=frozenset(), repr=False)
    trace: Trace | None = field(default=None, repr=False, kw_only=True)

    @classmethod
    def fit(
        cls,
        task: Task,
        examples: Examples,
        alpha: float = 1.0,
        stopwords: Iterable[str] = (),
        vocabulary: Iterable[str] | None = None,
    ) -> Self:
        """Count the rows. With `vocabulary`, the tokens of those texts are the only ones."""
        if not 0 < alpha < np.inf:
            raise TrainingError(f"alpha must be a number above 0, not {alpha}")
        blank = cls(task, alpha=alpha, stopwords=frozenset(word.lower() for word in stopwords))
        counts = blank._count(examples)
        if vocabulary is not None:
            allowed = blank._count(Examples.of(list(vocabulary), 0, 0, examples.hints))
            kept = {token: counts.tokens.get(token, n) for token, n in allowed.tokens.items()}
            counts = Counts(kept, counts.rows)
        if not counts.tokens:
            raise TrainingError("the rows hold no characters or words to learn from")
        return replace(blank, counts=counts)

    def learn(self, examples: Examples) -> bytes:
        """Count the rows: adding those counts equals training on both sets of rows."""
        return archive.pack(*self._count(examples.select(examples.on_the_lean())).contents())

    def with_layer(self, layer: bytes) -> Self:
        """Add a layer's counts."""
        return replace(self, counts=self.counts + archive.unpack(layer, "a layer", Counts.restore))

    @classmethod
    def restore(cls, task: Task, header: archive.Header, arrays: Arrays) -> Self:
        """Rebuild a model from its file's contents."""
        counts = Counts.restore(header, arrays)
        return cls(task, counts, float(header["alpha"]), frozenset(header["stopwords"]))

    def _contents(self) -> tuple[archive.Header, Arrays]:
        header, arrays = self.counts.contents()
        return {"alpha": self.alpha, "stopwords": sorted(self.stopwords), **header}, arrays

    def _tokens(self, reading: Reading) -> list[list[str]]:
        return [[t for t in text if t not in self.stopwords] for text in reading.tokens()]

    def _count(self, examples: Examples) -> Counts:
        shares = np.stack([1 - examples.targets, examples.targets], 1) * examples.weights[:, None]
        readings = (self.task.read(c, examples.hints) for c in chunks(examples.texts))
        texts = [text for reading in readings for text in self._tokens(reading)]
        row_of: dict[str, int] = {}
        rows = [row_of.setdefault(token, len(row_of)) for text in texts for token in text]
        table = np.zeros((len(row_of), 2))
        np.add.at(table, np.array(rows, np.intp), shares.repeat([len(t) for t in texts], axis=0))
        return Counts(dict(zip(row_of, table, strict=True)), shares.sum(0))

    @cached_property
    def _smoothed(self) -> _Smoothed:
        seen, rows = np.array([*self.counts.tokens.values(), [0, 0]]), self.counts.rows
        base = np.log(rows / rows.sum())
        if self.task.bernoulli:
            distinct = np.count_nonzero(seen, axis=0)
            likelihoods = _below_one((seen + self.alpha) / (rows + self.alpha * distinct), rows)
            terms = np.log(likelihoods) - np.log1p(-likelihoods)
            base += np.log1p(-_below_one(seen / rows, rows)).sum(0)
        else:
            likelihoods = (seen + self.alpha) / (seen.sum(0) + self.alpha * (len(seen) - 1))
            terms = np.log(likelihoods)
            terms[-1] = 0  # A word outside the vocabulary is not counted.
        return _Smoothed(
            {token: row for row, token in enumerate(self.counts.tokens)},
            likelihoods,
            (terms[:, 1] - terms[:, 0]).tolist(),
            float(base[1] - base[0]),
        )

    def _score(self, reading: Reading) -> Predictions:
        table = self._smoothed
        texts = [[table.row_of.get(t, -1) for t in text] for text in self._tokens(reading)]
        scores = [table.base + sum(table.weights[row] for row in text) for text in texts]
        known = [max(text, default=-1) >= 0 for text in texts]
        return Predictions(self.task, np.array(scores), np.array(known))

    def _explain(self, reading: Reading) -> list[Explanation]:
        first, second = (self.counts.rows / self.counts.rows.sum()).tolist()
        return [
            Explanation(answer, self._parts(tokens), self._smoothed.base, priors=(first, second))
            for answer, tokens in zip(self._score(reading), self._tokens(reading), strict=True)
        ]

    def _parts(self, tokens: list[str]) -> tuple[Part, ...]:
        table, parts = self._smoothed, []
        for token, times in Counter(tokens).items():
            row = table.row_of.get(token, -1)
            if row >= 0 or self.task.bernoulli:
                first, second = table.likelihoods[row].tolist()
                parts.append(Part(token, times * table.weights[row], (first, second)))
        return strongest_first(parts)


def _below_one(shares: Floats, rows: Floats) -> Floats:
    """Keep log(1 - share) finite when a character is in every name of a tiny file."""
    return np.where(shares < 1, shares, 1 - 0.5 / (rows + 1))
