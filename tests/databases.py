"""Marks that run a test on PostgreSQL, if TEST_POSTGRES_URL names a server."""

import os
import secrets
from contextlib import asynccontextmanager

import psycopg
import pytest

SERVER = os.environ.get("TEST_POSTGRES_URL")
both = pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@asynccontextmanager
async def new_database(options=""):
    """The URL of an empty database on the server."""
    name = f"test_{secrets.token_hex(6)}"
    server = await psycopg.AsyncConnection.connect(SERVER, autocommit=True)
    await server.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield f"{SERVER.rpartition('/')[0]}/{name}"
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


@asynccontextmanager
async def postgresql_database(monkeypatch):
    """Point the settings at an empty database."""
    if not SERVER:
        pytest.skip("TEST_POSTGRES_URL is not set")
    async with new_database() as url:
        monkeypatch.setenv("CAICAI_DATABASE_URL", url)
        monkeypatch.setenv("CAICAI_SECRET_KEY", "a key for the tests only")
        yield
