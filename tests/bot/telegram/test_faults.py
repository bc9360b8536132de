import asyncio
import sqlite3
import time
from collections import deque
from contextlib import closing

import pytest
from aiohttp import web
from sqlalchemy import Engine, event

from bot.chat import asking
from bot.errors import FatalError
from bot.telegram import intake, pacing, polling, retry, transport
from tests.botapi.rules import ApiError
from tests.botapi.server import Telegram
from tests.databases import both
from tests.world import GROUP, free_port, until


async def test_a_429_is_waited_out_by_that_chat_alone(world):
    world.telegram.faults["sendMessage"].append(ApiError("Too Many Requests", 429, retry_after=1))
    slowed, other, start = world.user(42), world.user(43), time.perf_counter()
    slowed.post("王芳")
    await until(lambda: not world.telegram.faults["sendMessage"])
    await other.send("王芳")
    assert other.seen[0].at < slowed.seen[0].at
    assert slowed.seen[0].at - start >= 1


@pytest.mark.parametrize("method", ["sendMessage", "getUpdates"])
async def test_server_errors_are_retried(world, method):
    faults = [
        ApiError("Internal", 500),
        web.Response(status=502, text="<html>"),
        web.Response(text="<html>"),
    ]
    world.telegram.faults[method].extend(faults)
    assert "female" in (await world.user().ask("王芳")).headline
    assert not world.telegram.faults[method]


async def test_a_long_outage_sets_nothing_aside(world, monkeypatch):
    monkeypatch.setattr("bot.telegram.outlet.USUAL_TRIES", 1)
    monkeypatch.setattr("bot.telegram.retry.LONGEST_PAUSE", 0.05)
    outage = deque([ApiError("Bad Gateway", 502)] * 20)
    world.telegram.faults |= {"sendMessage": outage, "getMe": outage}
    assert "female" in (await world.user().ask("王芳")).headline


async def test_a_time_out_is_retried(world, monkeypatch):
    monkeypatch.setattr(transport, "_READ_TIMEOUT", 0.3)
    world.telegram.faults["sendMessage"].append(30)
    assert "female" in (await world.user().ask("王芳")).headline


async def test_it_waits_for_the_network_at_start(idle_world, caplog):
    port = free_port()
    idle_world.telegram = telegram = Telegram()
    telegram.url = f"http://127.0.0.1:{port}"
    starting = asyncio.create_task(idle_world.start())
    await until(lambda: "trying again" in caplog.text)
    async with telegram.running(port):
        await starting
        assert "female" in (await idle_world.user().ask("王芳")).headline
        await idle_world.stop()


async def test_a_blocked_bot_and_a_deleted_message_cost_nothing_else(world):
    world.telegram.blocked.add(43)
    assert not await world.user(43).send("王芳")
    user = await world.user().agree()
    answer = await user.ask("王芳")
    user.seen.remove(answer)
    await user.press(answer, "male")
    assert len(await world.corrections()) == 1
    async with world.store.read() as tx:
        assert await tx.inbox.sizes() == (0, 0)


async def test_a_late_answer_to_a_button_does_not_undo_the_correction(world):
    user = await world.user().agree()
    answer = await user.ask("王芳")
    world.telegram.faults["answerCallbackQuery"].append(ApiError("query is too old"))
    with pytest.raises(KeyError):
        await user.press(answer, "male")
    assert "corrected here" in answer.headline


async def test_a_revoked_token_stops_the_bot_and_loses_nothing(idle_world):
    running, telegram = await idle_world.start(), idle_world.telegram
    token, telegram.token = telegram.token, "another"
    user = idle_world.user()
    user.post("王芳")
    with pytest.raises(FatalError, match="does not accept TELEGRAM_BOT_TOKEN"):
        await running
    telegram.token = token
    await idle_world.restart()
    await idle_world.settle()
    assert len(user.seen) == 1


async def test_a_second_poller_stops_the_bot_but_a_passing_one_does_not(idle_world, monkeypatch):
    monkeypatch.setattr(polling, "CONFLICT_PAUSE", 0.01)
    conflict, faults = (
        ApiError("terminated by other getUpdates request", 409),
        idle_world.telegram.faults,
    )
    faults["getUpdates"].append(conflict)
    running = await idle_world.start()
    assert await idle_world.user().send("王芳")
    faults["getUpdates"].extend([conflict] * 9)
    idle_world.user().post("王芳")
    with pytest.raises(FatalError, match="another program is polling"):
        await running


