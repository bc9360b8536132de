"""The database connection and its transactions, on SQLite or PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import Final

from sqlalchemy import exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from storage.alerts import Alerts
from storage.chats import Chats
from storage.cipher import Cipher
from storage.corrections import Corrections
from storage.engines import is_outage, reason, sqlite_file
from storage.errors import DamagedError, StorageError, UnavailableError
from storage.facts import Facts
from storage.inbox import Inbox
from storage.ledger import Ledger
from storage.people import People
from storage.records import Records
from storage.remarks import Remarks
from storage.repository import LOCK_SPACE
from storage.sqlite import check_files, is_damage
from storage.tallies import Tallies
from storage.terms import Terms
from storage.versions import Versions
from storage.waiting import Waiting
from storage.watches import Watches

_WRITER_LOCK: Final = 0


class Transaction:
    """The repositories, on one connection."""

    def __init__(self, connection: AsyncConnection, cipher: Cipher) -> None:
        self.connection = connection
        self.cipher = cipher
        self.alerts = Alerts(connection, cipher)
        self.chats = Chats(connection, cipher)
        self.corrections = Corrections(connection, cipher)
        self.facts = Facts(connection, cipher)
        self.inbox = Inbox(connection, cipher)
        self.ledger = Ledger(connection, cipher)
        self.people = People(connection, cipher)
        self.records = Records(connection, cipher)
        self.remarks = Remarks(connection, cipher)
        self.tallies = Tallies(connection, cipher)
        self.terms = Terms(connection, cipher)
        self.versions = Versions(connection, cipher)
        self.waiting = Waiting(connection, cipher)
        self.watches = Watches(connection, cipher)


class Store:
    """An open database. Get one from `open_store`."""

    def __init__(self, engine: AsyncEngine, cipher: Cipher) -> None:
        self.engine = engine
        self.cipher = cipher
        self.file = sqlite_file(engine.url)
        self.last_failed_write = 0.0
        """Unix time. A write that finds nothing to change succeeds even on a full disk."""
        # SQLite has one writer. Queueing here is fairer and quicker than its busy wait.
        self._writer = asyncio.Lock()

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[AsyncConnection]:
        try:
            connection = await self.engine.connect()
            try:
                yield connection
            finally:
                await asyncio.shield(connection.close())
        except exc.TimeoutError as error:
            raise UnavailableError("the database is too busy") from error
        except exc.DBAPIError as error:
            if is_outage(self.engine.url, error):
                raise UnavailableError(f"the database failed: {reason(error)}") from error
            if is_damage(error):
                raise DamagedError(reason(error)) from error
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
        try:
            async with queue, self._connected() as connection:
                if self.file:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                elif exclusive:
                    await connection.execute(
                        select(func.pg_advisory_xact_lock(LOCK_SPACE, _WRITER_LOCK))
                    )
                yield Transaction(connection, self.cipher)
                if self.file:
                    check_files(connection)
                await connection.commit()
        except (StorageError, exc.DBAPIError) as error:
            if not isinstance(error, exc.IntegrityError | exc.DataError):  # One row's fault.
                self.last_failed_write = time.time()
            raise
