"""Opens a store: checks the key, then brings the schema up to date."""

import os
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, text

from storage.cipher import Cipher
from storage.engines import connect, parse_url, reason
from storage.errors import StorageError
from storage.snapshots import snapshot
from storage.store import Store, Transaction

MIGRATIONS: Final = Path(__file__).parent / "migrations"
_KEY_CHECK: Final = "key check"


@dataclass(frozen=True)
class Location:
    """Where a store is, and where its key is."""

    url: str = field(repr=False)
    key_file: Path
    secret: str | None = field(default=None, repr=False)
    """Used in place of the key file."""


def _secret(location: Location, may_create: bool) -> str:
    path = location.key_file
    if location.secret:
        return location.secret
    if may_create and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with open(path, "x", encoding="ascii", opener=lambda p, f: os.open(p, f, 0o600)) as file:
            file.write(secrets.token_urlsafe(32) + "\n")
            file.flush()
            os.fsync(file.fileno())
    if not path.exists() or not (secret := path.read_text(encoding="utf-8").strip()):
        raise StorageError(
            f"the database's key is missing: set CAICAI_SECRET_KEY, or put the key back in {path}"
        )
    return secret


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _latest() -> str:
    return str(ScriptDirectory(MIGRATIONS).get_current_head())


async def _check_key(tx: Transaction, location: Location) -> None:
    if await tx.facts.get(_KEY_CHECK) != tx.cipher.digest(_KEY_CHECK).hex():
        source = "CAICAI_SECRET_KEY" if location.secret else location.key_file
        raise StorageError(f"the key in {source} is not the one that this database was made with")


async def _examine(store: Store, location: Location) -> str | None:
    """The schema's revision, or None for an empty database. Any other is unlocked with its key."""
    if not store.file and not location.secret:
        raise StorageError("PostgreSQL needs CAICAI_SECRET_KEY, the same on every replica")
    if store.file and not store.file.exists():
        return None
    async with store.read() as tx:
        revision = await tx.connection.run_sync(_revision)
    if revision is None:
        return None
    if revision not in [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]:
        raise StorageError("the database is from a newer release of caicai: upgrade caicai")
    store.cipher = Cipher(_secret(location, may_create=False))
    async with store.read() as tx:
        await _check_key(tx, location)
    return revision


async def _migrate(store: Store, location: Location, revision: str | None) -> None:
    if revision is None:
        store.cipher = Cipher(_secret(location, may_create=True))
    if store.file and revision:
        snapshot(store.file, f"before-{_latest()}")
    elif store.file:
        store.file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        store.file.touch(0o600)
    async with store.write() as tx:
        await tx.connection.run_sync(_upgrade)
        # Another replica may have got here first, with another key.
        if not await tx.facts.get(_KEY_CHECK):
            await tx.facts.set(_KEY_CHECK, store.cipher.digest(_KEY_CHECK).hex())
        await _check_key(tx, location)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot use {error.filename}: {error.strerror}") from error
    except exc.DBAPIError as error:
        raise StorageError(f"cannot open the database: {reason(error)}") from error


@asynccontextmanager
async def _locked(location: Location) -> AsyncIterator[Store]:
    """A store that has no key yet."""
    store = Store(connect(parse_url(location.url)), Cipher(""))
    try:
        yield store
    finally:
        await store.engine.dispose()


@asynccontextmanager
async def open_store(location: Location, *, create: bool = True) -> AsyncIterator[Store]:
    """Open a store, making it if it is new. A missing or wrong key changes nothing."""
    async with _locked(location) as store:
        with _explained():
            revision = await _examine(store, location)
            if revision is None and not create:
                raise StorageError("there is no caicai database there yet")
            if revision != _latest():
                await _migrate(store, location, revision)
        yield store


async def inspect_store(location: Location) -> str:
    """Check a store and its key as `open_store` would, but change nothing. Returns its state."""
    async with _locked(location) as store:
        with _explained():
            if (revision := await _examine(store, location)) is None:
                return "empty; the first start sets it up"
            if store.file:
                async with store.read() as tx:
                    if await tx.connection.scalar(text("PRAGMA quick_check")) != "ok":
                        raise StorageError(
                            "the database is damaged: move it away, and restore a backup"
                        )
        return "the key fits" + ("" if revision == _latest() else "; the next start migrates it")
