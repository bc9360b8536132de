"""Locks between the processes on a store. A lock ends with its process, even a killed one."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Final

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from storage.repository import LOCK_SPACE
from storage.store import Store

RETRAINING: Final = 1
ALERTING: Final = -1  # The numbers from 2 up are owners'.
_FIRST_OWNER: Final = 2

Check = Callable[[], Awaitable[object]]


async def _always() -> None:
    """A file lock cannot be lost."""


@asynccontextmanager
async def try_lock(store: Store, number: int) -> AsyncIterator[Check | None]:
    """Hold a lock, yielding a call that raises once it is lost; or None if it is taken."""
    if store.file:
        lock = FileLock(f"{store.file}.lock{number}", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            yield None
            return
        try:
            yield _always
        finally:
            lock.release()
        return
    async with store.read() as tx:
        session = await tx.connection.execution_options(isolation_level="AUTOCOMMIT")
        if not await session.scalar(select(func.pg_try_advisory_lock(LOCK_SPACE, number))):
            yield None
            return
        try:
            yield lambda: session.scalar(select(1))
        finally:
            await session.invalidate()  # Closing the session frees the lock, whatever its state.


def owner_id(store: Store) -> int:
    """The lock under which a bot claims events: the only one on SQLite, else one of its own."""
    return _FIRST_OWNER + (0 if store.file else secrets.randbits(30))
