"""A summary as a short message."""

from collections import Counter

from markupsafe import Markup

from bot.locales import Translator, words
from bot.messages.quoting import lines, quote
from bot.reports.summary import SAMPLE, Summary
from bot.reports.topics import Topic
from classifier import GENDER, SENTIMENT, UNKNOWN, UNSURE


def review_shares(counts: Counter[str]) -> dict[str, float]:
    """Each side's share of the reviews that were read, and that of any other verdict among them."""
    known = max(1, counts.total() - counts[UNKNOWN])
    between = [verdict for verdict in (*SENTIMENT.middles, UNSURE) if counts[verdict]]
    return {verdict: counts[verdict] / known for verdict in ("positive", *between, "negative")}


def summary_text(_: Translator, summary: Summary) -> Markup:
    """A file's summary, in HTML."""
    parts: list[Markup] = []
    if (counts := summary.counts.get(SENTIMENT.name)) is not None:
        parts += _reviews(_, summary, counts)
    if (counts := summary.counts.get(GENDER.name)) is not None:
        parts += [Markup()] * bool(parts) + _names(_, summary, counts)
    return lines(parts) or _("No row holds a name or a review.")


def _names(_: Translator, summary: Summary, counts: Counter[str]) -> list[Markup]:
    parts = [_("<b>Names: {count}</b>", count=f"{counts.total():,}")]
    if male := summary.male_share:
        for label, shares in (
            ("female", (1 - male.estimate, 1 - male.high, 1 - male.low)),
            ("male", (male.estimate, male.low, male.high)),
        ):
            estimate, low, high = (f"{share:.0%}" for share in shares)
            parts.append(
                _(
                    "{icon} {label}: about {share} (likely {low} to {high})",
                    icon=words.icon(label),
                    label=words.word(_, label),
                    share=estimate,
                    low=low,
                    high=high,
                )
            )
    unknown = _("Unknown, and left out of the shares: {count}", count=f"{counts[UNKNOWN]:,}")
    return [
        *parts,
        unknown,
        _("<i>An estimate from how the names read. It says nothing of any one person.</i>"),
    ]


def _reviews(_: Translator, summary: Summary, counts: Counter[str]) -> list[Markup]:
    shares = (
        Markup("{} {} {:.0%}").format(words.icon(verdict), words.word(_, verdict), share)
        for verdict, share in review_shares(counts).items()
    )
    parts = [_("<b>Reviews: {count}</b>", count=f"{counts.total():,}"), Markup(" · ").join(shares)]
    if counts[UNKNOWN]:
        parts.append(
            _("Unknown, and left out of the shares: {count}", count=f"{counts[UNKNOWN]:,}")
        )
    parts += _topics(_("<b>Praised most</b>"), summary.praise)
    parts += _topics(_("<b>Complained of most</b>"), summary.complaints)
    if summary.sampled:
        parts.append(
            _("These counts are from a random {count} of the reviews.", count=f"{SAMPLE:,}")
        )
    if summary.trend:
        first, last = summary.trend[0], summary.trend[-1]
        trend = _(
            "<b>Trend:</b> positive {before} in {first}, {after} in {last}.",
            before=f"{first.positive:.0%}",
            first=first.name,
            after=f"{last.positive:.0%}",
            last=last.name,
        )
        parts += [Markup(), trend]
    elif summary.dates_ambiguous:
        parts += [
            Markup(),
            _("No trend: I cannot tell the day from the month. Write dates as 2024-02-01."),
        ]
    if summary.disagreeing is not None:
        parts += [
            Markup(),
            _(
                "<b>Stars that disagree with the text: {count}</b>",
                count=f"{summary.disagreeing:,}",
            ),
        ]
        parts += [
            _(
                "Row {row}, {stars}★: {text}",
                row=odd.row,
                stars=f"{odd.stars:g}",
                text=quote(odd.text),
            )
            for odd in summary.disagreements
        ]
    return parts


def _topics(title: Markup, found: list[Topic]) -> list[Markup]:
    listed = [
        Markup("{} ×{} – {}").format(quote(t.phrase), t.reviews, quote(t.sample)) for t in found
    ]
    return [Markup(), title, *listed] if found else []
