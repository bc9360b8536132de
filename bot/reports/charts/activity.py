"""The whole bot's answers and agreement, day by day."""

from collections.abc import Sequence
from datetime import date, timedelta

from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.locales import Translator
from bot.reports.charts.canvas import BLUE, ORANGE, canvas, png


def draw(language: str, days: Sequence[tuple[int, int, int, int]]) -> bytes:
    """Each day is its number since 1970, its answers, its confirmations and all its votes."""
    _ = Translator(language)
    with canvas(5.5) as figure:
        top, bottom = figure.subplots(2, sharex=True)
        top.bar([day[0] for day in days], [day[1] for day in days], color=BLUE)
        top.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        top.set_title(_("Answers a day"))
        voted = [day for day in days if day[3]]
        bottom.plot(
            [day[0] for day in voted],
            [day[2] / day[3] for day in voted],
            "o-",
            color=ORANGE,
            clip_on=False,
        )
        bottom.set(title=_("Votes that confirmed the answer"), ylim=(0, 1))
        bottom.yaxis.set_major_formatter(PercentFormatter(1))
        ticks = [day[0] for day in days[::-7]]
        bottom.set_xticks(ticks, [f"{date(1970, 1, 1) + timedelta(tick):%m-%d}" for tick in ticks])
        return png(figure)
