"""Draws the findings about reviews."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Final

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.locales import Translator, words
from bot.locales.topics import topic_word
from bot.messages.quoting import shorten
from bot.reports.charts.canvas import BLUE, GREY, ORANGE
from bot.reports.findings.section import Panel, percent
from bot.reports.reviews.comparisons import FEWEST, Difference
from bot.reports.reviews.findings import ReviewFindings, are_comparable
from bot.reports.reviews.sentences import VERDICTS, subject
from bot.reports.reviews.tally import NEGATIVE, Rate

_MOST_COMPLAINTS: Final = 6
_MOST_PRAISE: Final = 4
_MOST_GROUPS: Final = 8
_MOST_PERIODS: Final = 36
_ROW: Final = 0.32  # Inches.
_COARSE: Final = 0.05  # The axis's top, from which its marks are whole percents.
_LABEL_ROOM: Final = 1.45  # Times the longest bar.

Bar = tuple[str, float, str, str]
"""Its name, its length, the text at its end, and its colour."""


def _bars(title: str, bars: Sequence[Bar], longest: float, axes: Axes) -> None:
    names, lengths, labels, colours = zip(*bars, strict=True)
    drawn = axes.barh(range(len(bars)), lengths, color=colours)
    axes.set_yticks(range(len(bars)), [shorten(name, 20) for name in names])
    axes.bar_label(drawn, labels, padding=4, size=12)
    axes.set(title=title, xticks=[], xlim=(0, _LABEL_ROOM * longest or 1))
    axes.set_ylim(len(bars) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[["left", "bottom"]].set_visible(False)


def _bar_panel(title: str, bars: Sequence[Bar], longest: float = 0) -> Panel:
    longest = longest or max(length for _name, length, *_rest in bars)
    return Panel(_ROW * len(bars), partial(_bars, title, bars, longest))


def _over_time(title: str, rates: Mapping[str, Rate], marked: Sequence[str], axes: Axes) -> None:
    """Bars, since a line would suggest a trend. A thin period is hollow, and may be cut off."""
    solid = [rate.share for rate in rates.values() if rate.total >= FEWEST]
    top = 1.15 * max(solid or [rate.share for rate in rates.values()]) or 1
    for at, (name, rate) in enumerate(rates.items()):
        colour = ORANGE if name in marked else GREY
        axes.bar(at, rate.share, color=colour, edgecolor=colour, fill=rate.total >= FEWEST)
    names = list(rates)
    middle = names.index(marked[0]) if marked and marked[0] in rates else len(names) // 2
    ends = (at for at in (0, len(names) - 1) if abs(at - middle) > len(names) / 4)  # Room for text.
    shown = sorted({middle, *ends})
    axes.set_xticks(shown, [f"{names[at]}\nn={rates[names[at]].total:,}" for at in shown], size=11)
    axes.set(title=title, ylim=(0, min(1, top)))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:.0%}" if top > _COARSE else "{x:.1%}")
    axes.grid(axis="y", alpha=0.3)


def _foremost(found: Sequence[Difference]) -> Difference | None:
    return min(found, key=lambda own: own.measure == NEGATIVE, default=None)


def _periods(_: Translator, found: ReviewFindings) -> Panel:
    """The clearest change, in its group if it has one; else the negative share."""
    change = _foremost(found.changes)
    measure, group = (change.measure, change.group) if change else (NEGATIVE, "")
    series = found.series[group] if group else found.periods
    rates = {own.period: own.rate(measure) for own in series[-_MOST_PERIODS:]}
    title = subject(_, measure)
    if group:
        title = _("{group}: {finding}", group=shorten(group, 12), finding=title)
    marked = change.periods if change else ()
    return Panel(1.5, partial(_over_time, title.unescape(), rates, marked))


def _groups(_: Translator, found: ReviewFindings) -> Panel:
    """What a group most clearly stands out in; else the negative share."""
    outlier = _foremost(found.outliers)
    measure = outlier.measure if outlier else NEGATIVE
    marked = {own.group for own in found.outliers if own.measure == measure}
    chosen = sorted(found.groups, key=lambda own: own.group not in marked)[:_MOST_GROUPS]
    rates = {own.group: own.rate(measure) for own in chosen}
    bars = [
        (
            name,
            rate.share,
            f"{percent(rate.share)} ({rate.count:,}/{rate.total:,})",
            ORANGE if name in marked else GREY,
        )
        for name, rate in sorted(rates.items(), key=lambda own: -own[1].share)
    ]
    longest = _LABEL_ROOM * max(rate.share for rate in rates.values())  # These labels are long.
    return _bar_panel(
        _("{subject}, by group", subject=subject(_, measure)).unescape(), bars, longest
    )


def panels(_: Translator, found: ReviewFindings) -> list[Panel]:
    """The verdicts, the topics, and the periods and groups where they can be compared."""
    whole = found.whole
    if not whole.reviews:
        return []
    colours = {"positive": BLUE, NEGATIVE: ORANGE}
    verdicts = [
        (words.word(_, own).unescape(), n, percent(n / whole.reviews), colours.get(own, GREY))
        for own in VERDICTS
        if (n := whole.verdicts.get(own, 0))
    ]
    drawn = [_bar_panel(_("Reviews: {count}", count=f"{whole.reviews:,}").unescape(), verdicts)]
    longest = max([0, *whole.complaints.values(), *whole.praise.values()])
    for title, topics, most, colour in (
        (_("Complained of most"), whole.complaints, _MOST_COMPLAINTS, ORANGE),
        (_("Praised most"), whole.praise, _MOST_PRAISE, BLUE),
    ):
        bars = [
            (topic_word(_, topic).unescape(), count, f"{count:,}", colour)
            for topic, count in islice(topics.items(), most)
        ]
        if bars:
            drawn.append(_bar_panel(title.unescape(), bars, longest))
    if are_comparable(found.periods):
        drawn.append(_periods(_, found))
    if are_comparable(found.groups):
        drawn.append(_groups(_, found))
    return drawn
