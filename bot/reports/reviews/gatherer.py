"""Gathers the counts of a file's reviews, batch by batch, with a bounded sample of their texts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any, Final

import numpy as np
import pandas as pd

from bot.reports.findings.periods import periods_of
from bot.reports.findings.section import Facets, Timescale
from bot.reports.labeller import Batch
from bot.reports.reviews.evidence import evidence_for
from bot.reports.reviews.findings import findings_of
from bot.reports.reviews.leaving_out import reason_to_leave_out
from bot.reports.reviews.quotes import FindTopics
from bot.reports.reviews.replies import Replies
from bot.reports.reviews.review import LONGEST_TEXT, Review
from bot.reports.reviews.section import ReviewsSection
from bot.reports.reviews.tally import Tally
from bot.reports.topic_columns import Found
from classifier import SENTIMENT, Model
from classifier.encoder.outputs import TOPICS, Logits

_KEPT: Final = 15_000  # Reviews, for quotes and phrases: about 15 MB.


def _raised(row: Logits) -> dict[str, float]:
    return {TOPICS[column]: row.item(column) for column in np.flatnonzero(row > 0).tolist()}


class ReviewsGatherer:
    """Give it each batch that holds reviews; then `finish`."""

    def __init__(self, model: Model, find: FindTopics, best_rating: int) -> None:
        self._model, self._find, self._best = model, find, best_rating
        self._counts: Counter[tuple[date | None, str, str, Any]] = Counter()
        """By day, group, a field of `Tally`, and a key of that field."""
        self._replies = Replies(model, best_rating)
        self._followed_up: set[int] = set()
        self._random = np.random.default_rng(0)
        self._kept: list[tuple[float, Review]] = []

    def add(self, batch: Batch, facets: Facets, found: Found) -> dict[int, str]:
        """Take in the rows that count. It returns, by row, why any of them is no review."""
        rows, results = batch.by_task[SENTIMENT.name]
        places = {row: place for place, row in enumerate(found.rows.tolist())}
        counted, left_out = facets.counted, {}
        answers = rows, results.verdicts, np.nan_to_num(results.predictions.probabilities)
        for row, verdict, certainty in zip(*(own.tolist() for own in answers), strict=True):
            place, follow_up = places.get(row), batch.follow_ups.get(row)
            review = Review(
                facets.files[row],
                facets.numbers.item(row),
                facets.days[row].item(),
                facets.groups[row],
                None if math.isnan(stars := facets.stars.item(row)) else stars,
                batch.texts[row][:LONGEST_TEXT],
                verdict,
                {} if place is None else _raised(found.topics.complaints[place]),
                {} if place is None else _raised(found.topics.praise[place]),
            )
            is_news = False
            if follow_up and follow_up.turned_bad:  # A later export may add it to an old row.
                key = hash((review.text, review.day, review.group))
                is_news = key not in self._followed_up and not facets.earlier[row]
                self._followed_up.add(key)
            if counted[row]:
                is_copy = facets.copies[row] and not is_news
                left_out[row] = reason_to_leave_out(batch.texts[row], verdict, is_copy)
                self._count(review, left_out[row], place is not None)
            if is_news or left_out.get(row) == "":
                self._replies.offer(review, certainty, follow_up, facets.answered.item(row))
        if len(self._kept) > 2 * _KEPT:
            self._kept = self._drawn()
        return left_out

    def _count(self, review: Review, left_out: str, sampled: bool) -> None:
        keys: list[tuple[str, Any]] = [("stars", review.stars)] if review.stars else []
        if left_out:
            keys.append(("left_out", left_out))
        else:
            keys.append(("verdicts", review.verdict))
            keys += [("complaints", topic) for topic in review.complaints]
            keys += [("praise", topic) for topic in review.praise]
            if sampled:
                self._kept.append((self._random.random(), review))
            else:
                keys.append(("unsampled", None))
        self._counts.update((review.day, review.group, *key) for key in keys)

    def _drawn(self) -> list[tuple[float, Review]]:
        return sorted(self._kept, key=lambda own: own[0])[:_KEPT]

    def _tallies(self, periods: dict[date | None, str]) -> Iterator[Tally]:
        fields: dict[tuple[str, str], dict[str, Any]] = defaultdict(lambda: defaultdict(Counter))
        for (day, group, kind, name), count in self._counts.items():
            fields[periods.get(day, ""), group][kind][name] += count
        for place, own in fields.items():
            yield Tally(*place, unsampled=own.pop("unsampled", {}).get(None, 0), **own)

    def finish(self, timescale: Timescale) -> ReviewsSection:
        """Work out the findings."""
        by_day: Counter[date] = Counter()
        for (day, _group, kind, _name), count in self._counts.items():
            if day:
                by_day[day] += count * (kind == "verdicts")
        unit, names = periods_of(pd.Series(by_day, dtype=int), timescale)
        periods: dict[date | None, str] = dict(zip(by_day, names, strict=True))
        findings = findings_of(self._tallies(periods), unit)
        reviews = [review for _lot, review in self._drawn()]
        evidence = evidence_for(findings, reviews, periods, self._model, self._find)
        return ReviewsSection(findings, evidence, self._replies, self._best)
