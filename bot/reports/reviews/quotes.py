"""Picks the words that show a topic best."""

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np

from bot.reports.reviews.review import Review
from classifier.encoder.outputs import TOPICS
from classifier.reviews.clauses import clauses
from classifier.topics import Topics

FindTopics = Callable[[Sequence[str]], Topics]

_QUOTES: Final = 3
_CANDIDATES: Final = 6  # Reviews. Each of their clauses is read again.
# In bytes of UTF-8, where a Chinese character takes three.
_BARE: Final = 15  # A shorter clause says little by itself, so it is also tried with a neighbour.
_WHOLE: Final = 60  # A review up to this long is also tried whole.
_BYTES_PER_POINT: Final = 100  # So many more bytes cost a text one point of log-odds.
_ASIDE: Final = 2.0  # What each topic that it raises costs a passage, so that one alone wins.


def _size(text: str) -> int:
    return len(text.encode("utf-8", "replace"))


def passages(text: str) -> list[str]:
    """Stretches of a review that could stand as a quote, exactly as it has them."""
    spans, end = [], 0
    for clause in clauses(text):
        start = text.find(clause, end)
        spans.append((start, end := start + len(clause)))
    found = [text.strip()] if _size(text) <= _WHOLE or not spans else []
    for at, (start, end) in enumerate(spans):
        found.append(text[start:end])
        if _size(text[start:end]) < _BARE:
            found.append(text[spans[max(0, at - 1)][0] : end])
            found.append(text[start : spans[min(at + 1, len(spans) - 1)][1]])
    return list(dict.fromkeys(found))


def plainest(reviews: Sequence[Review], side: str, topic: str) -> list[Review]:
    """Those that raise a topic, as `complaints` or as `praise`: the plain and short ones first."""
    verdict = "negative" if side == "complaints" else "positive"

    def merit(review: Review) -> tuple[bool, float]:
        plainness = getattr(review, side)[topic] - _size(review.text) / _BYTES_PER_POINT
        return review.verdict == verdict, plainness

    raising = (review for review in reviews if topic in getattr(review, side))
    return sorted(raising, key=merit, reverse=True)


def quotes_for(find: FindTopics, reviews: Sequence[Review], side: str, topic: str) -> list[str]:
    """A passage from each of a few reviews, which raises the topic when read by itself.

    One that is mainly about it comes first. Where no passage raises it,
    the plainest review stands whole.
    """
    texts = list(dict.fromkeys(own.text for own in plainest(reviews, side, topic)))[:_CANDIDATES]
    owned = [(text, passage) for text in texts for passage in passages(text)]
    found, column = find([passage for _text, passage in owned]), TOPICS.index(topic)
    own, other = found.complaints[:, column], found.praise[:, column]
    if side == "praise":
        own, other = other, own
    shown = [at for at in range(len(owned)) if own[at] > max(0, other[at])]
    raised = np.maximum(found.complaints, found.praise)
    sizes = np.array([_size(passage) for _text, passage in owned])
    merits = own - sizes / _BYTES_PER_POINT - _ASIDE * (raised > 0).sum(1)
    shown.sort(
        key=lambda at: (raised[at].max() <= own[at], sizes[at] >= _BARE, merits[at]), reverse=True
    )
    best: dict[str, str] = {}
    for text, passage in (owned[at] for at in shown):
        if not any(passage in taken or taken in passage for taken in best.values()):
            best.setdefault(text, passage)
    return list(best.values())[:_QUOTES] or texts[:1]
