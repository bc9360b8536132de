"""SQLite, through aiosqlite."""

import sqlite3
from typing import Final

from sqlalchemy import URL, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.errors import StorageError

_OLDEST: Final = (3, 35)  # The first with `RETURNING`.
_PRAGMAS: Final = (
    "journal_mode=WAL",
    "synchronous=FULL",  # Telegram forgets an update once it is committed here.
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=16777216",
)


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

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def is_outage(error: exc.DBAPIError) -> bool:
    """Whether the same work may succeed later. Python counts bad SQL as operational too."""
    bad_sql = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_ERROR")
    return isinstance(error, exc.OperationalError) and not bad_sql
