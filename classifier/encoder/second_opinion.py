"""When the encoder is asked about a review, and how its answer joins the linear model's.

The constants were chosen on the dev sets, the sources kept out and the written rows held out.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from classifier.characters import Floats, Mask, Offsets, fold
from classifier.encoder.outputs import Outputs
from classifier.names.scripts import HAN

_HAN: Final = re.compile(f"[{HAN}]")
# A negation out of reach of what it negates: before a word for saying or thinking, or at the end.
_FAR_NEGATION: Final = re.compile(
    r"[不没未无][^,.。]{0,6}(?:觉|认为|说|讲|算|称|见得)"
    r"|(?:[不没未无]|\b(?:not|no|never|nope)\b|n't\b)[^,.。]{0,4}\W*$"
)
# Signs that adding up words will fail.
_SIGNS: Final = re.compile(
    r"[?？]|吗|难道|才怪|呵呵"  # A question, or irony.
    r"|但|可是|不过|然而|可惜|却|结果|就是|只是|\b(?:but|however|though|although|yet|except)\b"
    r"|以为|本来|原本|以前|之前|要是|如果|希望|\b(?:thought|expected|used to|wish|could|would|if)\b"
    f"|{_FAR_NEGATION.pattern}"
)
_FAMILIAR: Final = 0.7  # The share of known units under which a text is in another language.
_SHORT: Final = 20  # Units.
_ONE_SENTENCE: Final = 40  # Units. In a longer review, one negation seldom decides.

# The size of linear score under which the encoder is asked. A short text is cheap to ask about.
_DOUBT: Final = 1.6
_DOUBT_WITH_A_SIGN: Final = 3.5
_DOUBT_OUTSIDE_CHINESE: Final = 4.5

# Factors for the encoder's log-odds and for the linear model's.
_LONG_CHINESE: Final = (0.6, 0.7)
_SHORT_CHINESE: Final = (0.8, 0.35)
_OUTSIDE_CHINESE: Final = (0.9, 0.2)
_FAR_NEGATED: Final = (0.9, 0.1)
_FOREIGN: Final = (0.9, 0.35)
# The stance head weighs neutral against both sides together, and knows nothing of the linear
# score. So a weak lean makes neutral likelier, and a strong one less so.
_NEUTRAL_BIAS: Final = 1.6
_NEUTRAL_SLOPE: Final = 0.7
_MIXED_BIAS: Final = 0.8  # Star-labelled rows taught it that a two-sided review has a side.


@dataclass(frozen=True)
class Doubts:
    """What the linear model made of some reviews."""

    texts: Sequence[str]
    scores: Floats
    sizes: Offsets
    """Each text's number of units, without digits and marks."""
    chinese: Mask
    foreign: Mask

    @classmethod
    def of(cls, texts: Sequence[str], scores: Floats, sizes: Offsets, known: Offsets) -> Self:
        """`known` counts the units that the linear model has a weight for."""
        chinese = np.array([_HAN.search(text) is not None for text in texts], bool)
        return cls(texts, scores, sizes, chinese, known < _FAMILIAR * sizes)

    def worth_asking(self) -> Mask:
        """Where the encoder's answer pays for its time."""
        strength = np.abs(self.scores)
        doubt = np.where(self.chinese, _DOUBT, _DOUBT_OUTSIDE_CHINESE)
        asked: Mask = self.foreign | (self.sizes <= _SHORT) | (strength < doubt)
        for row in np.flatnonzero(~asked & (strength < _DOUBT_WITH_A_SIGN)).tolist():
            asked[row] = _SIGNS.search(fold(self.texts[row])) is not None
        return asked

    def blend(self, rows: Offsets, outputs: Outputs) -> tuple[Floats, Floats]:
        """These rows' scores, and the log-odds of neutral and of mixed against their lean."""
        negated = self.sizes[rows] <= _ONE_SENTENCE
        for at in np.flatnonzero(negated).tolist():
            negated[at] = _FAR_NEGATION.search(fold(self.texts[rows[at]])) is not None
        kinds = [self.foreign[rows], negated, ~self.chinese[rows], self.sizes[rows] <= _SHORT]
        factors = np.array(
            [_FOREIGN, _FAR_NEGATED, _OUTSIDE_CHINESE, _SHORT_CHINESE, _LONG_CHINESE]
        )
        trust, keep = factors[np.select(kinds, range(len(kinds)), len(kinds))].T
        scores = trust * outputs.lean + keep * self.scores[rows]
        odds = outputs.middles.astype(float)
        odds[:, 0] += _NEUTRAL_BIAS - _NEUTRAL_SLOPE * np.abs(scores)
        odds[:, 1] += _MIXED_BIAS
        return scores, odds
