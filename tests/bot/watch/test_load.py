"""Watching under floods, replicas and kills."""

import asyncio
import re
import threading

import pytest

from bot.telegram import pacing
from bot.watch import listener
from tests.bot.telegram.test_web import replicas
from tests.databases import both, postgresql
from tests.processes import BotProcess
from tests.watching import COLD, HOURS, Shop, quiet
from tests.world import GROUP, until


def complaints_told(shop, admin):
    """The sum of the counts in an admin's alerts."""
    found = (re.match(r"🔔 (A|\d+) complaint", m.text) for m in shop.private(admin).seen)
    return sum(1 if count[1] == "A" else int(count[1]) for count in found if count)


async def test_a_request_goes_ahead_of_talk_that_is_unread_and_unconfirmed(shop, monkeypatch):
    world, turns, read = shop.world, threading.Semaphore(0), listener.read
    monkeypatch.setattr(listener, "STINT", 0)
    monkeypatch.setattr(listener, "read", lambda *own: turns.acquire(timeout=20) and read(*own))
    early, late = world.user(1), world.user(2)
    for _ in range(10):
        shop.member().post(COLD)
    early.post("王芳")
    await until(lambda: early.seen)
    late.post("王芳")
    turns.release()
    await until(lambda: late.seen)
    assert len(world.telegram.pending) == 9 + 2
    turns.release(9)
    await quiet(world)
    assert (len(early.seen), len(late.seen), complaints_told(shop, 61)) == (1, 1, 10)


async def test_a_message_that_cannot_be_read_holds_up_no_other(shop, monkeypatch, caplog):
    read = listener.read
    monkeypatch.setattr(
        listener, "read", lambda *own: {}[own[2]] if own[2] == HOURS else read(*own)
    )
    assert (await shop.hear(HOURS, COLD))[1].text == COLD
    assert "Skipped a watched message" in caplog.text


async def test_alerts_leave_room_in_each_flood_limit():
    async def let_through(pacer, chats):
        waits = [asyncio.create_task(pacer.wait(chat)) for chat in chats]
        await asyncio.sleep(0)
        return sum(not wait.cancel() for wait in waits)

    for chats, shares in ([1] * 9, (4, 1)), (range(1, 99), (20, 10)):
        answers = pacing.Pacer(30)
        alerts = pacing.Pacer(30, within=answers)
        assert (await let_through(alerts, chats), await let_through(answers, chats)) == shares


async def busy_shops(world, count):
    return [await Shop(world, GROUP - number).watch(100 + number) for number in range(count)]


@postgresql
async def test_two_webhook_replicas_alert_once_and_one_takes_over(idle_world):
    async with replicas(idle_world, 2):
        shops = await busy_shops(idle_world, 4)
        for rounds in 1, 2:
            for shop in shops * 3:
                shop.member().post(COLD)
            await quiet(idle_world)
            assert [complaints_told(s, 100 + n) for n, s in enumerate(shops)] == [3 * rounds] * 4
            task, stop = idle_world.running[0]
            stop.set()
            await task


async def test_alerts_come_by_webhook(idle_world):
    async with replicas(idle_world):
        assert (await (await Shop(idle_world).watch()).hear(COLD))[1].text == COLD


@pytest.mark.slow
@both
async def test_a_kill_loses_no_alert(idle_world, home):
    telegram = idle_world.telegram
    async with BotProcess(telegram, home / "log") as bot:
        shops = await busy_shops(idle_world, 10)
        telegram.latency = 0.02
        moments = (
            lambda: len(telegram.pending) < 200,
            lambda: not telegram.pending,
            lambda: not telegram.pending and len(shops[0].private(100).seen) > 2,
        )
        for moment in moments:
            for shop in shops * 15:
                shop.member().post(COLD)
                shop.member().post(HOURS)
            await until(moment, 60)
            await bot.kill()
            await bot.start()
        await quiet(idle_world)
    assert all(complaints_told(shop, 100 + n) >= 45 for n, shop in enumerate(shops))
    async with idle_world.store.read() as tx:
        assert {await tx.remarks.count_unhandled(shop.chat_id) for shop in shops} == {45}
        assert {(await tx.watches.group(shop.chat_id)).messages for shop in shops} == {90}
