"""Copies one store's rows over another's, on either database."""

from collections.abc import Sequence

from sqlalchemy import Table, delete, func, insert, select

from storage.schema import (
    RECORDS,
    WATCHING,
    corrections,
    facts,
    inbox,
    metadata,
    receipts,
    terms,
    versions,
    waiting,
    watched_groups,
)
from storage.store import Transaction

# The target keeps its own queue: the source's updates were handled long ago.
_TABLES = [table for table in metadata.sorted_tables if table not in (facts, inbox, receipts)]
# Numbered afresh. A running bot knows versions by id, and refits those that have no layer.
_LEFT_OUT = {waiting: ["id"], versions: ["id", "parent", "sealed_layer"]} | {
    table: ["number"] for table in RECORDS
}


async def is_unused(tx: Transaction) -> bool:
    """Whether a store holds nothing of any user."""
    return not any([await tx.connection.scalar(select(1).select_from(t).limit(1)) for t in _TABLES])


async def _copy(tables: Sequence[Table], source: Transaction, target: Transaction) -> None:
    for table in tables:
        columns = [column for column in table.c if column.name not in _LEFT_OUT.get(table, ())]
        rows = await source.connection.stream(select(*columns).order_by(*table.primary_key))
        async for page in rows.mappings().partitions(1_000):
            await target.connection.execute(insert(table), [dict(row) for row in page])


async def copy_watches(source: Transaction, target: Transaction) -> None:
    """Put the source's watched groups in place of the same groups in the target."""
    for chat_id in await source.connection.scalars(select(watched_groups.c.id)):
        await target.connection.execute(delete(watched_groups).filter_by(id=chat_id))
    await _copy(WATCHING, source, target)


async def overwrite(source: Transaction, target: Transaction) -> None:
    """Replace the target's rows. Both stores must have the same key and schema."""
    for table in reversed(_TABLES):
        await target.connection.execute(delete(table))
    await _copy(_TABLES, source, target)
    if target.connection.dialect.name == "postgresql":
        for table in corrections, terms:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            highest = func.greatest(func.max(table.c.id), func.nextval(sequence))
            await target.connection.execute(select(func.setval(sequence, highest)))
