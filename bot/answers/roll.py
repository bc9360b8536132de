"""The distinct names of a whole list, each with its weight in the share of women."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from bot.answers.verdicts import Results
from classifier import GENDER, fold
from classifier.weights import Weights, scripts_of

_SETTLED: Final = 30.0  # The log-odds of a name that a chat has corrected: no doubt is left.
_WORD: Final = re.compile(r"\w+")


def _scores(results: Results) -> NDArray[np.float64]:
    """Each name's log-odds of being male; NaN where it is unknown."""
    scores = np.where(results.predictions.known, results.predictions.scores, np.nan)
    for at, result in results.corrected.items():
        scores[at] = (2 * GENDER.targets[result.verdict] - 1) * _SETTLED
    return scores


def _keys(names: Sequence[str], scores: NDArray[np.float64]) -> NDArray[np.int64]:
    """Equal for "Hale, Robert" and "ROBERT HALE". One spelling read in two ways is two names."""
    readings = np.nan_to_num(scores, nan=0).round(3).tolist()
    turned = ("".join(reversed(fold(name).split(",", 1))) for name in names)
    letters = ("".join(_WORD.findall(name)) for name in turned)
    return np.fromiter(map(hash, zip(letters, readings, strict=True)), np.int64, len(names))


@dataclass(frozen=True)
class Roll:
    """It holds numbers, not names, and is good only in the process that made it."""

    keys: NDArray[np.int64]
    """In order: those of the names that could be judged."""
    weights: Weights

    @classmethod
    def of(cls, batches: Iterable[tuple[Sequence[str], Results]]) -> Self:
        """Go through a list's names, with the answers for them."""
        numbers: dict[str, int] = {}
        keys, scores, scripts = [np.empty(0, np.int64)], [np.empty(0)], [np.empty(0, np.intp)]
        for names, results in batches:
            own = _scores(results)
            distinct, first = np.unique(_keys(names, own), return_index=True)
            known = ~np.isnan(own[first])
            keys.append(distinct[known])
            scores.append(own[first[known]])
            written = scripts_of([names[at] for at in first[known].tolist()])
            numbered = [numbers.setdefault(script, len(numbers)) for script in written]
            scripts.append(np.array(numbered, np.intp))
        distinct, first = np.unique(np.concatenate(keys), return_index=True)
        chosen = np.concatenate(scores)[first], np.concatenate(scripts)[first]
        return cls(distinct, Weights.of(*chosen))

    def find(self, names: Sequence[str], results: Results) -> "Entries":
        """Look up a batch of the names that the roll was made of."""
        scores = _scores(results)
        keys = _keys(names, scores)
        places = np.where(np.isnan(scores), -1, self.keys.searchsorted(keys))
        return Entries(keys, places, self.weights)


@dataclass(frozen=True)
class Entries:
    """Some names, as a roll knows them."""

    keys: NDArray[np.int64]
    """The same for the same name, known or not."""
    places: NDArray[np.intp]
    """Each one's place among the weights; -1 for an unknown name."""
    weights: Weights

    @property
    def values(self) -> NDArray[np.float64]:
        """Each name's weight; NaN for an unknown one."""
        values, known = np.full(self.places.size, np.nan), self.places >= 0
        values[known] = self.weights.values[self.places[known]]
        return values
