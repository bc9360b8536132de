"""What a task's reader hands to the engines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Floats, Mask, Offsets
from classifier.keytable import Keys


@dataclass(frozen=True)
class Features:
    """The hashed features of a batch. Each text owns a run of one or more positions."""

    keys: Keys
    """A row per kind of feature and a column per position; 0 where there is none."""
    strength: NDArray[np.float32]
    """Each kind's factor. A weaker kind is held closer to 0 in fitting."""
    starts: Offsets
    """Each text's first position."""
    scale: Floats
    """Each text's factor. A feature's value is its kind's factor times its text's."""
    content: Mask
    """The positions that can count as evidence."""

    @property
    def lengths(self) -> Offsets:
        """Each text's number of positions."""
        return np.diff(self.starts, append=self.content.size)

    def of_texts(self, chosen: Mask) -> "Features":
        """The features of some of the texts."""
        lengths = self.lengths
        positions, kept = np.flatnonzero(chosen.repeat(lengths)), lengths[chosen]
        return Features(
            self.keys.take(positions, axis=1),
            self.strength,
            kept.cumsum() - kept,
            self.scale[chosen],
            self.content.take(positions),
        )


class Reading(Protocol):
    """A batch of texts, as one task reads them."""

    texts: Sequence[str]
    stated: Floats
    """The score that a text states outright (a title does), else 0."""

    def features(self) -> Features:
        """The input of the `linear` engine."""

    def tokens(self) -> list[list[str]]:
        """The input of the `naive-bayes` engine."""

    def attribute(self, weights: NDArray[np.floating]) -> list[dict[str, float]]:
        """Share each text's feature weights among its visible parts, keeping their sum."""
