"""Penalised logistic regression on hashed features. Imported only to fit, since SciPy is heavy."""

from dataclasses import dataclass
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from classifier.characters import Floats
from classifier.examples import Examples
from classifier.keytable import Keys
from classifier.model import chunks
from classifier.tasks import Task

_ITERATIONS: Final = 80
_TYPICAL_CURVATURE: Final = 0.15  # p(1 - p), for preconditioning only.


@dataclass(frozen=True)
class Design:
    """Rows as a sparse matrix, with a column per key in ascending order."""

    matrix: Any
    keys: Keys

    @classmethod
    def of(cls, task: Task, examples: Examples) -> Self:
        """Read the rows."""
        keys, values, sizes = (
            [np.empty(0, np.uint32)],
            [np.empty(0, np.float32)],
            [np.zeros(1, int)],
        )
        for chunk in chunks(examples.texts):
            found = task.read(chunk, examples.hints).features()
            present = found.keys.T != 0
            scale = found.scale.repeat(found.lengths)
            keys.append(found.keys.T[present])
            values.append(np.outer(scale, found.strength)[present].astype(np.float32))
            sizes.append(np.add.reduceat(present.sum(1), found.starts))
        distinct, columns = np.unique(np.concatenate(keys), return_inverse=True)
        bounds = np.concatenate(sizes).cumsum().astype(np.int32)
        matrix = sparse.csr_array(
            (np.concatenate(values), columns.astype(np.int32), bounds),
            shape=(len(examples.texts), distinct.size),
        )
        return cls(matrix, distinct)

    def occurrences(self) -> NDArray[np.intp]:
        """How often each key occurs."""
        return np.bincount(self.matrix.indices, minlength=self.keys.size)

    def keeping(self, columns: NDArray[np.bool_]) -> "Design":
        """The same rows with fewer keys."""
        return Design(self.matrix[:, np.flatnonzero(columns)], self.keys[columns])

    def totals(self, by_row: Floats) -> Floats:
        """For each key, the sum of its values times the rows' numbers."""
        return np.asarray(self.matrix.T @ by_row.astype(np.float32), float)

    def scores(self, weights: NDArray[np.floating]) -> Floats:
        """Each row's score."""
        return np.asarray(self.matrix @ weights.astype(np.float32), float)

    def log_count_ratios(self, targets: Floats, weights: Floats) -> Floats:
        """How one-sided each key is (Wang and Manning's NBSVM)."""
        first, second = (self.totals(weights * share) + 1 for share in (1 - targets, targets))
        ratios: Floats = np.log(second / first * (first.sum() / second.sum()))
        return ratios * (first + second > 2)

    def solve(
        self, targets: Floats, weights: Floats, spread: Floats, offsets: Floats, noise: float = 0
    ) -> Floats:
        """The weights that best fit the targets, under a normal prior of this spread about 0.

        `noise` is the share of labels taken to be wrong, which caps what one row can pull.
        """
        if not self.keys.size:
            return np.zeros(0)
        squares = sparse.csr_array(
            (self.matrix.data**2, self.matrix.indices, self.matrix.indptr), self.matrix.shape
        )
        curvature = _TYPICAL_CURVATURE * Design(squares, self.keys).totals(weights) * spread**2
        shrink = 1 / (1 + curvature)
        step = spread * np.sqrt(shrink)
        shares = np.stack([1 - targets, targets]) * weights

        def objective(point: Floats) -> tuple[float, Floats]:
            scores = self.scores(point * step) + offsets
            pull = point * shrink
            # Log-probabilities of each label, as meant and then as written down.
            meant = special.log_expit(np.stack([-scores, scores]))
            kept = meant + np.log1p(-2 * noise)
            written = np.logaddexp(kept, np.log(noise)) if noise else kept
            first, second = shares * np.exp(kept - written + meant[::-1])
            loss = pull @ point / 2 - np.vdot(shares, written)
            return loss, self.totals(first - second) * step + pull

        options = {"maxiter": _ITERATIONS, "maxcor": 5, "ftol": 1e-6}
        best = optimize.minimize(
            objective, np.zeros(spread.size), jac=True, method="L-BFGS-B", options=options
        )
        solution: Floats = best.x * step
        return solution


def temperature(scores: Floats, targets: Floats, weights: Floats) -> float:
    """The factor that calibrates held-out scores; near 1 when there are too few to tell."""

    def loss(log_factor: float) -> float:
        scaled = scores * np.exp(log_factor)
        return float(weights @ (np.logaddexp(0, scaled) - targets * scaled) + 2 * log_factor**2)

    return float(np.exp(optimize.minimize_scalar(loss, bounds=(-2, 2.5), method="bounded").x))
