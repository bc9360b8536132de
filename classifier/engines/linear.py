"""The default engine: calibrated logistic regression over hashed features."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, ClassVar, Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import Floats
from classifier.engines.layer import Layer
from classifier.errors import TrainingError
from classifier.examples import Examples
from classifier.keytable import EMPTY, Arrays, Keys, KeyTable
from classifier.model import Model, strongest_first
from classifier.predictions import Explanation, Part, Predictions
from classifier.reading import Features, Reading
from classifier.tasks import Task
from classifier.trace import Trace

_FOLDS: Final = 5
_ENOUGH_HELD_OUT: Final = 3_000
_PRUNE_FROM: Final = 300_000  # Keys, above which those seen once are dropped.
_COMMON: Final = 4  # The support from which a feature is kept whatever its weight: layers need it.


@dataclass(frozen=True, eq=False)
class Linear(Model):
    """A weight per feature, plus the weights of any layers."""

    engine: ClassVar[str] = "linear"

    task: Task
    weights: KeyTable = field(repr=False)
    support: NDArray[np.uint8] = field(repr=False)
    """Beside each weight, log2 of how often training saw its feature."""
    layers: tuple[Layer, ...] = field(default=(), repr=False)
    trace: Trace | None = field(default=None, repr=False, kw_only=True)

    @classmethod
    def fit(
        cls, task: Task, examples: Examples, *, prior: KeyTable = EMPTY, calibrate: bool = True
    ) -> Self:
        """Train on rows, from `prior`'s weights, and calibrate on rows held out of other fits."""
        from classifier.engines import regression

        design = regression.Design.of(task, examples)
        if not design.keys.size:
            raise TrainingError("the rows hold no characters or words to learn from")
        if task.fitting.bayes_share and design.keys.size > _PRUNE_FROM:
            design = design.keeping(design.occurrences() > 1)
        how, targets, size = task.fitting, examples.targets, len(examples.texts)

        def solve(weights: Floats) -> Floats:
            spread = np.full(design.keys.size, how.variance**0.5)
            start: Floats = prior[design.keys].astype(float)
            if how.bayes_share:
                ratios = design.log_count_ratios(targets, weights)
                spread, start = spread * np.abs(ratios), start + how.bayes_share * ratios
            moved = design.solve(targets, weights, spread, design.scores(start), how.noise)
            return moved + start

        solution = solve(examples.weights)
        if calibrate:
            folds = np.random.default_rng(0).permutation(size) % _FOLDS
            used = min(_FOLDS, -(-_ENOUGH_HELD_OUT * _FOLDS // size))
            scores = np.zeros(size)
            for fold in range(used):
                held = folds == fold
                scores[held] = design.scores(solve(examples.weights * ~held))[held]
            solution *= regression.temperature(scores, targets, examples.weights * (folds < used))
        keys, at = np.unique(np.concatenate([design.keys, prior.keys]), return_index=True)
        support = np.log2(np.pad(design.occurrences(), (0, prior.keys.size))[at] + 1)
        weights = KeyTable(keys, np.concatenate([solution, prior.values])[at])
        return cls(task, weights, support.astype(np.uint8))

    def pruned(self, smallest: float, factor: float = 1.0) -> Self:
        """This model with its weights multiplied by `factor`, less those below `smallest`."""
        values = self.weights.values.astype(float) * factor
        kept = (np.abs(values) >= smallest) | (self.support >= _COMMON)
        weights = KeyTable(self.weights.keys[kept], values[kept])
        return replace(self, weights=weights, support=self.support[kept])

    def learn(self, examples: Examples) -> bytes:
        """Fit the rows, with a penalty on moving away from this model."""
        from classifier.engines.adaptation import fit_layer

        before = self.predict(examples.texts, examples.hints)
        return archive.pack({}, fit_layer(self, examples, before).to_arrays("layer"))

    def seen(self, keys: Keys) -> tuple[Floats, float]:
        """About how often training saw each of these features, and all features together."""
        at = self.weights.keys.searchsorted(keys)
        known = self.weights.keys.take(at, mode="clip") == keys
        return np.exp2(self.support.take(at, mode="clip"), dtype=float) * known, self._all_seen

    @cached_property
    def _all_seen(self) -> float:
        return float(np.bincount(self.support, minlength=256) @ np.exp2(np.arange(256)))

    def with_layer(self, layer: bytes) -> Self:
        """Add a layer's weights. The model below is shared, not copied."""
        added = archive.unpack(
            layer, "a layer", lambda _, arrays: Layer.from_arrays(self.task, arrays, "layer")
        )
        return replace(self, layers=(*self.layers, added))

    @classmethod
    def restore(cls, task: Task, header: archive.Header, arrays: Arrays) -> Self:
        """Rebuild a model from its file's contents."""
        layers = tuple(
            Layer.from_arrays(task, arrays, f"layer{n}") for n in range(header["layers"])
        )
        support = arrays["support"]
        return cls(task, KeyTable.from_arrays(arrays, "weights", support), support, layers)

    def _contents(self) -> tuple[archive.Header, Arrays]:
        arrays = {**self.weights.to_arrays("weights"), "support": self.support}
        for number, layer in enumerate(self.layers):
            arrays |= layer.to_arrays(f"layer{number}")
        return {"layers": len(self.layers)}, arrays

    def _score(self, reading: Reading) -> Predictions:
        found = reading.features()
        return self._add_up(reading, found, self._weights_of(found))

    def _weights_of(self, found: Features) -> list[NDArray[np.float32]]:
        tables = self.weights, *(layer.lean for layer in self.layers)
        return [table[found.keys] for table in tables]

    def _beneath_layers(
        self,
        reading: Reading,  # noqa: ARG002  # A subclass reads it.
        found: Features,
        weights: NDArray[np.float32],
    ) -> Predictions:
        scores, known = sums(found, weights)
        return Predictions(self.task, scores, known > 0)

    def _add_up(
        self, reading: Reading, found: Features, weights: list[NDArray[np.float32]]
    ) -> Predictions:
        base = self._beneath_layers(reading, found, weights[0])
        scores, known, shifts = base.scores, base.known, base.shifts
        for layer, lean in zip(self.layers, weights[1:], strict=True):
            change, taught = sums(found, lean)
            scores, known = scores + change, known | (taught > 0)
            for verdict, table in layer.middles.items():
                shifts = base.all_shifts() if shifts is None else shifts
                shift, taught = sums(found, table[found.keys])
                shifts[:, self.task.middles.index(verdict)] += shift
                known = known | (taught > 0)
        return Predictions(self.task, scores, known, shifts)

    def _explain(self, reading: Reading) -> list[Explanation]:
        return self._take_apart(reading)[1]

    def _take_apart(self, reading: Reading) -> tuple[Predictions, list[Explanation]]:
        """The answers, and what the features' weights add to each."""
        found = reading.features()
        weights = self._weights_of(found)
        answers = self._add_up(reading, found, weights)
        scale = found.scale.repeat(found.lengths)
        values = reduce(np.add, weights) * (found.strength[:, None] * scale)
        totals = np.add.reduceat(values.sum(0), found.starts).tolist()
        return answers, [
            Explanation(
                answer,
                strongest_first(map(Part, parts, parts.values())),
                round(total - sum(parts.values()), 9),
            )
            for answer, parts, total in zip(answers, reading.attribute(values), totals, strict=True)
        ]


def sums(found: Features, weights: NDArray[np.float32]) -> tuple[Floats, NDArray[Any]]:
    """Each text's score under one table's weights, and its number of known positions."""
    by_position = np.einsum("k,kp->p", found.strength, weights)
    known = np.add.reduceat((by_position != 0) & found.content, found.starts, dtype=np.intp)
    return np.add.reduceat(by_position, found.starts) * found.scale, known
