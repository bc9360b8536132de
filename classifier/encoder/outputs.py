"""What the encoder's heads answer, in the order of their columns."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Mask

Logits = NDArray[np.float32]

STANCES: Final = ("polar", "no opinion", "lukewarm", "mixed")
"""Whether a text takes one side, and if not, why not."""
ACTS: Final = ("complaint", "praise", "order", "question", "talk")
"""What a message to a shop does. A question that reports a fault is a complaint."""
TOPICS: Final = (
    "price", "service", "refunds", "delivery", "packaging", "order", "quality", "authenticity",
    "appearance", "size", "installation", "usability", "performance", "battery", "noise", "smell",
    "taste", "hygiene", "premises", "location", "waiting", "bugs", "account", "ads", "content",
)  # fmt: skip
"""What a review can fault or praise."""

_ENDS: Final = np.cumsum([1, len(STANCES), len(ACTS), len(TOPICS), len(TOPICS)]).tolist()
WIDTH: Final[int] = _ENDS[-1]
FIRST_TOPIC: Final[int] = _ENDS[2]


@dataclass(frozen=True)
class Outputs:
    """The encoder's logits for a batch, a row a text."""

    logits: Logits
    """Every head's columns. A text that the encoder cannot read has NaN in all of them."""

    @property
    def read(self) -> Mask:
        """Whether the encoder could read each text."""
        unread: Mask = np.isnan(self.lean)
        return ~unread

    @property
    def lean(self) -> Logits:
        """The log-odds of positive against negative."""
        return self.logits[:, 0]

    @property
    def stances(self) -> Logits:
        """A column for each of `STANCES`; a softmax gives their probabilities."""
        return self._head(0)

    @property
    def acts(self) -> Logits:
        """A column for each of `ACTS`; a softmax gives their probabilities."""
        return self._head(1)

    @property
    def complaints(self) -> Logits:
        """The log-odds that the text faults each of `TOPICS`."""
        return self._head(2)

    @property
    def praise(self) -> Logits:
        """The log-odds that the text praises each of `TOPICS`."""
        return self._head(3)

    def _head(self, number: int) -> Logits:
        return self.logits[:, _ENDS[number] : _ENDS[number + 1]]
