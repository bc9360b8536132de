"""PostgreSQL, through psycopg, which hands a URL's options to libpq."""

import re
import ssl
from typing import Final
from urllib.parse import unquote

import certifi
from sqlalchemy import URL, exc, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.errors import StorageError

_DRIVER: Final = "postgresql+psycopg"
_CONNECT_SECONDS: Final = "10"  # psycopg's 130 would outlast the bot's patience with an outage.
# The password would end at its own "@", and errors would quote the rest of it as the host.
_AT_IN_PASSWORD: Final = re.compile(r"://[^:/]*:[^@]*@(?:[^/?]*@|[^=]*@[^=]*/)")
_HOST_LIST: Final = re.compile(
    r"(?P<start>[\w+]+://(?:[^:/]*(?::[^@]*)?@)?+)"
    r"(?P<hosts>[^/?]*,[^/?]*)(?P<name>[^?]*)\??(?P<query>.*)"
)
# SQLSTATE classes: connection, rolled back, out of resources, lock not had, shutting down, I/O.
# 25006 is "read-only", as in a failover, or when a host has frozen a database that is full.
_PASSING_STATES: Final = ("08", "40", "53", "55", "57", "58", "25006")


def parse_url(url: str) -> URL:
    """A URL as a host gives it out, in the form that SQLAlchemy passes on to libpq."""
    if _AT_IN_PASSWORD.search(url):
        raise StorageError('write the "@" in the database URL\'s password as %40')
    if listed := _HOST_LIST.fullmatch(url):  # SQLAlchemy takes several hosts only as options.
        start, hosts, name, query = listed.groups()
        url = f"{start}{name or '/'}?host={'&host='.join(hosts.split(','))}&{query}"
    parsed = make_url(url)
    options = {"connect_timeout": _CONNECT_SECONDS, **parsed.query}
    if options.get("sslrootcert") == "system":
        # The OpenSSL in psycopg's wheels does not know where the system's certificates are.
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
        options["sslmode"] = "verify-full"  # libpq allows nothing less with public certificates.
    host = parsed.host and unquote(parsed.host)  # A socket's folder is written with %2F.
    return parsed.set(drivername=_DRIVER, host=host, query=options)


def connect(url: URL) -> AsyncEngine:
    """An engine that keeps users' text out of its errors."""
    try:
        return create_async_engine(
            url,
            hide_parameters=True,
            client_encoding="utf8",
            use_native_hstore=False,
            execution_options={"preserve_rowcount": True},  # Or an insert would count -1 rows.
        )
    except ImportError:
        raise StorageError('PostgreSQL needs the extra: pip install ".[postgres]"') from None


def is_outage(error: exc.DBAPIError) -> bool:
    """Whether the same work may succeed later. A failure to connect has no SQLSTATE."""
    if state := getattr(error.orig, "sqlstate", None):
        return str(state).startswith(_PASSING_STATES)
    return isinstance(error, exc.OperationalError | exc.InterfaceError)
