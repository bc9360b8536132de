"""A digest's findings and chart, which are a file's report on counts. It runs in a worker."""

from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from bot.locales import Translator, translatable
from bot.messages.quoting import lines
from bot.reports.charts.stack import draw
from bot.reports.reviews import chart, sentences
from bot.reports.reviews.findings import findings_of
from bot.reports.reviews.tally import Tally

REWORDED: Final = {
    "Reviews: {count}": translatable("Messages: {count}"),
    "Negative reviews": translatable("Complaints"),
    "negative": translatable("complaints"),
    "positive": translatable("praise"),
    "neutral": translatable("other talk"),
    "in {period}": translatable("since the last digest"),
    "{topic}: {count} ({share})": translatable("{topic}: {count}"),
    "No clear change over time.": translatable("No clear change since the last digest."),
    "Too few reviews to compare the periods.": translatable(
        "Too few messages to tell a real change from chance."
    ),
}
"""What a report says of reviews, as it is said of a group's talk."""


class _OfTalk(Translator):
    def __call__(self, message: str, /, **values: object) -> Markup:
        return super().__call__(REWORDED.get(message, message), **values)


def summarise(language: str, tallies: Sequence[Tally]) -> tuple[list[Markup], bytes | None]:
    """The paragraphs and the picture for the last of some periods."""
    _, found = _OfTalk(language), findings_of(tallies, only=tallies[-1].period)
    topics = [*sentences.complaints(_, found.whole), *sentences.praise(_, found.whole)]
    parts = [lines(part) for part in (topics, sentences.changes(_, found)) if part]
    return parts, draw(chart.panels(_, found))
