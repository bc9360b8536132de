"""Cuts days into periods, whose names sort in the order of time."""

from typing import Final

import numpy as np
import pandas as pd

from bot.reports.findings.section import Timescale

_LONGEST_SPAN: Final = {"day": 10, "week": 56, "month": 750, "quarter": 2_200, "year": np.inf}
"""In days. Each unit then gives from two periods to about two dozen."""
_STRAYS: Final = 0.02  # The share of rows at each end that does not stretch the span.
_FORMS: Final = {
    "day": ("D", "%Y-%m-%d"),
    "week": ("W", "%Y-%m-%d"),
    "month": ("M", "%Y-%m"),
    "quarter": ("Q", "%Y-Q%q"),
    "year": ("Y", "%Y"),
}


def _unit_for(days: pd.Series, rows: pd.Series, scale: Timescale) -> str:
    """The stated unit, or the one that suits days with so many rows each."""
    units = list(_LONGEST_SPAN)
    dated = days.notna() & (rows > 0)
    unit = scale.unit or units[0]
    if not scale.unit and dated.any():
        numbers = days[dated].to_numpy("datetime64[D]").astype(int)
        first, last = np.quantile(
            numbers, [_STRAYS, 1 - _STRAYS], weights=rows[dated], method="inverted_cdf"
        )
        unit = next(unit for unit, most in _LONGEST_SPAN.items() if last - first < most)
    return max(unit, scale.finest, key=units.index)


def _period_names(days: pd.Series, unit: str) -> pd.Series:
    """Each day's period, such as `2024-03` or `2024-Q1`; empty for NaT. A week is its Monday."""
    frequency, form = _FORMS[unit]
    periods = days.dt.to_period(frequency)
    if unit == "week":
        periods = periods.dt.asfreq("D", "start")
    return periods.dt.strftime(form).fillna("").astype(str)


def periods_of(rows: pd.Series, scale: Timescale) -> tuple[str, pd.Series]:
    """From the number of rows on each day: the unit, and each of those days' period."""
    days = pd.DatetimeIndex(rows.index).to_series()
    unit = _unit_for(days, rows.set_axis(days.index), scale)
    return unit, _period_names(days, unit).astype(object)
