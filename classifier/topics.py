"""What each review faults, and what it praises."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from classifier import clause_topics
from classifier.encoder.outputs import TOPICS, Logits, Outputs
from classifier.encoder.shared import shipped_encoder
from classifier.errors import EncoderError

# The log-odds from which a complaint and a praise count, chosen for F1 on the dev sets.
_ENCODER_FROM: Final = -1.5, -1.25
_LINEAR_FROM: Final = -2.0, -1.75
# A topic's words raise both of its sides a little, so one counts only if it is this near the other.
_NEAR: Final = 0.75
_NEVER: Final = -20.0


@dataclass(frozen=True)
class Topics:
    """A row for each text, and a column for each of `TOPICS`.

    A value above 0 means that the text raises the topic: the higher, the more plainly.
    """

    complaints: Logits
    praise: Logits

    @classmethod
    def of(cls, outputs: Outputs) -> Self:
        """From the encoder's answers. A text that it could not read raises nothing."""
        sides = (np.nan_to_num(odds, nan=_NEVER) for odds in (outputs.complaints, outputs.praise))
        return cls.above(_ENCODER_FROM, *sides)

    @classmethod
    def above(cls, least: tuple[float, float], complaints: Logits, praise: Logits) -> Self:
        """From each side's log-odds, and the least at which each side counts."""
        sides = np.stack([complaints, praise])
        sides[sides <= sides[::-1] - _NEAR] = _NEVER
        return cls(sides[0] - least[0], sides[1] - least[1])


def named(row: Logits) -> list[str]:
    """The ids of the topics in one text's complaints or praise, the plainest first."""
    return [TOPICS[column] for column in np.argsort(-row) if row[column] > 0]


def find_topics(texts: Sequence[str], *, fast: bool = False) -> Topics:
    """Each review's topics. `fast` does without the encoder."""
    if not fast and (encoder := shipped_encoder()):
        with suppress(EncoderError):  # It has logged why.
            return Topics.of(encoder.read(texts))
    return Topics.above(_LINEAR_FROM, *clause_topics.log_odds(texts))
