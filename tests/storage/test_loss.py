"""A database or a key that is lost, and one that was never whole."""

import errno
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.learning.opening import location
from bot.learning.restore import restore_backup
from bot.settings import Settings
from storage import StorageError, open_store, snapshots
from storage.keys import make_key
from tests.databases import postgresql
from tests.teaching import plant
from tests.world import open_default_store


async def start(where=None):
    """Open the store, and count its corrections."""
    async with open_store(where or location(Settings())) as store, store.read() as tx:
        return await tx.corrections.count()


async def test_an_empty_key_file_is_made_again_for_a_new_store_only():
    key = Settings().key_file
    key.parent.mkdir(parents=True)
    key.touch(0o644)
    await start()
    assert len(key.read_text()) > 40
    assert key.stat().st_mode & 0o777 == 0o600
    key.write_text("")
    with pytest.raises(StorageError, match="key is missing"):
        await start()
    assert not key.read_text()


async def test_a_failed_first_write_leaves_no_key_behind(home, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(StorageError, match=r"secret\.key: No space"):
            await start()
    assert not Settings().key_file.exists()
    assert not [path for path in home.rglob("*") if path.is_file() and path.stat().st_size]
    assert await start() == 0


def test_first_starts_at_once_agree_on_one_key(home):
    with ThreadPoolExecutor(4) as threads:
        (secret,) = set(threads.map(make_key, [home / "config" / "secret.key"] * 4))
    assert (home / "config" / "secret.key").read_text().strip() == secret


async def test_a_key_file_that_is_not_text_is_named():
    await start()
    key = Settings().key_file
    key.write_text(key.read_text(), encoding="utf-16")
    with pytest.raises(StorageError, match=r"secret\.key is not UTF-8"):
        await start()


async def test_a_running_bot_whose_folder_is_deleted_says_nothing_is_saved(idle_world, home):
    running, user = await idle_world.start(), await idle_world.user().agree()
    answer = await user.ask("王芳")
    shutil.rmtree(home / "data")
    user.post("/correct male", reply_to=answer)
    with pytest.raises(StorageError, match=r"caicai\.db was deleted"):
        await running
    assert user.seen[-1] is answer
    assert idle_world.telegram.pending
    with pytest.raises(StorageError, match="is gone"):
        await idle_world.restart()
    assert not (home / "data").exists()


@pytest.mark.parametrize("mishap", ["log deleted", "replaced", "folder moved"])
async def test_no_write_is_acknowledged_that_the_next_start_would_miss(home, mishap):
    async with open_default_store() as store:
        await plant(store, 42, [("好", "positive")])
        if mishap == "log deleted":
            Path(f"{store.file}-wal").unlink()
        elif mishap == "replaced":
            snapshots.copy(store.file, home / "copy.db")
            (home / "copy.db").replace(store.file)
        else:
            (home / "data").rename(home / "moved")
        with pytest.raises(StorageError, match="while in use"):
            await plant(store, 42, [("差", "negative")])
    if mishap == "folder moved":
        (home / "moved").rename(home / "data")
    assert await start() == 1


async def test_a_new_connection_does_not_make_an_empty_file(store):
    await store.engine.dispose()
    store.file.unlink()
    with pytest.raises(StorageError, match="while in use"):
        async with store.read():
            pass
    assert not store.file.exists()


@pytest.mark.parametrize("secret", ["", "a key for the tests only"])
@pytest.mark.parametrize("emptied", [False, True])
async def test_a_lost_store_is_refused_until_the_operator_does_as_told(
    home, monkeypatch, secret, emptied
):
    monkeypatch.setenv("CAICAI_SECRET_KEY", secret)
    await start()
    if emptied:
        (home / "data" / "caicai.db").write_bytes(b"")
    else:
        shutil.rmtree(home / "data")
    for _ in range(2):
        with pytest.raises(StorageError, match="is gone or empty.*caicai restore") as raised:
            await start()
    Path(re.search("afresh instead, delete (.*)", str(raised.value))[1]).unlink()
    assert await start() == 0


async def test_another_folder_or_another_key_is_a_first_start(home):
    await start()
    shutil.rmtree(home / "data")
    assert await start(replace(location(Settings()), url=f"sqlite:///{home}/other/a.db")) == 0
    Settings().key_file.unlink()
    assert await start() == 0


async def test_a_backup_restores_into_the_emptied_folder(home):
    async with open_default_store() as store:
        await plant(store, 42, [("好", "positive")])
        snapshots.copy(store.file, home / "copy.db")
    shutil.rmtree(home / "data")
    await restore_backup(home / "copy.db", location(Settings()), overwrite=False)
    assert await start() == 1
    assert len(list((Settings().key_file.parent / "stores").iterdir())) == 1


async def test_with_the_key_in_a_setting_no_config_folder_is_needed(home, monkeypatch):
    monkeypatch.setenv("CAICAI_SECRET_KEY", "a key for the tests only")
    (home / "config").touch()
    assert await start() == 0


@postgresql
async def test_an_emptied_postgresql_database_is_refused_whatever_its_options(store):
    async with store.write() as tx:
        await tx.connection.execute(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
    where = location(Settings())
    with pytest.raises(StorageError, match="is gone or empty") as raised:
        await start(replace(where, url=f"{where.url}?application_name=x&sslpassword=hunter2"))
    assert "hunter2" not in str(raised.value)
