"""Short questions that are complaints by their subject: money back, or food that seems unfit.

They hold no word of blame, and the encoder takes them for plain questions.
"""

import re
from typing import Final

from bot.reports.reviews.replies import DISPUTE, UNWHOLESOME
from classifier import fold

_LONGEST: Final = 60  # Bytes: 20 Chinese characters. With more to go by, the encoder does better.
_ASKS: Final = re.compile(r"[吗么嘛?]\W*$|是不是|能不能|可不可以|可唔可以")
_IN_GENERAL: Final = re.compile(
    r"如果|万一|要是|的话|会|容易|支持|一般|天内|多久|几天|政策|规则|无理由|保质期|[防杀除治驱]|药"
    r"|\b(?:if|policy|would|will|do you|does|how long|usually|in case)\b"
)


def is_urgent_question(text: str) -> bool:
    """Whether a message asks such a thing about the sender's own purchase."""
    folded = fold(text)
    if len(folded.encode(errors="replace")) > _LONGEST or not _ASKS.search(folded):
        return False
    is_grave = DISPUTE.search(folded) or UNWHOLESOME.search(folded)
    return bool(is_grave) and not _IN_GENERAL.search(folded)
