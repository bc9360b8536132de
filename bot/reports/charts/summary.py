"""A file's summary as one picture."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from bot.locales import Translator, words
from bot.messages.quoting import shorten
from bot.reports.charts.canvas import BLUE, GREY, ORANGE, canvas, png
from bot.reports.summary import Summary
from bot.reports.text import review_shares
from bot.reports.topics import Topic
from bot.reports.trend import Period
from classifier import GENDER, SENTIMENT, UNKNOWN
from classifier.prevalence import Share


def draw(_: Translator, summary: Summary) -> bytes | None:
    """Stack a panel for each thing that the summary has; None if it has nothing to show."""
    panels: list[tuple[float, Callable[[Axes], None]]] = []
    reviews = summary.counts.get(SENTIMENT.name, Counter())
    if reviews.total() > reviews[UNKNOWN]:
        panels.append((0.37 * len(review_shares(reviews)), partial(_shares, _, reviews)))
    widest = max((topic.reviews for topic in summary.praise + summary.complaints), default=0)
    for title, found, colour in (
        (_("Praised most"), summary.praise, BLUE),
        (_("Complained of most"), summary.complaints, ORANGE),
    ):
        if found:
            panels.append((0.32 * len(found), partial(_bars, title, found, colour, widest)))
    if summary.trend:
        panels.append((1.4, partial(_trend, _, summary.trend)))
    if summary.male_share:
        panels.append((1.8, partial(_names, _, summary.male_share, summary.counts[GENDER.name])))
    if not panels:
        return None
    heights = [height for height, _draw in panels]
    with canvas(sum(heights) + 0.8 * len(panels) + 0.2) as figure:
        column = figure.subplots(len(panels), height_ratios=heights, squeeze=False)[:, 0]
        for axes, (_height, paint) in zip(column, panels, strict=True):
            paint(axes)
        return png(figure)


def _bare(axes: Axes, title: str, right: float) -> None:
    axes.set(title=title, xticks=[], xlim=(0, right))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[["left", "bottom"]].set_visible(False)


def _shares(_: Translator, counts: Counter[str], axes: Axes) -> None:
    by_verdict = review_shares(counts)
    shares, colours = list(by_verdict.values()), [BLUE, *[GREY] * (len(by_verdict) - 2), ORANGE]
    bars = axes.barh([words.word(_, verdict) for verdict in by_verdict], shares, color=colours)
    axes.bar_label(bars, [f"{share:.0%}" for share in shares], padding=4)
    _bare(axes, _("Reviews: {count}", count=f"{counts.total():,}"), 1.18 * max(shares))


def _bars(title: str, found: list[Topic], colour: str, widest: int, axes: Axes) -> None:
    bars = axes.barh(range(len(found)), [topic.reviews for topic in found], color=colour)
    axes.set_yticks(range(len(found)), [shorten(topic.phrase, 20) for topic in found])
    axes.bar_label(bars, padding=4)
    _bare(axes, title, 1.18 * widest)


def _trend(_: Translator, periods: list[Period], axes: Axes) -> None:
    days = [period.start.toordinal() for period in periods]
    axes.plot(days, [period.positive for period in periods], "o-", color=BLUE, clip_on=False)
    shown = sorted({0, len(periods) // 2, len(periods) - 1})
    axes.set_xticks([days[at] for at in shown], [periods[at].name for at in shown])
    axes.set(title=_("Positive reviews over time"), ylim=(0, 1), yticks=[0, 0.5, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)


def _names(_: Translator, male: Share, counts: Counter[str], axes: Axes) -> None:
    shares = [1 - male.estimate, male.estimate]
    below, above = male.estimate - male.low, male.high - male.estimate
    labels = [words.word(_, label) for label in GENDER.labels]
    bars = axes.barh(
        labels, shares, 0.6, color=[ORANGE, BLUE], xerr=[[above, below], [below, above]], capsize=6
    )
    axes.bar_label(bars, [f"{share:.0%}" for share in shares], padding=6)
    _bare(axes, _("How these {count} names read:", count=f"{counts.total():,}").rstrip(":："), 1.15)
    axes.set_xlabel(
        _("Lines show the likely range. Unknown: {count}", count=f"{counts[UNKNOWN]:,}"),
        size=11,
        loc="left",
    )
