import time
from datetime import UTC, datetime

import pytest

from bot.watch.summary import REWORDED
from storage import DAY
from tests.bot.test_locales import messages
from tests.databases import both
from tests.watching import COLD, GOOD, HOURS, OWNER, PARTNER, RUDE, Shop, plant, press
from tests.world import GROUP, until

LATE, TASTY = ("complaint", "delivery"), ("praise", "taste")


async def watcher_of(shop):
    async with shop.world.store.read() as tx:
        return (await tx.watches.watchers(chat_id=shop.chat_id, user_id=OWNER))[0]


async def set_watcher(shop, **fields):
    async with shop.world.store.write() as tx:
        await tx.watches.set(shop.chat_id, OWNER, **fields)


@both
async def test_a_digest_says_what_changed_since_the_last_one(shop, quick_digests):
    owner = shop.private()
    await plant(shop.world.store, [LATE] * 2 + [TASTY] * 20, 100)
    first = await owner.ask("/digest")
    assert "Complaints: 2 · 👍 Praise: 20 · 💬 Messages: 100" in first.text
    assert "Last time" not in first.text
    assert await press(owner, first, "All handled") == "Marked as handled: 2"

    await plant(shop.world.store, [LATE] * 25 + [TASTY] * 5, 100)
    second = await owner.ask("/digest")
    assert "complaints 2, praise 20, messages 100" in second.text
    assert "Complaints about delivery rose from 2% to 25% since" in second.text
    assert "Not yet handled: 25" in second.text
    assert "review" not in second.text.lower()
    assert await press(owner, first, "All handled") == "Marked as handled: 0"

    again = await owner.ask("/digest")
    assert "Nothing new" in again.text
    assert "Complaints: 25" in again.text


def test_what_a_digest_rewords_is_still_what_the_report_says():
    assert {*REWORDED, *REWORDED.values()} <= messages()


async def test_a_false_alert_does_not_count_and_an_open_one_can_be_seen_again(shop, quick_digests):
    owner = shop.private()
    false, _forwarded = await shop.hear(RUDE)
    await press(owner, false, "Not a complaint")
    await shop.hear(COLD, GOOD, HOURS)
    digest = await owner.ask("/digest")
    assert "Complaints: 1 · 👍 Praise: 1 · 💬 Messages: 4" in digest.text
    assert "service" not in digest.text
    await press(owner, digest, "one by one")
    assert owner.seen[-1].text == COLD


async def test_each_group_has_its_digest_and_any_admin_may_ask_for_one(shop, quick_digests):
    await Shop(shop.world, -55).watch()
    await plant(shop.world.store, [LATE], 5, at=time.time() - 8 * DAY)
    await plant(shop.world.store, [TASTY, LATE], 7)
    assert [m.headline[-2:] for m in await shop.private().send("/digest")] == ["55", "90"]
    shop.world.telegram.admins[GROUP].add(PARTNER)
    assert await shop.member(PARTNER).send("/digest") == []
    assert "Complaints: 1 · 👍 Praise: 1 · 💬 Messages: 7" in shop.private(PARTNER).seen[0].text
    assert "Send /watch" in (await shop.member(PARTNER).ask("/digest daily")).text
    shop.world.telegram.blocked.add(PARTNER)
    assert "press Start" in (await shop.member(PARTNER).ask("/digest")).text


async def test_a_period_longer_than_what_is_kept_counts_only_what_is_kept(shop, quick_digests):
    await set_watcher(shop, since=time.time() - 90 * DAY)
    await plant(shop.world.store, [], 1_000)
    await plant(shop.world.store, [LATE], 10)
    assert (
        "Complaints: 1 · 👍 Praise: 0 · 💬 Messages: 10"
        in (await shop.private().ask("/digest")).text
    )


@both
async def test_a_regular_digest_comes_once_even_after_days_down(shop):
    owner = shop.private()
    assert await shop.member(OWNER).send("/digest daily 21 Asia/Shanghai") == []
    assert "every day at 21:00" in owner.seen[-1].text
    due = (await watcher_of(shop)).next_digest
    assert datetime.fromtimestamp(due, UTC).hour == 13
    await shop.world.stop()
    await set_watcher(shop, next_digest=due - 3 * DAY)
    before = len(owner.seen)
    await shop.world.start()

    async def rescheduled():
        return (await watcher_of(shop)).next_digest >= due

    await until(rescheduled)
    (digest,) = owner.seen[before:]
    assert "(Asia/Shanghai)" in digest.text
    shop.world.telegram.admins[GROUP].clear()
    await set_watcher(shop, next_digest=1)
    await until(lambda: "no longer an admin" in owner.seen[-1].text)
    assert len(owner.seen) == before + 2


async def test_a_schedule_by_buttons(shop):
    owner = shop.private()
    await owner.press(owner.seen[0], "Daily or weekly")
    panel = owner.seen[-1]
    assert "only when you send /digest" in panel.text
    for label in "Weekly", "Friday", "18:00", "time zone":
        await owner.press(panel, label)
    await owner.press(panel, data="schedule:zone:14")
    assert all(words in panel.text for words in ("every Friday at 18:00", "UTC+3"))
    due = datetime.fromtimestamp((await watcher_of(shop)).next_digest, UTC)
    assert (due.weekday(), due.hour) == (4, 15)
    for data in "schedule:zone:24", "schedule:hour:192", "schedule:weekly:7", "schedule:x:0":
        assert await owner.press(panel, data=data) == "That button has expired."
    await owner.press(panel, "Off")
    assert (await watcher_of(shop)).next_digest is None
    assert "whole hour" in (await owner.ask("/digest daily 21:30")).text
    assert "that time zone" in (await owner.ask("/digest Mars/Base")).text


@pytest.mark.slow
async def test_the_chart_comes_from_a_worker(shop):
    await plant(shop.world.store, [LATE, TASTY], 10)
    digest, chart = await shop.private().send("/digest")
    assert "delivery: 1" in digest.text
    assert chart.file[1].startswith(b"\x89PNG")
