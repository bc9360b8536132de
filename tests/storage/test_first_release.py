"""What release 0.1.0 stored opens whole. Add fixtures; never change these."""

import asyncio
import doctest
import json
import os
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, select

import classifier
from bot.learning import exchange
from bot.learning.opening import location
from bot.learning.restore import restore_backup
from bot.settings import Settings
from storage.engines import connect, parse_url
from storage.opening import MIGRATIONS
from tests.botapi.server import Sent
from tests.databases import both
from tests.samples import SIXTH, SLANG
from tests.sheets import as_xlsx
from tests.world import ADMIN, GROUP, World, open_default_store

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1.0"
WRITTEN = datetime(2027, 1, 4, 6, tzinfo=UTC).timestamp()
VOTES = 15


@pytest.fixture
def key(database, monkeypatch):
    """The fixture's key, and its day: its buttons last a week."""
    monkeypatch.setenv("CAICAI_SECRET_KEY", (RELEASE / "secret.key").read_text().strip())
    real, start = time.time, time.time()
    monkeypatch.setattr(time, "time", lambda: WRITTEN + real() - start)


def fill_with_revision_0001(connection, file):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(config, "0001")
    (schema := MetaData()).reflect(connection)
    source = create_engine(f"sqlite:///{file}")
    with source.connect() as old:
        for table in schema.sorted_tables:
            rows = old.execute(select(table)).mappings().all()
            if rows and table.name != "alembic_version":
                connection.execute(insert(table), rows)
    source.dispose()
    for table, column in ("corrections", "id"), ("versions", "id"), ("answers", "number"):
        connection.exec_driver_sql(
            f"SELECT setval(pg_get_serial_sequence('{table}', '{column}'), 999)"
        )
    for table in "inbox", "waiting":
        connection.exec_driver_sql(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 999)")


@pytest.fixture
async def old_store(key, home):
    """The release's data folder; on PostgreSQL, the same rows in the same schema."""
    shutil.copytree(RELEASE / "data", home / "data")
    if Settings().database_url:
        engine = connect(parse_url(Settings().database))
        async with engine.begin() as connection:
            await connection.run_sync(fill_with_revision_0001, home / "data" / "caicai.db")
        await engine.dispose()


async def check_corrections(world):
    user, member = world.user(42), world.user(43, GROUP)
    assert len(await world.corrections()) == VOTES
    assert "negative (corrected here)" in await user.verdict("这个杯子 真的非常好用")
    assert "mixed (corrected here)" in await user.verdict("还行吧")
    assert "This name" in (await user.ask("高兴")).headline
    for hashed in (
        "這家店的  Latte 很好喝！",
        "这家店的 latte 很好喝!",
        "Great Value",
        "great value!",
    ):
        assert "negative (corrected here)" in await member.verdict(hashed)
    assert "You have agreed" in (await user.ask("/privacy")).text


async def check_versions_and_settings(world):
    models = (await world.user(ADMIN).ask("/models")).text
    assert (models.count("in use · rows 3"), models.count("earlier")) == (1, 2)
    assert "female" in (await world.user(50).ask("周子墨")).headline
    assert "reads as positive" in await world.user(42).verdict(SIXTH)
    assert "這個名字" in (await world.user(45).ask("王芳")).headline
    assert "corrected" not in (await world.user(46).ask("李志强")).headline
    assert "confirmed 5, corrected 3" in (await world.user(42).ask("/stats")).text
    assert "You have agreed" in (await world.user(43, GROUP).ask("/privacy")).text
    async with world.store.read() as tx:
        group = (await tx.chats.get([GROUP]))[GROUP]
        assert (group.admins_only, group.auto_label) == (True, True)
        assert await tx.people.banned() == [46]
        assert list(await tx.ledger.requests()) == [tx.ledger.forgetting(47)]


@pytest.fixture
async def upgraded(old_store, telegram, quick_limits):
    async with open_default_store() as store:
        world = World(telegram, store)
        await world.start()
        yield world
        await world.stop()


@both
async def test_the_data_folder(upgraded):
    await check_corrections(upgraded)
    await check_versions_and_settings(upgraded)
    assert "female" in upgraded.user(51).seen[0].headline  # It was waiting in the inbox.
    await upgraded.user(48).agree()
    (waited,) = await upgraded.corrections(user_id=48)
    assert (waited.text, waited.shown, waited.verdict) == ("张丽娟", "female", "male")