async def test_a_second_bot_on_one_sqlite_store_is_refused(world):
    with pytest.raises(FatalError, match="another caicai bot"):
        await world.start()


async def test_a_locked_database_confirms_nothing_and_recovers(world):
    user = world.user()
    with closing(sqlite3.connect(world.store.file, isolation_level=None)) as other:
        await asyncio.sleep(0.1)
        other.execute("BEGIN IMMEDIATE")
        user.post("王芳")
        await asyncio.sleep(0.5)
        assert world.telegram.pending
    await world.settle()
    assert len(user.seen) == 1


async def test_on_a_full_disk_no_correction_is_acknowledged_and_none_is_lost(
    idle_world, monkeypatch
):
    monkeypatch.setattr(retry, "PATIENCE", 0.3)
    running, user = await idle_world.start(), await idle_world.user().agree()
    answer = await user.ask("王芳")

    def full(_cursor, statement, *_):
        if statement.startswith("INSERT INTO corrections"):
            raise sqlite3.OperationalError("database or disk is full")

    event.listen(Engine, "do_execute", full)
    try:
        user.post("/correct male", reply_to=answer)
        with pytest.raises(FatalError, match="disk is full; nothing is lost"):
            await running
    finally:
        event.remove(Engine, "do_execute", full)
    assert user.seen[-1] is answer
    await idle_world.restart()
    await idle_world.settle()
    assert "Saved" in user.seen[-1].text
    assert len(await idle_world.corrections()) == 1


@both
async def test_an_update_that_keeps_failing_is_set_aside_and_blocks_nobody(
    world, monkeypatch, caplog
):
    read = asking.read_messages

    def fail(requests):
        if poisoned := [request.text for request, _taught in requests if "毒" in request.text]:
            raise ValueError(poisoned)
        return read(requests)

    monkeypatch.setattr(asking, "read_messages", fail)
    user = world.user()
    user.post("毒药")
    apology, answer = await user.send("王芳")
    assert "skipped" in apology.text
    assert "female" in answer.headline
    assert caplog.text.count("Handling an update failed") == 3
    async with world.store.read() as tx:
        assert await tx.inbox.sizes() == (0, 1)


@both
async def test_a_chat_is_answered_in_order_and_a_repeated_update_once(world):
    world.telegram.latency = 0.003
    users = [world.user(user_id) for user_id in range(100, 110)]
    for number in range(8):
        for user in users:
            user.post(f"/name #{number}")
    repeats = list(world.telegram.pending)
    await world.settle()
    await world.stop()
    world.telegram.pending.extend(repeats)
    await world.start()
    await world.settle()
    for user in users:
        assert [f"#{n}" in message.text for n, message in enumerate(user.seen)] == [True] * 8


async def test_an_interrupted_undo_does_not_undo_twice(world):
    user = await world.user().agree()
    await user.teach("王芳", "male")
    await user.teach("李丽", "male")
    world.telegram.faults["sendMessage"].append(ApiError("something new"))
    await user.ask("/undo")
    assert [row.text for row in await world.corrections()] == ["王芳"]


async def test_a_flooding_group_is_slowed_alone_and_told_of_what_was_skipped(
    idle_world, monkeypatch
):
    monkeypatch.setattr(pacing, "GROUP", pacing.Limit(2, 0.3))
    monkeypatch.setattr(intake, "MAX_BACKLOG", 5)
    flooder, other = idle_world.user(42, GROUP), idle_world.user(43)
    for _ in range(9):
        flooder.post("/name 王芳")
    other.post("王芳")
    await idle_world.start()
    await idle_world.settle()
    times = [message.at for message in flooder.seen]
    assert other.seen[0].at < times[2]
    assert times[5] - times[0] > 0.5
    assert ["skipped" in message.text for message in flooder.seen] == [False] * 5 + [True]


async def test_the_overall_rate_is_kept(idle_world):
    users = [idle_world.user(user_id) for user_id in range(100, 112)]
    for user in users:
        user.post("王芳")
    await idle_world.start(rate_limit=10)
    await idle_world.settle()
    times = sorted(user.seen[0].at for user in users)
    assert times[10] - times[0] > 0.9
