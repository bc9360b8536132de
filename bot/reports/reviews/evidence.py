"""What the reviews' own words add to the findings that come from counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final

from bot.reports.reviews.comparisons import Difference
from bot.reports.reviews.findings import ReviewFindings
from bot.reports.reviews.phrases import Phrase, frequent_complaints
from bot.reports.reviews.quotes import FindTopics, quotes_for
from bot.reports.reviews.review import Review
from bot.reports.reviews.tally import NEGATIVE
from classifier import Model

_MOST_QUOTED: Final = 10  # Differences of each kind.


@dataclass(frozen=True)
class Evidence:
    """Quotes, phrases, and the reviews that they come from."""

    reviews: Sequence[Review]
    """All that were read for topics, or a random sample of them."""
    complaints: dict[str | Difference, list[str]]
    """Quotes, for each topic and for each difference."""
    praise: dict[str, list[str]]
    phrases: list[Phrase]


def evidence_for(
    found: ReviewFindings,
    reviews: Sequence[Review],
    periods: Mapping[date | None, str],
    model: Model,
    find: FindTopics,
) -> Evidence:
    """`periods` names each day's period. A difference is quoted from its own periods and group."""
    complaints: dict[str | Difference, list[str]] = {
        topic: quotes_for(find, reviews, "complaints", topic) for topic in found.whole.complaints
    }
    for own in (*found.changes[:_MOST_QUOTED], *found.outliers[:_MOST_QUOTED]):
        if own.is_higher and own.measure != NEGATIVE:
            within = [
                review
                for review in reviews
                if own.group in ("", review.group)
                and (not own.periods or periods.get(review.day) in own.periods)
            ]
            quotes = quotes_for(find, within, "complaints", own.measure)
            complaints[own] = sorted(quotes, key=complaints[own.measure].__contains__)  # New first.
    praise = {topic: quotes_for(find, reviews, "praise", topic) for topic in found.whole.praise}
    return Evidence(reviews, complaints, praise, frequent_complaints(model, find, reviews))
