"""When an admin wants their digest, and reading that from what they type."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Final, Self
from zoneinfo import ZoneInfo, available_timezones

from classifier import fold
from storage import Watcher

_USUAL_HOUR: Final = 9
_OFFSET: Final = re.compile(r"(?:utc|gmt)(?:\s*([+-])\s*(\d{1,2})(?::?([03]0|45))?)?(?![\d:])")
_LARGEST_OFFSET: Final = 14
_NAMED_ZONE: Final = re.compile(r"[a-z]+(?:/[a-z_-]+)+")
_CHINA_TIME: Final = re.compile("(?:北京|中国|台北|台湾|香港)时间")
_DAYS: Final = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY: Final = re.compile(
    "(?:周|星期|礼拜)([一二三四五六日天])|(?<![a-z])(mon|tue|wed|thu|fri|sat|sun)[a-z]*"
)
_WEEKLY: Final = re.compile("weekly|week|周|星期|礼拜")
_DAILY: Final = re.compile("daily|day|天|日")
_NUMERALS: Final = "零一二三四五六七八九"
_HOUR: Final = re.compile(
    r"(凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|早|晚)?\s*"
    rf"(\d{{1,2}}|二?十[{_NUMERALS}]?|[{_NUMERALS}两])(?:[:.]00|\s*[点时][整钟]?)?\s*(am|pm)?"
)
_FILLER: Final = re.compile(r"every|each|at|on|每|的|[\s,，、]")


class ScheduleError(ValueError):
    """Words that are no schedule."""


class ZoneError(ScheduleError):
    """A time zone that does not exist."""


def usual_zone(language: str) -> str:
    """Telegram does not tell a user's time zone. Nearly all who read Chinese share one."""
    return "UTC+8" if language.startswith("zh") else "UTC"


def offset_zone(minutes: int) -> str:
    """The name of the zone that is always so many minutes ahead of UTC."""
    hours, rest = divmod(abs(minutes), 60)
    sign, fraction = "+" if minutes > 0 else "-", f":{rest}" if rest else ""
    return f"UTC{sign}{hours}{fraction}" if minutes else "UTC"


def _minutes(offset: re.Match[str]) -> int:
    return int(f"{offset[1] or '+'}{60 * int(offset[2] or 0) + int(offset[3] or 0)}")


def local(at: float, zone: str) -> datetime:
    """A time as the clocks in a zone show it."""
    offset = _OFFSET.fullmatch(zone.lower())
    clocks: tzinfo = timezone(timedelta(minutes=_minutes(offset))) if offset else ZoneInfo(zone)
    return datetime.fromtimestamp(at, clocks)


@dataclass(frozen=True)
class Schedule:
    """A whole hour of each day, or of one day of the week."""

    zone: str
    hour: int | None = None
    """None for no regular digest."""
    weekday: int | None = None

    @classmethod
    def of(cls, watcher: Watcher, language: str) -> Self:
        """That of an admin who reads this language."""
        return cls(watcher.zone or usual_zone(language), watcher.hour, watcher.weekday)

    def next_after(self, at: float) -> int | None:
        """An hour that the clocks skip comes an hour later; one that they repeat comes once."""
        if self.hour is None:
            return None
        day = local(at, self.zone).replace(
            hour=self.hour, minute=0, second=0, microsecond=0, fold=0
        )
        while day.timestamp() <= at or self.weekday not in (None, day.weekday()):
            day += timedelta(days=1)
        return int(day.timestamp())

    def changed(self, typed: str) -> Self:
        """As `off`, `daily 21`, `weekly fri 9am Europe/Berlin` or `每天晚上九点` would have it."""
        text = fold(typed).strip()
        if text in ("off", "stop", "never", "关", "关闭", "停止", "取消"):
            return replace(self, hour=None, weekday=None)
        zone, text = _take_zone(text)
        day, text = _take(_WEEKDAY, text)
        weekly, text = _take(_WEEKLY, text)
        daily, text = _take(_DAILY, text)
        hour, text = _take(_HOUR, text)
        if _FILLER.sub("", text) or (daily and (day or weekly)):
            raise ScheduleError
        result = replace(self, zone=zone or self.zone)
        if not (day or weekly or daily or hour):
            if not zone:
                raise ScheduleError
            return result
        weekday = _weekday(day) if day else self.weekday or 0 if weekly else self.weekday
        usual = _USUAL_HOUR if self.hour is None else self.hour
        return replace(
            result, hour=_hour(hour) if hour else usual, weekday=None if daily else weekday
        )


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(text), pattern.sub(" ", text, 1)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _take_zone(text: str) -> tuple[str | None, str]:
    named, rest = _take(_NAMED_ZONE, text)
    if named:
        if named[0] not in _zones():
            raise ZoneError
        return _zones()[named[0]], rest
    offset, rest = _take(_OFFSET, text)
    if offset:
        if abs(_minutes(offset)) > 60 * _LARGEST_OFFSET:
            raise ZoneError
        return offset_zone(_minutes(offset)), rest
    china, rest = _take(_CHINA_TIME, text)
    return usual_zone("zh") if china else None, rest


def _weekday(found: re.Match[str]) -> int:
    if found[1]:
        return min("一二三四五六日天".index(found[1]), 6)
    for number, name in enumerate(_DAYS):
        if name.startswith(found[0].removesuffix("s")):
            return number
    raise ScheduleError


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    tens, ten, ones = written.replace("两", "二").rpartition("十")
    return (20 if tens else 10 if ten else 0) + _NUMERALS.index(ones or "零")


def _hour(found: re.Match[str]) -> int:
    part, hour = found[1] or found[3], _number(found[2])
    if hour > 24:
        raise ScheduleError
    if hour == 12 and part in ("am", "凌晨", "晚上", "晚"):
        return 0
    after_noon = part in ("pm", "下午", "傍晚", "晚上", "晚") or (part == "中午" and hour < 3)
    return hour + 12 if after_noon and hour < 12 else hour % 24
