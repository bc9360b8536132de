"""No update stops the bot, and none is blamed for another."""

import asyncio
import sys

import pytest
from sqlalchemy import select, update

from bot.telegram import culprits, dispatcher
from storage import Letter
from storage.schema import inbox
from tests.databases import both
from tests.processes import BotProcess
from tests.world import GROUP, free_port, until

# The real bot, but one word in a text ends the process on the spot.
POISONED = """
import os, runpy, sys
from bot.chat import asking
read = asking.read_messages
asking.read_messages = lambda requests: os._exit(9) if "毒" in str(requests) else read(requests)
sys.argv[1:] = ["run"]
runpy.run_module("bot", run_name="__main__")
"""


async def sizes(world):
    async with world.store.read() as tx:
        return await tx.inbox.sizes()


@pytest.mark.parametrize("by", ["polling", "webhook"])
async def test_an_update_that_cannot_be_parsed_stops_nothing(idle_world, by):
    port, telegram = free_port(), idle_world.telegram
    hook = {"webhook_url": "https://bot.example/", "webhook_port": port}
    await idle_world.start(**hook if by == "webhook" else {})
    delivering = asyncio.create_task(telegram.deliver([f"http://127.0.0.1:{port}/"]))
    user, member = idle_world.user(), idle_world.user(42, GROUP)
    dice = user.post(dice={"emoji": "🎲"})
    user.post("王芳", reply_to=dice)
    user.post(document={"file_name": "a.csv"})
    member.post(document={"file_name": "a.csv"})
    telegram.push(callback_query={"id": "1"})
    user.post("王芳", chat={"id": 1 << 70, "type": "private"})
    hint, answer, apology, last = await user.send("很好吃")
    delivering.cancel()
    assert "as text" in hint.text
    assert "female" in answer.headline
    assert "skipped" in apology.text
    assert "positive" in last.headline
    assert not member.seen


@both
async def test_a_row_that_cannot_be_read_is_set_aside_and_its_chat_is_told(idle_world):
    async with idle_world.store.write() as tx:
        await tx.inbox.add([Letter(n, 42, b"[]", 42) for n in range(3)])
        for number, damaged in enumerate([bytes(60), b""]):
            row = update(inbox).where(inbox.c.event_id == number)
            await tx.connection.execute(row.values(sealed_event=damaged))
    user = idle_world.user()
    user.post("王芳")
    await idle_world.start()
    await idle_world.settle()
    assert ["skipped" in message.text for message in user.seen] == [True, True, True, False]
    assert await sizes(idle_world) == (0, 3)


async def test_an_orderly_stop_counts_against_no_update(idle_world, monkeypatch):
    monkeypatch.setattr(dispatcher, "DRAIN_SECONDS", 0)
    idle_world.user().post("王芳")
    for _ in range(2):
        idle_world.telegram.faults["sendMessage"].append(30)
        await idle_world.start()
        await until(lambda: not idle_world.telegram.faults["sendMessage"])
        await idle_world.stop()
    async with idle_world.store.read() as tx:
        assert (await tx.connection.execute(select(inbox.c.crashes))).all() == [(0,)]


@both
async def test_suspects_run_together_then_singly_and_a_long_one_holds_no_short_one_up(store):
    suspects = culprits.Suspects()

    async def start_next():
        letters = await suspects.claim(tx, 3)
        for letter in letters:
            suspects.started(letter)
        return sorted(letter.event_id for letter in letters)

    async with store.write() as tx:
        await tx.inbox.add([Letter(number, number, b"") for number in range(1, 5)])
        for _ in range(2):
            assert len(await tx.inbox.claim(2, 9)) == 4
            await tx.inbox.detach([1])
            await tx.inbox.release(2, died=True)
        await tx.inbox.add([Letter(5, 2, b""), Letter(6, 6, b"")])
        assert [letter.event_id for letter in await tx.inbox.claim(3, 9)] == [6]
        assert [await start_next(), await start_next()] == [[2, 3, 4], []]
        await tx.inbox.release(3, died=True)
        suspects = culprits.Suspects()
        assert [await start_next(), await start_next()] == [[2], []]
        suspects.detached(2)
        for number in 3, 4:
            assert await start_next() == [number]
            suspects.ended(number)
        assert await start_next() == []


@pytest.mark.slow
@both
async def test_an_update_that_kills_the_process_is_set_aside_alone(idle_world, home):
    telegram, sender = idle_world.telegram, idle_world.user()
    innocents = [idle_world.user(user_id) for user_id in range(100, 120)]
    telegram.latency = 0.05
    for user in innocents[:10]:
        user.post("王芳")
    sender.post("毒药")
    sender.post("很好吃")
    for user in innocents[10:]:
        user.post("王芳")
    bot, deaths = BotProcess(telegram, home / "log"), -1
    try:
        while len(sender.seen) < 2:
            deaths += 1
            assert deaths <= culprits.MOST_CRASHES
            await bot.start([sys.executable, "-c", POISONED])
            await until(lambda: bot.process.returncode or len(sender.seen) == 2, 60)
        await idle_world.settle()
    finally:
        await bot.kill()
    assert "skipped" in sender.seen[0].text
    assert "positive" in sender.seen[1].headline
    assert all("female" in user.seen[-1].headline for user in innocents)
    assert await sizes(idle_world) == (0, 1)


@pytest.mark.slow
async def test_kills_under_load_set_nothing_aside(idle_world, home):
    telegram, users = idle_world.telegram, [idle_world.user(user_id) for user_id in range(100, 130)]
    for user in users:
        user.post("王芳")
    hanging = telegram.faults["sendMessage"]
    async with BotProcess(telegram, home / "log") as bot:
        for round_number in range(culprits.MOST_CRASHES + 1):
            # Whatever is in hand at each kill has been so at every one before.
            hanging.extend([60] * (100 - len(hanging)))
            await until(lambda n=round_number: len(hanging) <= (70 if n < 3 else 99), 60)
            await bot.kill()
            await bot.start()
        hanging.clear()
        await idle_world.settle()
    assert all("female" in user.seen[-1].headline for user in users)
    assert await sizes(idle_world) == (0, 0)
