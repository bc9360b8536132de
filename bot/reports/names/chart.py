"""Draws shares of women, each with its interval."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from bot.locales import Translator
from bot.messages.quoting import shorten
from bot.reports.charts.canvas import GREY, ORANGE
from bot.reports.findings.section import Panel
from bot.reports.names.findings import FEWEST, NameFindings, Part
from bot.reports.names.sentences import overview
from classifier.weights import Share

_MOST_GROUPS: Final = 8
_MOST_PERIODS: Final = 60
_ROW: Final = 0.36  # Inches.


def _ranges(title: str, shares: Sequence[tuple[str, Share]], axes: Axes) -> None:
    for at, (_name, share) in enumerate(shares):
        axes.barh(at, share.estimate, 0.62, color=ORANGE, alpha=0.75)
        axes.plot([share.low, share.high], [at, at], "|-", color="black", clip_on=False)
        axes.text(share.high + 0.02, at, f"{share.estimate:.0%}", va="center")
    axes.set_yticks(range(len(shares)), [shorten(name, 20) for name, _share in shares])
    right = 1.2 * max(0.5, *(share.high for _name, share in shares))
    axes.set(title=title, xticks=[], xlim=(0, right), ylim=(len(shares) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[["left", "bottom"]].set_visible(False)


def _over_time(title: str, periods: Sequence[Part], axes: Axes) -> None:
    """Points are not joined, since a line would suggest a trend. Thin periods are grey."""
    for at, part in enumerate(periods):
        if share := part.women:
            colour = ORANGE if part.people - part.unknown >= FEWEST else GREY
            axes.plot([at, at], [share.low, share.high], color=colour, alpha=0.6)
            axes.plot(at, share.estimate, "o", color=colour, clip_on=False)
    shown = sorted({0, len(periods) // 2, len(periods) - 1})
    axes.set_xticks(shown, [periods[at].name for at in shown])
    axes.set(title=title, xlim=(-0.5, len(periods) - 0.5), ylim=(0, 1), yticks=[0, 0.5, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)


def panels(_: Translator, found: NameFindings) -> list[Panel]:
    """The whole list, its periods and its largest groups."""
    overall = [(name.unescape(), part.women) for name, part in overview(_, found) if part.women]
    if not overall:
        return []
    title = _("Women, with the likely range").unescape()
    drawn = [Panel(_ROW * len(overall), partial(_ranges, title, overall))]
    if len(found.periods) > 1:
        periods = [own.all for own in found.periods[-_MOST_PERIODS:]]
        drawn.append(Panel(1.6, partial(_over_time, _("Women by period").unescape(), periods)))
    groups = [(own.all.name, own.all.women) for own in found.groups if own.all.women][:_MOST_GROUPS]
    if len(groups) > 1:
        title = _("Women by group").unescape()
        drawn.append(Panel(_ROW * len(groups), partial(_ranges, title, groups)))
    return drawn
