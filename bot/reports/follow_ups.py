"""Reads a review together with what its writer added later, and without the seller's reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from classifier import Model, fold
from classifier.reviews.placeholders import is_placeholder

_WHEN: Final = r"(?:\s*[(（]?\d{4}[-/.年][\d\-/.月日: ]{3,18}[)）]?)"
_LATER: Final = (
    r"(?:(?:[购購][买買]|收[货貨])?后?\d+天[后後]?)?"
    r"(?:追[评評]|追加[评評][论論价價]|[补補]充[点點][评評])"
)
_SELLER: Final = (
    "(?:商家|[卖賣]家|店家|掌[柜櫃]|酒店|[宾賓][馆館]|[开開][发發]者)(?:回[复覆復]|反[馈饋])"
)
_FOLLOW_UP_MARK: Final = re.compile(rf"[\[【]{_LATER}[\]】][:：]?|{_LATER}{_WHEN}?\s*[:：]")
# Within a sentence and without a date, the customer is quoting the seller.
REPLY_MARK: Final = re.compile(
    rf"[\[【]{_SELLER}[\]】]|(?:(?<![^\s。！!]){_SELLER}|{_SELLER}{_WHEN})\s*[:：]"
    r"|(?:Response|Reply) from the owner|(?:Developer|Owner|Seller|Management) [Rr]esponse:"
)
_SIGN: Final = re.compile("追[评評加]|充[点點]|回[复覆復]|反[馈饋]|[Rr]esponse|Reply")
_NOTHING_ADDED: Final = re.compile(r"\W*(?:\w{0,5}(?:无|未|没有)\w{0,3}追\w{1,4})?\W*")


@dataclass(frozen=True)
class FollowUp:
    """What a reviewer added."""

    text: str
    turned_bad: bool
    """Whether it is negative, and the review was not."""


def _maybe_marked(texts: list[str]) -> list[int]:
    """Searching every text for the marks would take half as long as scoring it."""
    return [
        row
        for row, text in enumerate(texts)
        if ("：" in text or ":" in text or "】" in text or "]" in text or "owner" in text)
        and _SIGN.search(text)
    ]


def _parts(text: str, later: str) -> tuple[str, str]:
    if (reply := REPLY_MARK.search(text)) and text[: reply.start()].strip():
        after = _FOLLOW_UP_MARK.search(text, reply.end())
        text = text[: reply.start()] + (text[after.start() :] if after else "")
    first, *added = _FOLLOW_UP_MARK.split(text)
    said = (
        own.strip() for own in (*added, later) if own and not _NOTHING_ADDED.fullmatch(fold(own))
    )
    return first, "\n".join(own for own in said if not is_placeholder(own))


def read_together(
    model: Model, texts: list[str], later: Sequence[str]
) -> tuple[list[str], list[str], dict[int, FollowUp]]:
    """Each review's whole text, the text that its verdict is on, and by row the follow-ups.

    `later` is the column of follow-ups, if there is one. A negative one has the last word.
    """
    rows = set(_maybe_marked(texts))
    rows.update(row for row, text in enumerate(later) if text)
    if not rows:
        return texts, texts, {}
    parts = {row: _parts(texts[row], later[row] if later else "") for row in sorted(rows)}
    whole = list(texts)
    for row, (first, added) in parts.items():
        has_both = added and first.strip() and not is_placeholder(first)
        whole[row] = f"{first.strip()}\n{added}" if has_both else added or first
    pairs = {row: pair for row, pair in parts.items() if pair[1]}
    if not pairs:
        return whole, whole, {}
    negative = (
        model.predict([text for pair in pairs.values() for text in pair]).verdicts == "negative"
    )
    judged, follow_ups = list(whole), {}
    for (row, (_first, added)), (was, now) in zip(
        pairs.items(), negative.reshape(-1, 2), strict=True
    ):
        follow_ups[row] = FollowUp(added, bool(now and not was))
        if now:
            judged[row] = added
    return whole, judged, follow_ups
