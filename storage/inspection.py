"""Checks a store as a start would, and more thoroughly, but changes nothing."""

from collections import Counter

from cryptography.exceptions import InvalidTag
from sqlalchemy import delete, false, insert, select, text

from storage.errors import DamagedError, StorageError
from storage.opening import Location, examine, explained, keyless, latest_revision, refuse_if_lost
from storage.schema import inbox, metadata
from storage.store import Store, Transaction


async def inspect_store(location: Location) -> str:
    """The store's state in words. Raises `StorageError` for whatever needs fixing."""
    async with keyless(location) as store:
        with explained():
            if (revision := await examine(store, location)) is None:
                await refuse_if_lost(store, location)
                if not store.file or store.file.exists():
                    await _try_creating(store)
                return "empty; the first start sets it up"
            await _check_pages(store)
            if revision != latest_revision():
                await _try_creating(store)
                return "the key fits; the next start migrates it"
            await _try_writing(store)
            async with store.read() as tx:
                await _check_sealed(tx)
                _, set_aside = await tx.inbox.sizes()
    return "the key fits" + (f"; updates set aside: {set_aside}" if set_aside else "")


async def _check_pages(store: Store) -> None:
    if store.file:
        async with store.read() as tx:
            finding = await tx.connection.scalar(text("PRAGMA integrity_check(1)"))
        if finding != "ok":
            raise DamagedError(str(finding).splitlines()[-1])


async def _try_creating(store: Store) -> None:
    """Since version 15, PostgreSQL lets only a database's owner create tables by default."""
    async with store.write(exclusive=False) as tx:
        await tx.connection.execute(text("CREATE TABLE caicai_trial (id INTEGER)"))
        await tx.connection.rollback()


async def _try_writing(store: Store) -> None:
    """Write no rows to each table, which needs its columns and the right to write."""
    async with store.write(exclusive=False) as tx:
        for table in metadata.sorted_tables:
            nothing = select(table).where(false())
            await tx.connection.execute(insert(table).from_select(list(table.c), nothing))
            await tx.connection.execute(delete(table).where(false()))
        await tx.connection.rollback()


async def _check_sealed(tx: Transaction) -> None:
    """The inbox is left out, since the bot sets a damaged update aside by itself."""
    tables = [table for table in metadata.sorted_tables if table is not inbox]
    damaged: Counter[str] = Counter()
    for column in (c for table in tables for c in table.c if c.name.startswith("sealed_")):
        values = await tx.connection.stream_scalars(select(column).where(column.is_not(None)))
        async for page in values.partitions(100):  # Few, since a layer can take megabytes.
            for sealed in page:
                try:
                    tx.cipher.open(sealed)
                except (InvalidTag, ValueError, TypeError):
                    damaged[column.table.name] += 1
    if damaged:
        counts = ", ".join(f"{count} in {name}" for name, count in damaged.items())
        raise StorageError(f"some rows cannot be decrypted ({counts}): restore a backup")
