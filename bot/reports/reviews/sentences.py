"""The findings about reviews, in words."""

from collections.abc import Mapping, Sequence
from typing import Final

from markupsafe import Markup

from bot.locales import Translator, words
from bot.locales.topics import topic_word
from bot.messages.quoting import quote
from bot.reports.findings.section import percent
from bot.reports.reviews.comparisons import Difference
from bot.reports.reviews.findings import ReviewFindings, are_comparable
from bot.reports.reviews.tally import NEGATIVE, Rate, Tally
from classifier import SENTIMENT, UNSURE

VERDICTS: Final = ("positive", *SENTIMENT.middles, UNSURE, NEGATIVE)
"""In the order in which they are shown."""
# As many of each as leave a message short enough to read on a phone.
MOST_COMPLAINTS: Final = 3
_MOST_PRAISE: Final = 3
_MOST_DIFFERENCES: Final = 3
QUOTE_LENGTH: Final = 70

Quotes = Mapping[str | Difference, Sequence[str]]
"""Reviews' words, best first: for a topic's complaints by its id, and for a difference."""


def shares(_: Translator, whole: Tally) -> Markup:
    """Each side's share, and that of any other verdict that occurs."""
    return Markup(" · ").join(
        Markup("{} {} {}").format(
            words.icon(verdict), words.word(_, verdict), percent(Rate(count, whole.reviews).share)
        )
        for verdict in VERDICTS
        if (count := whole.verdicts.get(verdict, 0)) or verdict in SENTIMENT.labels
    )


def _counted(_: Translator, topic: str, count: int, whole: Tally) -> Markup:
    return _(
        "{topic}: {count} ({share})",
        topic=topic_word(_, topic),
        count=f"{count:,}",
        share=percent(count / max(count, whole.sampled)),
    )


def quoted(quotes: Sequence[str], most: int = 1) -> list[Markup]:
    """Some reviews' words, to stand under the line that they bear out."""
    return [Markup("   {}").format(quote(text, QUOTE_LENGTH)) for text in quotes[:most]]


def complaints(_: Translator, whole: Tally, quotes: Quotes | None = None) -> list[Markup]:
    """The topics that are complained of most, a line each; nothing if there are none."""
    lines = []
    for place, (topic, count) in enumerate(list(whole.complaints.items())[:MOST_COMPLAINTS], 1):
        lines.append(Markup("{}. {}").format(place, _counted(_, topic, count, whole)))
        lines += quoted((quotes or {}).get(topic, ()), 2 if place == 1 else 1)
    return [_("<b>Complained of most</b>"), *lines] if lines else []


def praise(_: Translator, whole: Tally) -> list[Markup]:
    """The topics that are praised most, on one line; nothing if there are none."""
    listed = [_counted(_, *own, whole) for own in list(whole.praise.items())[:_MOST_PRAISE]]
    return [_("<b>Praised most</b>"), Markup(" · ").join(listed)] if listed else []


def subject(_: Translator, measure: str) -> Markup:
    """What a measure counts."""
    if measure == NEGATIVE:
        return _("Negative reviews")
    return _("Complaints about {topic}", topic=topic_word(_, measure))


def _when(_: Translator, change: Difference, unit: str | None) -> Markup:
    first, last = (
        _("the week of {day}", day=name) if unit == "week" else name
        for name in (change.periods[0], change.periods[-1])
    )
    if first == last:
        return _("in {period}", period=first)
    if change.lasting:
        return _("since {period}", period=first)
    return _("from {first} to {last}", first=first, last=last)


def difference(_: Translator, found: ReviewFindings, own: Difference) -> Markup:
    """One change, or one group that stands out, with its counts."""
    values = {
        "subject": subject(_, own.measure),
        "share": percent(own.rate.share),
        "other": percent(own.against.share),
        "counts": _(
            "{count} of {total}, against {other_count} of {other_total}",
            count=f"{own.rate.count:,}",
            total=f"{own.rate.total:,}",
            other_count=f"{own.against.count:,}",
            other_total=f"{own.against.total:,}",
        ),
    }
    if not own.periods:
        others = [group.group for group in found.groups if group.group != own.group]
        rest = quote(others[0]) if len(others) == 1 else _("the others")
        line = _(
            "{subject} run at {share}, compared with {other} in {rest} ({counts}).",
            **values,
            rest=rest,
        )
    else:
        values["when"] = _when(_, own, found.unit)
        if not own.lasting:
            line = _("{subject} reached {share} {when}, from a usual {other} ({counts}).", **values)
        elif own.is_higher:
            line = _("{subject} rose from {other} to {share} {when} ({counts}).", **values)
        else:
            line = _("{subject} fell from {other} to {share} {when} ({counts}).", **values)
    return _("{group}: {finding}", group=quote(own.group), finding=line) if own.group else line


def _leading(found: Sequence[Difference]) -> list[Difference]:
    """A topic says what to fix, so the negative share comes last, and only where it adds news."""
    topics = [own for own in found if own.measure != NEGATIVE]
    explained = {(own.group, own.is_higher) for own in topics}
    others = [own for own in found if (own.group, own.is_higher) not in explained]
    return [*topics, *others][:_MOST_DIFFERENCES]


def _differences(
    _: Translator, found: ReviewFindings, own: list[Difference], quotes: Quotes | None
) -> list[Markup]:
    lines = []
    for one in _leading(own):
        sign = "⚠️" if not one.periods else "📈" if one.is_higher else "📉"
        lines.append(Markup("{} {}").format(sign, difference(_, found, one)))
        lines += quoted((quotes or {}).get(one, ()))
    return lines


def changes(_: Translator, found: ReviewFindings, quotes: Quotes | None = None) -> list[Markup]:
    """What changed, or that nothing clearly did; nothing without two periods."""
    if found.changes or len(found.periods) < 2:
        return _differences(_, found, found.changes, quotes)
    if are_comparable(found.periods):
        return [_("No clear change over time.")]
    return [_("Too few reviews to compare the periods.")]


def outliers(_: Translator, found: ReviewFindings, quotes: Quotes | None = None) -> list[Markup]:
    """Which groups do worse, or that none clearly does; nothing without two groups."""
    if found.outliers or len(found.groups) < 2:
        return _differences(_, found, found.outliers, quotes)
    if are_comparable(found.groups):
        return [_("No group clearly does worse than the others.")]
    return [_("Too few reviews to compare the groups.")]
