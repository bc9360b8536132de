"""When the encoder is asked about a review, and how its answer joins the linear model's.

The constants were chosen on the dev sets, the sources kept out and the written rows held out.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from classifier.characters import Floats, Mask, Offsets, fold
from classifier.encoder.outputs import Outputs
from classifier.encoder.shared import Encoder
from classifier.names.scripts import HAN
from classifier.reviews.languages import in_other_script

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
_ONE_SENTENCE: Final = 30  # Units. In a longer review, one negation seldom decides.

# The size of linear score under which the encoder is asked. A short text is cheap to ask about.
_DOUBT: Final = 1.6
_DOUBT_OUTSIDE_CHINESE: Final = 4.5
_MORE_WITH_A_SIGN: Final = 2.0

# Factors for the encoder's log-odds and for the linear model's.
_LONG_CHINESE: Final = (0.6, 0.55)
_SHORT_CHINESE: Final = (0.7, 0.5)
_OUTSIDE_CHINESE: Final = (0.85, 0.25)
_FAR_NEGATED: Final = (0.9, 0.1)
_FOREIGN: Final = (0.9, 0.5)
# The stance head weighs neutral against both sides together, and knows nothing of the linear
# score. So a weak lean makes neutral likelier, and a strong one less so.
_NEUTRAL_BIAS: Final = 1.5
_NEUTRAL_SLOPE: Final = 0.7
# Star-labelled rows taught the stance head that a lukewarm or two-sided review has a side.
_LUKEWARM_BIAS: Final = 2.0
_MIXED_BIAS: Final = 2.5
# Factors, in the odds of mixed, for the stance head, the topic heads and the size of the score.
_MIXED_BY_STANCE: Final = 0.6
_MIXED_BY_TOPICS: Final = 0.6
_MIXED_SLOPE: Final = 0.5

# The tokenizer cuts random Latin letters into pieces of two or fewer, and real German or French
# seldom so. A strong lean shows such pieces to be a word after all: "pésimo", "terible".
_RANDOM_LETTERS: Final = 2.0
_PLAIN_WORD: Final = 3.0


@dataclass(frozen=True)
class Doubts:
    """What the linear model made of some reviews."""

    texts: Sequence[str]
    scores: Floats
    sizes: Offsets
    """Each text's number of units, without digits and marks."""
    chinese: Mask
    foreign: Mask
    negated: Mask
    """Whether each is one sentence with a negation out of the linear model's reach."""

    @classmethod
    def of(cls, texts: Sequence[str], scores: Floats, sizes: Offsets, known: Offsets) -> Self:
        """`known` counts the units that the linear model has a weight for."""
        chinese = np.array([_HAN.search(text) is not None for text in texts], bool)
        negated = sizes <= _ONE_SENTENCE
        for row in np.flatnonzero(negated).tolist():
            negated[row] = _FAR_NEGATION.search(fold(texts[row])) is not None
        return cls(texts, scores, sizes, chinese, known < _FAMILIAR * sizes, negated)

    def worth_asking(self) -> Mask:
        """Where the encoder's answer pays for its time."""
        strength = np.abs(self.scores)
        doubt = np.where(self.chinese, _DOUBT, _DOUBT_OUTSIDE_CHINESE)
        asked: Mask = self.foreign | self.negated | (self.sizes <= _SHORT) | (strength < doubt)
        for row in np.flatnonzero(~asked & (strength < doubt + _MORE_WITH_A_SIGN)).tolist():
            asked[row] = _SIGNS.search(fold(self.texts[row])) is not None
        return asked

    def blend(self, rows: Offsets, outputs: Outputs) -> tuple[Floats, Floats]:
        """These rows' scores, and the log-odds of neutral and of mixed against their lean."""
        kinds = [self.foreign, self.negated, ~self.chinese, self.sizes <= _SHORT]
        factors = np.array(
            [_FOREIGN, _FAR_NEGATED, _OUTSIDE_CHINESE, _SHORT_CHINESE, _LONG_CHINESE]
        )
        trust, keep = factors[np.select(kinds, range(len(kinds)), len(kinds))[rows]].T
        scores = trust * outputs.lean + keep * self.scores[rows]
        return scores, middle_odds(outputs, np.abs(scores))


def found_nothing(encoder: Encoder, text: str) -> bool:
    """Whether the encoder is as lost as the linear model, which knows no word of this text."""
    outputs = encoder.read([text])
    polar, no_opinion, lukewarm, _two_sided = outputs.stances[0].tolist()
    if math.exp(no_opinion) + math.exp(lukewarm) > math.exp(polar):
        return True
    is_vague = abs(outputs.lean[0]) < _PLAIN_WORD and not in_other_script(text)
    return bool(is_vague) and encoder.load().letters_per_piece(text) <= _RANDOM_LETTERS


def middle_odds(outputs: Outputs, strength: Floats) -> Floats:
    """The log-odds of neutral and of mixed, against a lean of this strength."""
    polar, no_opinion, lukewarm, two_sided = outputs.stances.T
    with np.errstate(invalid="ignore"):  # An unread text stays NaN.
        neutral = np.logaddexp(no_opinion, lukewarm + _LUKEWARM_BIAS) - polar
    faults_and_praises = np.minimum(outputs.complaints.max(1), outputs.praise.max(1))
    mixed = _MIXED_BY_STANCE * (two_sided - polar) + _MIXED_BY_TOPICS * faults_and_praises
    return np.column_stack(
        [
            neutral + _NEUTRAL_BIAS - _NEUTRAL_SLOPE * strength,
            mixed + _MIXED_BIAS - _MIXED_SLOPE * strength,
        ]
    )
