"""The default engine: calibrated logistic regression over hashed features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import Floats, Mask
from classifier.errors import TrainingError
from classifier.examples import Examples
from classifier.keytable import EMPTY, Arrays, KeyTable
from classifier.model import Model, strongest_first
from classifier.predictions import Explanation, Part, sigmoid
from classifier.reading import Features, Reading
from classifier.tasks import Task

SecondOpinion = Callable[[Sequence[str], Floats, Floats], Floats]
"""Takes texts, their scores and the share of each that the model knows; returns score changes."""

_FOLDS: Final = 5
_ENOUGH_HELD_OUT: Final = 3_000
_PRUNE_FROM: Final = 300_000  # Keys, above which those seen once are dropped.
_FAMILIARITY: Final = 0.25
_AGREEMENT: Final = 1.0


@dataclass(frozen=True, eq=False)
class Linear(Model):
    """A weight per feature, plus the weights of any layers."""

    engine: ClassVar[str] = "linear"

    task: Task
    weights: KeyTable = field(repr=False)
    support: NDArray[np.uint8] = field(repr=False)
    """Beside each weight, log2 of how often training saw its feature."""
    layers: tuple[KeyTable, ...] = field(default=(), repr=False)
    second_opinion: SecondOpinion | None = field(default=None, repr=False)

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
            start = prior[design.keys].astype(float)
            if how.bayes_share:
                ratios = design.log_count_ratios(targets, weights)
                spread, start = spread * np.abs(ratios), start + how.bayes_share * ratios
            return np.add(start, design.solve(targets, weights, spread, design.scores(start), how.noise), dtype=float)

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
        kept = np.abs(values) >= smallest
        weights = KeyTable(self.weights.keys[kept], values[kept])
        return replace(self, weights=weights, support=self.support[kept])

    def learn(self, examples: Examples) -> bytes:
        """Fit the rows, with a penalty on moving away from this model.

        A feature is freer to move the less the base saw of it, and the more rows pull it the same
        way. So a lesson lands on what the corrected texts share, not on common words.
        """
        from classifier.engines import regression

        design = regression.Design.of(self.task, examples)
        scores = self.predict(examples.texts, given_names=examples.given_names).scores
        errors = examples.weights * (examples.targets - sigmoid(scores))
        seen = np.exp2(KeyTable(self.weights.keys, self.support.astype(np.float16))[design.keys])
        pull = np.abs(design.totals(errors)) / (design.totals(examples.weights) + 1e-9)
        agreeing = np.minimum(pull**2 * (design.occurrences() - 1), 8)
        spread = self.task.fitting.layer_variance**0.5 * seen**-_FAMILIARITY
        spread = spread * (1 + _AGREEMENT * agreeing)
        layer = KeyTable(
            design.keys, design.solve(examples.targets, examples.weights, spread, scores)
        )
        return archive.pack({}, layer.to_arrays("layer"))

    def with_layer(self, layer: bytes) -> Self:
        """Add a layer's weights. The model below is shared, not copied."""
        table = archive.unpack(layer, "a layer", lambda _, a: KeyTable.from_arrays(a, "layer"))
        return replace(self, layers=(*self.layers, table))

    @classmethod
    def restore(cls, task: Task, header: archive.Header, arrays: Arrays) -> Self:
        """Rebuild a model from its file's contents."""
        layers = tuple(KeyTable.from_arrays(arrays, f"layer{n}") for n in range(header["layers"]))
        return cls(task, KeyTable.from_arrays(arrays, "weights"), arrays["support"], layers)

    def _contents(self) -> tuple[archive.Header, Arrays]:
        arrays = {**self.weights.to_arrays("weights"), "support": self.support}
        for number, layer in enumerate(self.layers):
            arrays |= layer.to_arrays(f"layer{number}")
        return {"layers": len(self.layers)}, arrays

    def _score(self, reading: Reading) -> tuple[Floats, Mask]:
        found = reading.features()
        scores, known = _add_up(found, self.weights)
        if self.second_opinion:
            # It sees the base alone, so that layers are fitted on top of a fixed function.
            content = np.add.reduceat(found.content, found.starts, dtype=np.intp)
            share = np.divide(known, content, out=np.full(len(known), np.nan), where=content > 0)
            change = self.second_opinion(reading.texts, scores, share)
            scores, known = scores + change, known + (change != 0)
        for layer in self.layers:
            change, taught = _add_up(found, layer)
            scores, known = scores + change, known + taught
        return scores, known > 0

    def _explain(self, reading: Reading) -> Explanation:
        found = reading.features()
        weights = np.sum([table[found.keys] for table in (self.weights, *self.layers)], 0, float)
        weights *= found.strength[:, None] * found.scale[0]
        parts = [Part(text, weight) for text, weight in reading.attribute(weights)]
        total = float(weights.sum())
        opinion = float(self._score(reading)[0][0]) - total if self.second_opinion else 0.0
        base = total - sum(part.weight for part in parts)
        return Explanation(strongest_first(parts), round(base, 9), round(opinion, 4))


def _add_up(found: Features, table: KeyTable) -> tuple[Floats, NDArray[np.intp]]:
    """Each text's score under one table, and its number of known positions."""
    by_position = np.einsum("k,kp->p", found.strength, table[found.keys])
    known = np.add.reduceat((by_position != 0) & found.content, found.starts, dtype=np.intp)
    return np.add.reduceat(by_position, found.starts) * found.scale, known
