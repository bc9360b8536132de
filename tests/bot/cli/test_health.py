"""`/healthz`, `caicai health` and `caicai doctor` say what is true."""

import asyncio
import json
import os
import re
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from aiohttp.web import json_response
from sqlalchemy import Engine, event, text

from bot.cli import doctor
from bot.cli.health import ask_bot
from bot.settings import Settings
from bot.telegram import web
from tests.databases import both, postgresql
from tests.teaching import plant
from tests.world import free_port, open_default_store, until

DOCKERFILE = Path(__file__).parents[3] / "Dockerfile"


@contextmanager
def failing(statements):
    """As on a full disk, where an update or a delete that finds no row still succeeds."""

    def full(_cursor, statement, *_):
        if statement.startswith(statements):
            raise sqlite3.OperationalError("database or disk is full")

    event.listen(Engine, "do_execute", full)
    try:
        yield
    finally:
        event.remove(Engine, "do_execute", full)


@pytest.fixture
def health_port(monkeypatch):
    monkeypatch.setenv("CAICAI_HEALTH_PORT", str(free_port()))


async def database_is(state):
    return (await asyncio.to_thread(ask_bot, Settings()))["database"] == state


@pytest.fixture
def diagnose(monkeypatch, capsys):
    """Runs one of the doctor's checks, and returns its line."""
    checks = doctor._CHECKS

    async def run(name="database and key", settings=None):
        monkeypatch.setattr(doctor, "_CHECKS", {name: checks[name]})
        healthy = await doctor.examine(settings or Settings())
        line = capsys.readouterr().out
        assert healthy == line.startswith("ok")
        return line

    return run


@pytest.mark.parametrize("idle", [False, True])
async def test_health_fails_for_as_long_as_writes_do(
    health_port, idle_world, monkeypatch, diagnose, idle
):
    if idle:
        monkeypatch.setattr(web, "HEARTBEAT", 0.05)
    await idle_world.start()
    await until(lambda: database_is("ok"))
    with failing("INSERT INTO facts" if idle else "INSERT INTO receipts"):
        if not idle:
            idle_world.user().post("王芳")
        await until(lambda: database_is("failing"))
    assert "writes are failing" in await diagnose()
    monkeypatch.setattr(web, "FAILING_FOR", 0.1)
    await until(lambda: database_is("ok"))


@pytest.mark.slow
async def test_the_images_health_check_follows_the_settings(health_port, idle_world, caicai):
    command = json.loads(re.search(r"HEALTHCHECK [^\[]*(\[.*\])", DOCKERFILE.read_text())[1])
    assert command[0] == "caicai"

    async def check(status, **environment):
        done = await asyncio.to_thread(caicai, *command[1:], status=status, **environment)
        return done.stdout + done.stderr

    assert "no bot answers" in await check(1)
    assert "not checked" in await check(0, CAICAI_HEALTH_PORT="0")
    await idle_world.start()
    dead_proxy = f"http://127.0.0.1:{free_port()}"
    assert "database: ok" in await check(0, http_proxy=dead_proxy, no_proxy="")
    with failing("INSERT INTO receipts"):
        idle_world.user().post("王芳")
        await until(lambda: database_is("failing"))
        assert "database: failing" in await check(1)


async def test_doctor_changes_nothing_in_a_sound_store(home, diagnose):
    assert "the first start sets it up" in await diagnose()
    assert not list(home.iterdir())
    async with open_default_store() as store:
        await plant(store, 42, [("好", "positive")])
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert (await diagnose()).startswith("ok")
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


async def test_doctor_reports_a_lost_database(home, diagnose):
    async with open_default_store():
        pass
    shutil.rmtree(home / "data")
    assert re.match("FIX .* is gone or empty", await diagnose())


async def test_doctor_reports_folders_that_cannot_be_made(home, diagnose):
    (home / "data").touch()
    assert re.match("FIX .*CAICAI_DATA_DIR", await diagnose("disk"))
    (home / "config").touch()
    assert re.match("FIX .*config", await diagnose())


@both
@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("DROP TABLE tallies", "FIX .*tallies"),
        ("UPDATE corrections SET sealed_text = digest", r"FIX .*decrypted \(1 in corrections\)"),
        ("SELECT 1", "ok .*the key fits"),
    ],
)
async def test_doctor_finds_what_would_fail_later(store, diagnose, damage, finding):
    await plant(store, 42, [("好", "positive")])
    async with store.write() as tx:
        await tx.connection.execute(text(damage))
    assert re.match(finding, await diagnose())


async def test_doctor_finds_a_damaged_page(diagnose):
    async with open_default_store() as store:
        pass
    with closing(sqlite3.connect(store.file)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'tallies'"
        (page,), (size,) = (database.execute(q).fetchone() for q in (query, "PRAGMA page_size"))
    with store.file.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert re.match("FIX .*damaged.*restore a backup", await diagnose())


@postgresql
@pytest.mark.parametrize("set_up", [False, True])
async def test_doctor_finds_a_database_that_takes_no_writes(
    database, monkeypatch, diagnose, set_up
):
    if set_up:
        async with open_default_store():
            pass
    assert (await diagnose()).startswith("ok")
    read_only = "?options=-c%20default_transaction_read_only%3Don"
    monkeypatch.setenv("CAICAI_DATABASE_URL", os.environ["CAICAI_DATABASE_URL"] + read_only)
    assert re.match("FIX .*read-only", await diagnose())


async def test_doctor_reports_a_webhook_that_telegram_cannot_reach(idle_world, diagnose):
    hook = "https://bot.example/hook"
    info = {"url": hook, "has_custom_certificate": False, "pending_update_count": 3}
    info |= {"last_error_date": int(time.time()) - 5, "last_error_message": "Connection refused"}
    idle_world.telegram.faults["getWebhookInfo"].append(json_response({"ok": True, "result": info}))
    settings = idle_world.settings(webhook_url=hook)
    assert re.match("FIX .*Connection refused", await diagnose("token", settings))
    assert (await diagnose("token", settings)).startswith("ok")
