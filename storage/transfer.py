"""Copies one store's rows over another's, on either database."""

from sqlalchemy import delete, func, insert, select

from storage.schema import (
    RECORDS,
    corrections,
    facts,
    inbox,
    metadata,
    receipts,
    terms,
    versions,
    waiting,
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


async def overwrite(source: Transaction, target: Transaction) -> None:
    """Replace the target's rows. Both stores must have the same key and schema."""
    for table in reversed(_TABLES):
        await target.connection.execute(delete(table))
    for table in _TABLES:
        columns = [column for column in table.c if column.name not in _LEFT_OUT.get(table, ())]
        rows = await source.connection.stream(select(*columns).order_by(*table.primary_key))
        async for page in rows.mappings().partitions(1_000):
            await target.connection.execute(insert(table), [dict(row) for row in page])
    if target.connection.dialect.name == "postgresql":
        for table in corrections, terms:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            highest = func.greatest(func.max(table.c.id), func.nextval(sequence))
            await target.connection.execute(select(func.setval(sequence, highest)))
