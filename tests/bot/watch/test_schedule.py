from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.watch.schedule import Schedule, ScheduleError, local

NONE = Schedule("UTC")


@pytest.mark.parametrize(
    ("typed", "schedule"),
    [
        ("daily", ("UTC", 9)),
        ("daily 21", ("UTC", 21)),
        ("every day at 7pm", ("UTC", 19)),
        ("12am", ("UTC", 0)),
        ("weekly", ("UTC", 9, 0)),
        ("weekly Friday 18:00 europe/berlin", ("Europe/Berlin", 18, 4)),
        ("on tues at 8 GMT-5", ("UTC-5", 8, 1)),
        ("sundays 10 America/Argentina/Buenos_Aires", ("America/Argentina/Buenos_Aires", 10, 6)),
        ("utc+5:30", ("UTC+5:30",)),
        ("每天晚上九点", ("UTC", 21)),
        ("每天 ２１點 台北時間", ("UTC+8", 21)),
        ("每日二十二点", ("UTC", 22)),
        ("每週日 早上8點", ("UTC", 8, 6)),
        ("每周一 9点 Asia/Shanghai", ("Asia/Shanghai", 9, 0)),
        ("星期天中午十二点", ("UTC", 12, 6)),
        ("關閉", ("UTC",)),
    ],
)
def test_a_typed_schedule(typed, schedule):
    assert NONE.changed(typed) == Schedule(*schedule)


def test_what_is_not_said_stays():
    weekly = Schedule("UTC+8", 20, 3)
    assert weekly.changed("7") == Schedule("UTC+8", 7, 3)
    assert weekly.changed("daily") == Schedule("UTC+8", 20)
    assert weekly.changed("utc") == Schedule("UTC", 20, 3)


@pytest.mark.parametrize(
    "typed", ["soon", "daily 25", "9:30", "九点半", "monthly", "daily mon", "9 10", "UTC+15", "a/b"]
)
def test_what_is_no_schedule_is_refused(typed):
    with pytest.raises(ScheduleError):
        NONE.changed(typed)


@given(
    st.lists(
        st.sampled_from("daily 周 日 十 二 9 24 : 点 pm utc + - / sat a ٣".split()) | st.text()
    )
)
def test_any_words_give_a_schedule_that_works_or_a_refusal(words):
    with suppress(ScheduleError):
        schedule = NONE.changed("".join(words))
        assert schedule.hour is None or schedule.next_after(1e9) > 1e9


@given(
    st.sampled_from(["UTC", "UTC-9:30", "Europe/Berlin", "America/Santiago", "Asia/Kathmandu"]),
    st.integers(4, 22),
    st.none() | st.integers(0, 6),
    st.integers(1_700_000_000, 1_900_000_000),
)
def test_the_next_digest_is_at_the_admins_own_hour(zone, hour, weekday, at):
    due = Schedule(zone, hour, weekday).next_after(at)
    clock = local(due, zone)
    assert (clock.hour, clock.minute) == (hour, 0)
    assert weekday in (None, clock.weekday())
    assert 0 < due - at <= (24 if weekday is None else 168) * 3600 + 3600


@pytest.mark.parametrize("eve", ["2027-03-27", "2027-10-30"])
def test_an_hour_that_the_clocks_skip_or_repeat_brings_one_digest(eve):
    schedule, days = Schedule("Europe/Berlin", 2), []
    at = datetime.fromisoformat(f"{eve}T12:00Z").timestamp()
    for _ in range(3):
        at = schedule.next_after(at)
        days.append(local(at, schedule.zone).weekday())
    assert days == [6, 0, 1]
