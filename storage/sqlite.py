"""SQLite, through aiosqlite."""

import os
import sqlite3
from typing import Final

from sqlalchemy import URL, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from storage.errors import StorageError

_OLDEST: Final = (3, 35)  # The first with `RETURNING`.
_PRAGMAS: Final = (
    "journal_mode=WAL",
    "synchronous=FULL",  # Telegram forgets an update once it is committed here.
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=16777216",
    "schema_version",  # Any read opens the log, which then lasts as long as the connection.
)
_FILES: Final = "files"


def parse_url(url: str) -> URL:
    """A URL that names a file."""
    parsed = make_url(url).set(drivername="sqlite+aiosqlite")
    if parsed.database in (None, "", ":memory:"):
        raise StorageError("a SQLite database URL must name a file")
    return parsed


def connect(url: URL) -> AsyncEngine:
    """An engine that keeps users' text out of its errors."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise StorageError(
            f"this Python has SQLite {'.'.join(map(str, sqlite3.sqlite_version_info))}, and caicai"
            f" needs {_OLDEST[0]}.{_OLDEST[1]} or newer: use a Python from uv or conda, the Docker"
            " image, or PostgreSQL"
        )
    # Transactions are begun by hand, since the driver would not begin one for a read.
    engine = create_async_engine(url, hide_parameters=True, connect_args={"isolation_level": None})

    file = os.path.realpath(url.database or "")

    @event.listens_for(engine.sync_engine, "do_connect")
    def require_file(*_: object) -> None:
        if not os.path.exists(file):  # SQLite would make an empty one.
            raise _gone(file)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: sqlite3.Connection, record: ConnectionPoolEntry) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        record.info[_FILES] = {path: _inode(path) for path in (file, f"{file}-wal")}

    return engine


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def _gone(path: str) -> StorageError:
    return StorageError(
        f"{path} was deleted, moved or replaced while in use: nothing more is saved"
    )


def check_files(connection: AsyncConnection) -> None:
    """Raise if a connection's files are no longer the ones that the next start would open.

    SQLite goes on committing to a deleted file, and reports success.
    """
    for path, inode in connection.info[_FILES].items():
        if _inode(path) != inode:
            raise _gone(path)


def is_outage(error: exc.DBAPIError) -> bool:
    """Whether the same work may succeed later. Python counts bad SQL as operational too."""
    return isinstance(error, exc.OperationalError) and not _code(error).startswith("SQLITE_ERROR")


def is_damage(error: exc.DBAPIError) -> bool:
    """Whether the file is at fault."""
    return _code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _code(error: exc.DBAPIError) -> str:
    return getattr(error.orig, "sqlite_errorname", "")
