"""The database connection and its transactions, on SQLite or PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any, Final

from sqlalchemy import URL, event, exc, func, make_url, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.chats import Chats
from storage.cipher import Cipher
from storage.corrections import Corrections
from storage.errors import StorageError, UnavailableError
from storage.facts import Facts
from storage.inbox import Inbox
from storage.people import People
from storage.records import Records
from storage.repository import LOCK_SPACE
from storage.tallies import Tallies
from storage.versions import Versions
from storage.waiting import Waiting

_WRITER_LOCK: Final = 0
_DRIVERS: Final = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}
_PRAGMAS: Final = (
    "journal_mode=WAL",
    "synchronous=FULL",  # Telegram forgets an update once it is committed here.
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=16777216",
)
# SQLSTATE classes: connection, rolled back, out of resources, lock not had, shutting down, I/O.
_PASSING_STATES: Final = ("08", "40", "53", "55", "57", "58")


def parse_url(url: str) -> URL:
    """A database URL, with the driver that the store uses."""
    try:
        parsed = make_url(url.replace("postgres://", "postgresql://", 1))
        parsed = parsed.set(drivername=_DRIVERS[parsed.get_backend_name()])
    except (exc.ArgumentError, KeyError, ValueError):
        raise StorageError("the database URL must start with sqlite:/// or postgresql://") from None
    if parsed.get_backend_name() == "sqlite" and parsed.database in (None, "", ":memory:"):
        raise StorageError("a SQLite database URL must name a file")
    if "sslmode" in parsed.query:  # libpq's name for what asyncpg calls ssl.
        mode = parsed.query["sslmode"]
        parsed = parsed.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(mode)})
    return parsed


def sqlite_file(url: URL) -> Path | None:
    """The database's file, if it is SQLite."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def connect(url: URL) -> AsyncEngine:
    """An engine that keeps users' text out of its errors."""
    if not sqlite_file(url):
        try:
            return create_async_engine(url, hide_parameters=True, connect_args={"timeout": 10})
        except ModuleNotFoundError:
            raise StorageError('PostgreSQL needs the extra: pip install ".[postgres]"') from None
    # Transactions are begun by hand, since the driver would not begin one for a read.
    engine = create_async_engine(url, hide_parameters=True, connect_args={"isolation_level": None})

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


class Transaction:
    """The repositories, on one connection."""

    def __init__(self, connection: AsyncConnection, cipher: Cipher) -> None:
        self.connection = connection
        self.cipher = cipher
        self.chats = Chats(connection, cipher)
        self.corrections = Corrections(connection, cipher)
        self.facts = Facts(connection, cipher)
        self.inbox = Inbox(connection, cipher)
        self.people = People(connection, cipher)
        self.records = Records(connection, cipher)
        self.tallies = Tallies(connection, cipher)
        self.versions = Versions(connection, cipher)
        self.waiting = Waiting(connection, cipher)


class Store:
    """An open database. Get one from `open_store`."""

    def __init__(self, engine: AsyncEngine, cipher: Cipher) -> None:
        self.engine = engine
        self.cipher = cipher
        self.file = sqlite_file(engine.url)
        # SQLite has one writer. Queueing here is fairer and quicker than its busy wait.
        self._writer = asyncio.Lock()

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[AsyncConnection]:
        connection = self.engine.connect()
        try:
            try:
                await connection.start()
            except exc.DBAPIError:
                raise
            except Exception as error:  # asyncpg raises its own errors, and the socket's.
                raise UnavailableError(f"cannot reach the database: {error}") from error
            try:
                yield connection
            finally:
                await asyncio.shield(connection.close())
        except exc.TimeoutError as error:
            raise UnavailableError("the database is too busy") from error
        except exc.DBAPIError as error:
            state: Any = getattr(error.orig, "sqlstate", None) or ""
            passing = isinstance(error, exc.OperationalError | exc.InterfaceError)
            if passing or error.connection_invalidated or state.startswith(_PASSING_STATES):
                raise UnavailableError(f"the database failed: {error.orig}") from error
            raise

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Read committed rows. It never waits for a writer."""
        async with self._connected() as connection:
            yield Transaction(connection, self.cipher)

    @asynccontextmanager
    async def write(self, *, exclusive: bool = True) -> AsyncIterator[Transaction]:
        """Change rows, all or none. An exclusive transaction runs beside no other such one."""
        queue = self._writer if self.file or exclusive else nullcontext()
        async with queue, self._connected() as connection:
            if self.file:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif exclusive:
                await connection.execute(
                    select(func.pg_advisory_xact_lock(LOCK_SPACE, _WRITER_LOCK))
                )
            yield Transaction(connection, self.cipher)
            await connection.commit()

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, the one place where deleted rows could linger."""
        if self.file:
            async with self._writer, self._connected() as connection:
                done = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                if done.scalar():
                    raise UnavailableError("the database failed: a reader is holding its log")
