import asyncio
import logging
import sys

import pytest

from bot.logs import SafeFormatter
from tests.botapi.server import TOKEN
from tests.databases import both
from tests.processes import BotProcess
from tests.world import until

pytestmark = pytest.mark.slow


@both
async def test_after_a_kill_every_update_is_answered_and_every_correction_counts_once(
    idle_world, home
):
    telegram, users = idle_world.telegram, [idle_world.user(user_id) for user_id in range(100, 160)]
    telegram.latency = 0.02
    for text in "/privacy agree", "王芳", "/correct male", "很好吃":
        for user in users:
            user.post(text)
    async with BotProcess(telegram, home / "log") as bot:
        for replies in 70, 150:
            await until(lambda replies=replies: sum(len(user.seen) for user in users) > replies)
            await bot.kill()
            await bot.start()
        await idle_world.settle()
    assert all("positive" in user.seen[-1].headline for user in users)
    assert sorted(row.user_id for row in await idle_world.corrections()) == [
        user.id for user in users
    ]


async def test_sigterm_finishes_what_is_in_hand_and_exits_cleanly(idle_world, home):
    telegram, user = idle_world.telegram, idle_world.user()
    telegram.faults["sendMessage"].append(0.7)
    user.post("王芳")
    async with BotProcess(telegram, home / "log") as bot:
        await until(lambda: not telegram.faults["sendMessage"])
        bot.process.terminate()
        assert await asyncio.wait_for(bot.process.wait(), 10) == 0
    assert len(user.seen) == 1
    async with idle_world.store.read() as tx:
        assert await tx.inbox.sizes() == (0, 0)
    assert [line.split()[2] for line in (home / "log").read_text().splitlines()] == ["INFO", "INFO"]


async def test_sigterm_does_not_wait_for_a_reply_that_hangs(idle_world, home):
    idle_world.telegram.faults["sendMessage"].append(60)
    idle_world.user().post("王芳")
    async with BotProcess(idle_world.telegram, home / "log") as bot:
        await until(lambda: not idle_world.telegram.faults["sendMessage"])
        bot.process.terminate()
        assert await asyncio.wait_for(bot.process.wait(), 10) == 0
    async with idle_world.store.read() as tx:
        assert await tx.inbox.sizes() == (1, 0)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("TELEGRAM_BOT_TOKEN", "", "TELEGRAM_BOT_TOKEN is not set"),
        ("TELEGRAM_BOT_TOKEN", "my secret", "TELEGRAM_BOT_TOKEN is not valid"),
        ("TELEGRAM_BOT_TOKEN", "1:secret", "does not accept TELEGRAM_BOT_TOKEN"),
        ("CAICAI_ADMIN_IDS", "@someone", "CAICAI_ADMIN_IDS is not valid"),
        ("CAICAI_RETRAIN_INTERVAL", "-5", "CAICAI_RETRAIN_INTERVAL is not valid"),
        ("CAICAI_DATABASE_URL", "mysql://u:secret@h/db", "must start with sqlite"),
        ("CAICAI_GENDER_MODEL", "nowhere", "cannot read the model"),
    ],
)
async def test_a_bad_setting_gives_one_line_and_a_failure(telegram, home, name, value, cause):
    async with BotProcess(telegram, home / "log", **{name: value}) as bot:
        assert await asyncio.wait_for(bot.process.wait(), 30) == 1
    (line,) = (home / "log").read_text().splitlines()
    assert cause in line
    assert "secret" not in line
    assert TOKEN not in line


def test_a_log_line_shows_neither_secrets_nor_what_an_exception_quotes():
    text = "王" + "芳"
    try:
        try:
            raise KeyError(text)
        except KeyError as error:
            raise ValueError(f"{text} {TOKEN}") from error
    except ValueError:
        message = f"GET /bot{TOKEN}/x {TOKEN.replace(':', '%3A')} postgresql://u:pw1@h k3y"
        record = logging.LogRecord("x", logging.ERROR, "", 0, message, (), sys.exc_info())
    shown = SafeFormatter(["k3y"]).format(record)
    assert "ValueError" in shown
    assert "KeyError" in shown
    assert not any(secret in shown for secret in (text, TOKEN[12:], "pw1", "k3y"))
