"""The findings about reviews, as tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from markupsafe import Markup

from bot.locales import Translator, words
from bot.locales.topics import topic_word
from bot.messages.quoting import plain, shorten
from bot.reports.findings.section import Cell, Kind, Listing, Percent
from bot.reports.reviews import sentences
from bot.reports.reviews.evidence import Evidence
from bot.reports.reviews.findings import ReviewFindings
from bot.reports.reviews.quotes import plainest
from bot.reports.reviews.replies import REASONS, Replies
from bot.reports.reviews.review import Review
from bot.reports.reviews.tally import NEGATIVE, Rate, Tally
from classifier import SENTIMENT

_MOST_GROUPS: Final = 100  # The JSON has them all.
_TOPIC_COLUMNS: Final = 3
_LONG: Final = 100  # Characters, from which a review to answer also gets its key words.
_MOST_REVIEWS: Final = 100  # Of a topic, on the page. The labelled rows have them all.


def _listing(
    title: Markup,
    headings: Sequence[Markup],
    rows: Sequence[Sequence[Cell]],
    kind: Kind = Kind.FIGURES,
    chapter: str = "",
) -> Listing:
    """Without the columns that are empty throughout."""
    used = [at for at in range(len(headings)) if any(row[at] not in (None, "") for row in rows)]
    cells = [[row[at] for at in used] for row in rows]
    return Listing(plain(title), [plain(headings[at]) for at in used], cells, kind, chapter)


def _share(rate: Rate) -> Percent | None:
    return Percent(rate.share) if rate.total else None


def _topics(
    _: Translator,
    title: Markup,
    whole: Tally,
    counts: Mapping[str, int],
    quotes: Mapping[Any, list[str]],
) -> Listing:
    rows: list[list[Cell]] = [
        [plain(topic_word(_, topic)), n, _share(Rate(n, whole.sampled)), " | ".join(quotes[topic])]
        for topic, n in counts.items()
    ]
    return _listing(title, [_("Topic"), _("Reviews"), _("Share"), _("In their words")], rows)


def _parts(_: Translator, title: Markup, found: ReviewFindings, parts: Sequence[Tally]) -> Listing:
    """With the topics that differ, and then those that are complained of most."""
    differing = (own.measure for own in (*found.changes, *found.outliers))
    topics = [
        own for own in dict.fromkeys([*differing, *found.whole.complaints]) if own != NEGATIVE
    ]
    topics = topics[:_TOPIC_COLUMNS]
    rows: list[list[Cell]] = [
        [
            part.period or part.group,
            part.reviews,
            *(_share(Rate(part.verdicts.get(side, 0), part.reviews)) for side in SENTIMENT.labels),
            *(_share(part.rate(topic)) for topic in topics),
            part.mean_stars and round(part.mean_stars, 2),
        ]
        for part in parts
    ]
    headings = [
        Markup(),
        _("Reviews"),
        *(words.word(_, side) for side in SENTIMENT.labels),
        *(sentences.subject(_, topic) for topic in topics),
        _("Mean rating"),
    ]
    return _listing(title, headings, rows)


def _review_headings(_: Translator) -> list[Markup]:
    return [_("File"), _("Row"), _("Date"), _("Group"), _("Rating"), _("Text")]


def _review_cells(review: Review) -> list[Cell]:
    day = review.day.isoformat() if review.day else None
    return [review.file, review.row, day, review.group, review.stars, review.text]


def _replies(_: Translator, replies: Replies) -> Listing:
    ranked = replies.ranked()
    rows: list[list[Cell]] = [
        [
            " · ".join(plain(_(REASONS[reason])) for reason in reply.reasons),
            plain(_("already answered")) if reply.answered else None,
            shorten(reply.passage, _LONG // 3) if len(reply.review.text) > _LONG else None,
            *_review_cells(reply.review),
        ]
        for reply in ranked
    ]
    headings = [_("Reason"), _("Status"), _("Key words"), *_review_headings(_)]
    title = _titled(_, _("Needs a reply"), replies.count, len(ranked))
    return _listing(title, headings, rows, Kind.REPLIES, plain(_("Reviews to act on")))


def _titled(_: Translator, name: str, count: int, shown: int) -> Markup:
    if shown == count:
        return _("{name}: {count}", name=name, count=f"{count:,}")
    return _("{name}: {count} ({shown} listed)", name=name, count=f"{count:,}", shown=f"{shown:,}")


def _opened(_: Translator, whole: Tally, evidence: Evidence) -> Iterator[Listing]:
    """Each topic's reviews, and those of each complaint that fits no topic."""

    def listing(chapter: Markup, name: str, count: int, reviews: Sequence[Review]) -> Listing:
        rows = list(map(_review_cells, reviews[:_MOST_REVIEWS]))
        title = _titled(_, name, count, len(rows))
        return _listing(title, _review_headings(_), rows, Kind.REVIEWS, plain(chapter))

    for topic, count in whole.complaints.items():
        reviews = plainest(evidence.reviews, "complaints", topic)
        yield listing(_("The complaints, by topic"), topic_word(_, topic), count, reviews)
    for own in evidence.phrases:
        if not own.topic:
            yield listing(_("Other frequent complaints"), own.text, len(own.reviews), own.reviews)
    for topic, count in whole.praise.items():
        reviews = plainest(evidence.reviews, "praise", topic)
        yield listing(_("The praise, by topic"), topic_word(_, topic), count, reviews)


def listings_of(
    _: Translator, found: ReviewFindings, evidence: Evidence, replies: Replies
) -> list[Listing]:
    """Those that have any rows."""
    whole, rated = found.whole, sum(found.whole.stars.values())
    differences = [
        [plain(sentences.difference(_, found, own))] for own in (*found.changes, *found.outliers)
    ]
    phrases: list[list[Cell]] = [
        [own.text, len(own.reviews), own.topic and plain(topic_word(_, own.topic)), own.quotes[0]]
        for own in evidence.phrases
    ]
    ratings: list[list[Cell]] = [
        [f"{stars:g}★", rows, Percent(rows / rated)]
        for stars, rows in sorted(whole.stars.items(), reverse=True)
    ]
    listings = [
        _replies(_, replies),
        *_opened(_, whole, evidence),
        _listing(_("Every clear difference"), [Markup()], differences),
        _parts(_, _("By period"), found, found.periods),
        _parts(_, _("By group"), found, found.groups[:_MOST_GROUPS]),
        _topics(_, _("Complained of most"), whole, whole.complaints, evidence.complaints),
        _listing(
            _("Words that complaints keep using"),
            [_("Words"), _("Reviews"), _("Topic"), _("In their words")],
            phrases,
        ),
        _topics(_, _("Praised most"), whole, whole.praise, evidence.praise),
        _listing(_("Ratings of all rows"), [_("Rating"), _("Rows"), _("Share")], ratings),
    ]
    return [listing for listing in listings if listing.rows]
