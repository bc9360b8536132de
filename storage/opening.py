"""Opens a store: checks the key, then brings the schema up to date."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc

from storage.cipher import Cipher
from storage.engines import connect, parse_url, reason
from storage.errors import StorageError
from storage.keys import make_key, read_key
from storage.markers import Marker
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


def _secret(location: Location) -> str | None:
    return location.secret or read_key(location.key_file)


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def latest_revision() -> str:
    """The revision of the schema that this release uses."""
    return str(ScriptDirectory(MIGRATIONS).get_current_head())


async def _check_key(tx: Transaction, location: Location) -> None:
    if await tx.facts.get(_KEY_CHECK) != tx.cipher.digest(_KEY_CHECK).hex():
        source = "CAICAI_SECRET_KEY" if location.secret else location.key_file
        raise StorageError(f"the key in {source} is not the one that this database was made with")


async def examine(store: Store, location: Location) -> str | None:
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
    if not (secret := _secret(location)):
        raise StorageError(
            "the database's key is missing: set CAICAI_SECRET_KEY, or put the key back in"
            f" {location.key_file}"
        )
    store.cipher = Cipher(secret)
    async with store.read() as tx:
        await _check_key(tx, location)
    return revision


async def refuse_if_lost(store: Store, location: Location) -> None:
    """Raise if a database that was found empty had been set up before, under the same key."""
    if secret := _secret(location):
        store.cipher = Cipher(secret)
        marker = Marker(store, location.key_file)
        # Another process may have set it up, and marked it, since it was found empty.
        if marker.exists() and await examine(store, location) is None:
            raise marker.loss()


async def _migrate(store: Store, location: Location, revision: str | None) -> None:
    if revision is None:
        store.cipher = Cipher(_secret(location) or make_key(location.key_file))
    if store.file and revision:
        snapshot(store.file, f"before-{latest_revision()}")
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
def explained() -> Iterator[None]:
    """Turn the errors of the disk and the database into one line for the operator."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot use {error.filename}: {error.strerror}") from error
    except exc.DBAPIError as error:
        raise StorageError(f"cannot use the database: {reason(error)}") from error


@asynccontextmanager
async def keyless(location: Location) -> AsyncIterator[Store]:
    """A store that has no key yet."""
    store = Store(connect(parse_url(location.url)), Cipher(""))
    try:
        yield store
    finally:
        await store.engine.dispose()


@asynccontextmanager
async def open_store(
    location: Location, *, create: bool = True, even_if_lost: bool = False
) -> AsyncIterator[Store]:
    """Open a store, making it if it is new. A missing or wrong key changes nothing.

    Where a database has been lost, an empty one is made only with `even_if_lost`.
    """
    async with keyless(location) as store:
        with explained():
            revision = await examine(store, location)
            if revision is None and not even_if_lost:
                await refuse_if_lost(store, location)
            if revision is None and not create:
                raise StorageError("there is no caicai database there yet")
            if revision != latest_revision():
                await _migrate(store, location, revision)
        if create:  # Otherwise it may be a passing copy of a backup.
            Marker(store, location.key_file).leave()
        yield store
