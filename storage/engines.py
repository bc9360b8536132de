"""Chooses between SQLite and PostgreSQL by a database's URL."""

import re
from pathlib import Path

from sqlalchemy import URL, exc
from sqlalchemy.ext.asyncio import AsyncEngine

from storage import postgresql, sqlite
from storage.errors import StorageError


def parse_url(url: str) -> URL:
    """A database URL, with the driver that the store uses. No error quotes it."""
    if not (scheme := re.match(r"(sqlite|postgres|postgresql)(\+\w+)?://", url)):
        raise StorageError("the database URL must start with sqlite:/// or postgresql://")
    try:
        return sqlite.parse_url(url) if scheme[1] == "sqlite" else postgresql.parse_url(url)
    except ValueError:
        raise StorageError("the database URL's port is not a number") from None


def sqlite_file(url: URL) -> Path | None:
    """The database's file, if it is SQLite."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def connect(url: URL) -> AsyncEngine:
    """An engine that has not connected yet."""
    try:
        return sqlite.connect(url) if sqlite_file(url) else postgresql.connect(url)
    except (exc.ArgumentError, ValueError):
        raise StorageError(
            "the database URL should look like sqlite:///PATH or"
            " postgresql://USER:PASSWORD@HOST:PORT/NAME"
        ) from None


def is_outage(url: URL, error: exc.DBAPIError) -> bool:
    """Whether the database is locked, full or out of reach, rather than the statement at fault."""
    passing = sqlite.is_outage(error) if sqlite_file(url) else postgresql.is_outage(error)
    return passing or error.connection_invalidated


def reason(error: exc.DBAPIError) -> str:
    """An error in one line, without the details in which PostgreSQL quotes rows."""
    headline = getattr(getattr(error.orig, "diag", None), "message_primary", None)
    return " ".join(str(headline or error.orig).split())
