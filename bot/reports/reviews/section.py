"""A report's part on reviews."""

from dataclasses import dataclass
from typing import Any, Final

from markupsafe import Markup

from bot.locales import Translator
from bot.messages.quoting import quote
from bot.reports.findings.section import Listing, Panel, paragraphs
from bot.reports.reviews import leaving_out, sentences
from bot.reports.reviews.data import data_of
from bot.reports.reviews.evidence import Evidence
from bot.reports.reviews.findings import ReviewFindings
from bot.reports.reviews.listings import listings_of
from bot.reports.reviews.replies import REASONS, Replies, Reply

# As many of each as leave a message short enough to read on a phone.
_MOST_PHRASES: Final = 2
_MOST_REPLIES: Final = 3
_WORTH_A_LINE: Final = 0.2  # Of the last listed topic's count. Rarer phrases are in the tables.


def _reply_line(_: Translator, reply: Reply) -> Markup:
    review = reply.review
    is_short = len(review.text) <= sentences.QUOTE_LENGTH
    text = quote(review.text if is_short else reply.passage, sentences.QUOTE_LENGTH)
    line = (
        _("Row {row}, {stars}★: {text}", row=review.row, stars=f"{review.stars:g}", text=text)
        if review.stars
        else _("Row {row}: {text}", row=review.row, text=text)
    )
    return Markup("{} {}").format(quote(review.file, 24), line) if review.file else line


@dataclass(frozen=True)
class ReviewsSection:
    """A report's `Section` for reviews."""

    findings: ReviewFindings
    evidence: Evidence
    replies: Replies
    best_rating: int

    def data(self) -> dict[str, Any]:
        """Its keys of the JSON report."""
        return data_of(self.findings, self.evidence, self.replies, self.best_rating)

    def message(self, _: Translator, /) -> list[Markup]:
        """What is going wrong, where, since when, and who needs a reply."""
        found, quotes = self.findings, self.evidence.complaints
        faults = [*sentences.complaints(_, found.whole, quotes), *self._other_complaints(_)]
        news = [*sentences.changes(_, found, quotes), *sentences.outliers(_, found, quotes)]
        return paragraphs(
            self._overview(_),
            *((news, faults) if found.changes or found.outliers else (faults, news)),
            self._replies(_),
            sentences.praise(_, found.whole),
            self._caveats(_),
        )

    def _overview(self, _: Translator) -> list[Markup]:
        whole = self.findings.whole
        lines = [_("<b>Reviews: {count}</b>", count=f"{whole.reviews:,}")]
        if whole.reviews:
            lines.append(sentences.shares(_, whole))
        if whole.mean_stars:
            lines.append(
                _(
                    "★ {mean} out of {best}, from all {count} ratings",
                    mean=f"{whole.mean_stars:.2f}",
                    best=self.best_rating,
                    count=f"{sum(whole.stars.values()):,}",
                )
            )
        return lines

    def _other_complaints(self, _: Translator) -> list[Markup]:
        listed = list(self.findings.whole.complaints.values())[: sentences.MOST_COMPLAINTS]
        least, lines = _WORTH_A_LINE * min(listed, default=0), []
        outside = (own for own in self.evidence.phrases if not own.topic)
        for own in [own for own in outside if len(own.reviews) >= least][:_MOST_PHRASES]:
            count = f"{len(own.reviews):,}"
            lines.append(
                _("Outside the topics, {words}: {count}", words=quote(own.text), count=count)
            )
            lines += sentences.quoted(own.quotes)
        return lines

    def _replies(self, _: Translator) -> list[Markup]:
        if not self.replies.count:
            return []
        counts = (
            _("{name}: {count}", name=_(name), count=f"{count:,}")
            for reason, name in REASONS.items()
            if (count := self.replies.by_reason[reason])
        )
        return [
            _("<b>Needs a reply: {count}</b>", count=f"{self.replies.count:,}"),
            Markup(" · ").join(counts),
            *(_reply_line(_, reply) for reply in self.replies.ranked()[:_MOST_REPLIES]),
        ]

    def _caveats(self, _: Translator) -> list[Markup]:
        whole, lines = self.findings.whole, []
        if whole.left_out:
            counts = (
                _(leaving_out.REASONS[why], count=f"{n:,}") for why, n in whole.left_out.items()
            )
            lines.append(_("Not counted as reviews – {counts}", counts=Markup(" · ").join(counts)))
        if whole.unsampled:
            lines.append(
                _(
                    "Topics are counted in a random {count} of the reviews."
                    " Every row has its label.",
                    count=f"{whole.sampled:,}",
                )
            )
        if (kept := len(self.evidence.reviews)) < whole.sampled and self.evidence.phrases:
            lines.append(
                _("Words are counted in a random {count} of the reviews.", count=f"{kept:,}")
            )
        return lines

    def notes(self, _: Translator, /) -> list[Markup]:
        """How far the figures can be trusted."""
        if not self.findings.whole.reviews:
            return []
        lines = [
            _(
                "A model read the reviews, and it misses some topics and mistakes others. A review"
                " can raise several. Read a topic's reviews before you act on it."
            )
        ]
        if len(self.findings.periods) > 1 or len(self.findings.groups) > 1:
            lines.append(
                _(
                    "A difference is reported only if chance is an unlikely cause, given how many"
                    " were looked for. A small one can go unseen."
                )
            )
        return lines

    def listings(self, _: Translator, /) -> list[Listing]:
        """The topics, the periods, the groups, and the reviews behind them."""
        return listings_of(_, self.findings, self.evidence, self.replies)

    def panels(self, _: Translator, /) -> list[Panel]:
        """Its parts of the chart."""
        from bot.reports.reviews.chart import panels

        return panels(_, self.findings)
