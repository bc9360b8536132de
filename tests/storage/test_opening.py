import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from bot.errors import FatalError
from bot.learning.opening import location
from bot.settings import Settings, load_settings
from storage import Answer, Letter, StorageError, now, open_store, opening, snapshots
from storage.retention import purge
from storage.schema import metadata
from tests.databases import both, postgresql


@both
async def test_the_migrations_build_the_schema(store):
    async with store.read() as tx:
        differences = await tx.connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert differences == []


@both
async def test_foreign_keys_hold_and_a_failed_transaction_changes_nothing(store):
    async def both_writes():
        async with store.write() as tx:
            await tx.facts.set("a", "b")
            await tx.waiting.hold(1, 2**52, Answer(404, 1, 1, 1, 1, 0, "", "", "", ""), "male")

    with pytest.raises(IntegrityError):
        await both_writes()
    async with store.read() as tx:
        assert await tx.facts.get("a") is None


async def test_a_new_store_is_private_in_wal_mode_with_its_key_elsewhere(store, home):
    key = Settings().key_file
    assert key.stat().st_mode & 0o777 == store.file.stat().st_mode & 0o777 == 0o600
    assert not key.is_relative_to(home / "data")
    with closing(sqlite3.connect(store.file)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_data_folder_that_would_hold_the_key_is_refused(home, monkeypatch):
    monkeypatch.setenv("CAICAI_DATA_DIR", str(home))
    with pytest.raises(FatalError, match="would hold the key"):
        load_settings()


@pytest.mark.parametrize(
    ("secret", "cause"), [(None, "key is missing"), ("x" * 32, "is not the one")]
)
async def test_a_missing_or_wrong_key_stops_the_start_and_changes_nothing(home, secret, cause):
    where = location(Settings())
    async with open_store(where):
        where.key_file.unlink()
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    with pytest.raises(StorageError, match=cause):
        async with open_store(replace(where, secret=secret)):
            pass
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


@postgresql
async def test_postgresql_needs_its_key_in_the_settings(database):
    with pytest.raises(StorageError, match="PostgreSQL needs CAICAI_SECRET_KEY"):
        async with open_store(replace(location(Settings()), secret=None)):
            pass


@both
async def test_a_database_from_a_newer_release_is_refused(store):
    async with store.write() as tx:
        await tx.connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer release"):
        async with open_store(location(Settings())):
            pass


async def test_a_damaged_database_is_named(home):
    (home / "data").mkdir()
    (home / "data" / "caicai.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match="not a database"):
        async with open_store(location(Settings())):
            pass


async def test_a_backup_is_made_before_a_migration(store, home, monkeypatch):
    latest = opening.latest_revision()
    migrations = Path(shutil.copytree(opening.MIGRATIONS, home / "migrations"))
    (migrations / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', {latest!r}\n"
        "def upgrade(): op.execute('DROP TABLE tallies')\n"
    )
    monkeypatch.setattr(opening, "MIGRATIONS", migrations)
    async with open_store(location(Settings())):
        (backup,) = (home / "data").glob("*.before-later.backup")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT count(*) FROM tallies").fetchone() == (0,)


@both
async def test_only_the_oldest_event_of_each_chat_is_claimed(store):
    async with store.write() as tx:
        await tx.inbox.add([Letter(number, chat, b"x") for number, chat in enumerate([5, 5, 6, 7])])
        assert sorted(letter.event_id for letter in await tx.inbox.claim(2, 2)) == [0, 2]
        assert [letter.event_id for letter in await tx.inbox.claim(3, 9)] == [3]
        await tx.inbox.detach([0])
        assert [letter.event_id for letter in await tx.inbox.claim(3, 9)] == [1]


@postgresql
async def test_a_claim_skips_what_another_transaction_is_claiming(store):
    async with store.write() as tx:
        await tx.inbox.add([Letter(number, chat, b"x") for number, chat in enumerate([5, 5, 6])])
    async with store.write(exclusive=False) as first, store.write(exclusive=False) as second:
        assert [letter.event_id for letter in await first.inbox.claim(2, 1)] == [0]
        assert [letter.event_id for letter in await second.inbox.claim(3, 9)] == [2]


async def test_updates_set_aside_receipts_and_automatic_backups_expire(store, monkeypatch):
    async with store.write() as tx:
        await tx.inbox.unseen({6, 8})
        await tx.inbox.add([Letter(1, 5, b"x"), Letter(2, 6, b"x")])
        await tx.inbox.set_aside([1])
    backup, start = snapshots.snapshot(store.file, "test"), now()
    for days, kept in (6, True), (8, False):
        monkeypatch.setattr("time.time", lambda days=days: start + days * 86_400)
        await purge(store)
        async with store.write() as tx:
            assert (await tx.inbox.sizes(), backup.exists()) == ((1, kept), kept)
            assert await tx.inbox.unseen({days}) == {days}
