"""Finds the complaint that ends much praise: 质量很好，就是有点掉色.

Stars taught the encoder that such a review is simply positive, so it reads that clause alone.
"""

import re
from collections.abc import Sequence
from typing import Final

from classifier.characters import fold
from classifier.encoder.shared import Encoder

_RESERVATION: Final = re.compile(
    r"[,.。!;~ ](?:就是|只是|但是?|不过|可是|可惜|唯一|美中不足|不足之处|缺点"
    r"|(?:but|however|although|only (?:downside|complaint|issue|problem|gripe))\b),?"
    r"([^。!;.]{2,60})"
)
# Log-odds for the clause's lean and for its likeliest topic of complaint. Without the second, an
# aside such as "I could not reach him" would count.
_BLAMES_UNDER: Final = -1.5
_FAULTS_OVER: Final = -1.0


def with_a_complaint(encoder: Encoder, texts: Sequence[str], rows: Sequence[int]) -> list[int]:
    """Those of these rows whose last reservation faults something."""
    last = {row: found[-1] for row in rows if (found := _RESERVATION.findall(fold(texts[row])))}
    said = encoder.read(list(last.values()))
    faults = (said.lean < _BLAMES_UNDER) & (said.complaints.max(1) > _FAULTS_OVER)
    return [row for row, is_fault in zip(last, faults.tolist(), strict=True) if is_fault]