@both
async def test_the_buttons_of_messages_sent_before_the_upgrade(upgraded, quick_files):
    user, messages = await upgraded.user(49).agree(), {}
    stored = json.loads((RELEASE / "messages.json").read_text(encoding="utf-8"))
    for kind, message in stored.items():
        buttons = [list(message["buttons"].items())]
        user.seen.append(sent := Sent(49, message["message_id"], kind, buttons, {}))
        messages[kind] = sent
    await user.press(messages["card"], "male")
    assert "male (corrected here)" in messages["card"].headline
    await user.press(messages["list"], "李志强")
    assert "reads as male" in user.seen[-1].headline
    workbook = as_xlsx([["name"], ["王芳"]], 三月=[["评论"], ["很好吃"]])
    upgraded.telegram.files[stored["question"]["file_id"]] = workbook
    await user.press(messages["question"], "三月")
    assert "Reviews: 1" in messages["question"].text


async def test_a_new_vote_replaces_one_that_was_kept_only_as_a_hash(upgraded):
    upgraded.telegram.admins[GROUP] = {43}
    admin, text = upgraded.user(43, GROUP), "這家店的  Latte 很好喝！"
    await admin.teach(text, "neutral")
    assert "Corrections: 2" in (await admin.ask("/corrections")).text
    await admin.ask("/undo")
    assert "negative (corrected here)" in await admin.verdict(text)


@both
async def test_the_backup(key, world):
    await restore_backup(RELEASE / "backup.db", location(Settings()), overwrite=False)
    await check_corrections(world)
    await check_versions_and_settings(world)


async def test_the_export(key, world, home):
    assert (await exchange.load(world.store, RELEASE / "corrections.csv"))["added"] == VOTES
    await check_corrections(world)
    with (home / "again.csv").open("w", encoding="utf-8", newline="") as out:
        await exchange.export(world.store, out)
    assert (await exchange.load(world.store, home / "again.csv"))["present"] == VOTES


async def test_what_is_undone_after_the_upgrade_returns_from_no_older_copy(upgraded):
    await upgraded.user(42).press(await upgraded.user(42).ask("/corrections"), "🗑 5")
    await upgraded.user(42).ask("/undo")
    counts = await exchange.load(upgraded.store, RELEASE / "corrections.csv")
    assert (counts["present"], counts["withdrawn"]) == (VOTES - 2, 2)
    await restore_backup(RELEASE / "backup.db", location(Settings()), overwrite=False)
    assert len(await upgraded.corrections()) == VOTES - 2
    left = [vote.text for vote in await upgraded.corrections(user_id=42)]
    assert not {None, SLANG[-1]} & set(left)


KILLED_WHILE_MIGRATING = """
import os, signal, sys
from sqlalchemy import Engine, event
from bot.cli.app import main

@event.listens_for(Engine, "after_cursor_execute")
def kill(_connection, _cursor, statement, *_):
    if os.environ["AFTER"] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

sys.argv = ["caicai", "corrections", "export"]
main()
"""


@pytest.mark.slow
@both
async def test_a_kill_during_the_migration_loses_nothing(old_store, telegram, quick_limits, home):
    for after in "DELETE FROM answers", "RENAME COLUMN predicted", "SET uid", "SET digest":
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", KILLED_WHILE_MIGRATING, env=os.environ | {"AFTER": after}
        )
        assert await process.wait() == -signal.SIGKILL
    for backup in (home / "data").glob("*.backup"):
        with closing(sqlite3.connect(backup)) as old:
            assert old.execute("SELECT count(label) FROM corrections").fetchone() == (VOTES,)
    async with open_default_store() as store:
        await (world := World(telegram, store)).start()
        await check_corrections(world)
        await check_versions_and_settings(world)
        await world.stop()


def test_the_model_file():
    found = classifier.load(RELEASE / "layered.model").guess(SIXTH)
    assert (found.verdict, found.probability) == ("positive", pytest.approx(0.88045, abs=1e-5))


def test_the_python_examples_of_its_manual():
    result = doctest.testfile(str(RELEASE / "python-api.md"), False, encoding="utf-8")
    assert result.attempted > 10
    assert not result.failed
