"""Stacks panels into one picture."""

from collections.abc import Sequence
from typing import Final

from bot.reports.charts.canvas import canvas, png
from bot.reports.findings.section import Panel

_TITLE_ROOM: Final = 0.8  # Inches.


def draw(panels: Sequence[Panel]) -> bytes | None:
    """A PNG; None if there is nothing to show."""
    if not panels:
        return None
    heights = [panel.height for panel in panels]
    with canvas(sum(heights) + _TITLE_ROOM * len(panels) + 0.2) as figure:
        column = figure.subplots(len(panels), height_ratios=heights, squeeze=False)[:, 0]
        for axes, panel in zip(column, panels, strict=True):
            panel.paint(axes)
        return png(figure)
