"""What the store makes of URLs, library versions and the databases' errors."""

import asyncio
import os
import sqlite3
import ssl
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import exc, insert, make_url, text

from bot.learning.opening import location
from bot.settings import Settings
from storage import StorageError, UnavailableError, open_store
from storage.engines import parse_url
from storage.inspection import inspect_store
from storage.schema import facts
from tests.databases import both, new_database, postgresql
from tests.world import free_port, open_default_store


def at(url):
    return replace(location(Settings()), url=url, secret="a key for the tests only")


async def setting(url, name):
    async with open_store(at(url)) as store, store.read() as tx:
        return await tx.connection.scalar(text(f"SHOW {name}"))


async def test_an_old_sqlite_is_refused_before_anything_is_made(home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"SQLite 3\.34\.1.*needs 3\.35"):
        async with open_default_store():
            pass
    with pytest.raises(StorageError, match=r"needs 3\.35"):
        await inspect_store(location(Settings()))
    assert not list(home.iterdir())


@both
@pytest.mark.parametrize("statement", ["SELEKT 1", "SELECT * FROM nowhere"])
async def test_bad_sql_is_no_outage(store, statement):
    with pytest.raises(exc.DBAPIError):
        async with store.write() as tx:
            await tx.connection.exec_driver_sql(statement)


@postgresql
async def test_the_options_that_hosts_put_in_urls_are_obeyed(database):
    url = os.environ["CAICAI_DATABASE_URL"].replace("postgresql:", "postgres:") + (
        "?sslmode=prefer&channel_binding=prefer&sslrootcert=absent.pem&connect_timeout=5"
        "&application_name=my%20bot&options=-c%20work_mem%3D7MB&target_session_attrs=read-write"
    )
    assert await setting(url, "application_name") == "my bot"
    assert await setting(url, "work_mem") == "7MB"


@postgresql
@pytest.mark.parametrize(
    "shape",
    [
        "postgresql+asyncpg://{user}@{host}:{port}/{name}",
        "postgresql://{user}@{host}:{port}?dbname={name}&connect_timeout=9",
        "postgresql://{user}@/{name}?host={host}:{closed}&host={host}:{port}",
        "postgresql://{user}@{host}:{closed},{host}:{port}/{name}?sslmode=prefer",
    ],
)
async def test_other_shapes_of_url_reach_the_same_store(store, shape):
    url = make_url(os.environ["CAICAI_DATABASE_URL"])
    user = f"{url.username}:{url.password or 'a,b/c#d?e%f'}"
    other = shape.format(
        user=user, host=url.host, port=url.port or 5432, name=url.database, closed=free_port()
    )
    assert "the key fits" in await inspect_store(at(other))


def test_the_systems_certificates_are_found_for_libpq_and_checked_in_full():
    options = parse_url("postgresql://me@db.example/caicai?sslrootcert=system").query
    assert options["sslmode"] == "verify-full"
    assert ssl.create_default_context(cafile=Path(options["sslrootcert"])).get_ca_certs()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/caicai", "Connection refused"),
        ("postgresql://me@127.0.0.1:{port}/caicai?password=hunter2&schema=x", 'option "schema"'),
        ("postgresql://me:a@hunter2@127.0.0.1:{port}/caicai", "%40"),
        ("postgresql://me:a@hunter2/b@127.0.0.1:{port}/caicai", "%40"),
        ("postgresql://me:hunter2/caicai", "port is not a number"),
        ("postgresql://me:hunter2@127.0.0.1:x,127.0.0.1:y/caicai", "should look like"),
        ("postgresql://me:hunter2@%2Fnowhere/caicai", 'socket "/nowhere/'),
        ("sqlite://data/caicai.db", "should look like"),
        ("mysql://me:hunter2@127.0.0.1:{port}/caicai", "must start with"),
    ],
)
async def test_a_bad_url_is_explained_in_one_line_without_its_password(url, cause):
    with pytest.raises(StorageError, match=cause) as raised:
        await inspect_store(at(url.format(port=free_port())))
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


@postgresql
async def test_an_outage_does_not_quote_the_row(store):
    fail = "RAISE 'no space' USING ERRCODE = '53100', DETAIL = 'Failing row contains 王芳'"
    with pytest.raises(UnavailableError, match=r"failed: no space$"):
        async with store.write() as tx:
            await tx.connection.exec_driver_sql(f"DO $$ BEGIN {fail}; END $$")


@postgresql
@pytest.mark.parametrize(
    "cause", ["SET TRANSACTION READ ONLY", "SELECT pg_terminate_backend(pg_backend_pid())"]
)
async def test_a_failover_is_an_outage_that_passes(store, cause):
    async def write(first):
        async with store.write(exclusive=False) as tx:
            await tx.connection.exec_driver_sql(first)
            await tx.facts.set("a", "b")

    with pytest.raises(UnavailableError):
        await write(cause)
    await write("SELECT 1")


@postgresql
async def test_a_cancelled_statement_leaves_the_store_usable(store):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.2), store.write() as tx:
            await tx.connection.exec_driver_sql("SELECT pg_sleep(600)")
    async with asyncio.timeout(20), store.write() as tx:
        assert await tx.facts.get("a") is None


@postgresql
async def test_a_database_without_an_encoding_works(database):
    async with new_database("TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'") as url:
        assert await setting(url, "server_encoding") == "SQL_ASCII"


@both
async def test_an_insert_counts_its_rows(store):
    async with store.write() as tx:
        assert (
            await tx.connection.execute(insert(facts).values(name="a", value="b"))
        ).rowcount == 1
