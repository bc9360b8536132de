"""What every repository is made of."""

import time
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Final, TypeVar

from sqlalchemy import Executable, Row, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.cipher import Cipher

DAY: Final = 86_400
LOCK_SPACE: Final = 0x63616963
"""The first half of each PostgreSQL advisory lock's key."""
_BATCH: Final = 1_000
T = TypeVar("T")
Insert = sqlite.Insert | postgresql.Insert


def now() -> int:
    """The time, as the tables hold it."""
    return int(time.time())


def new_lesson() -> int:
    """A number for what one message teaches. A later lesson has a higher one."""
    return time.time_ns() // 1_000


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Runs short enough for one `IN` list."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


@cache
def _insert(dialect: str, table: Table) -> Insert:
    return (sqlite.insert if dialect == "sqlite" else postgresql.insert)(table)


class Repository:
    """One subject's queries, inside one transaction."""

    def __init__(self, connection: AsyncConnection, cipher: Cipher) -> None:
        self._connection = connection
        self._cipher = cipher

    def _insert(self, table: Table) -> Insert:
        """An insert that can take an `ON CONFLICT` clause."""
        return _insert(self._connection.dialect.name, table)

    async def _run(self, statement: Executable, values: Any = None) -> int:
        """Execute, and return the number of rows changed."""
        return (await self._connection.execute(statement, values)).rowcount

    async def _rows(
        self, statement: Executable, values: Any = None
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await self._connection.execute(statement, values)).all()

    async def _column(self, statement: Executable, values: Any = None) -> list[Any]:
        return [row[0] for row in await self._rows(statement, values)]

    async def _value(self, statement: Executable) -> Any:
        return await self._connection.scalar(statement)

    async def _put(self, table: Table, **values: object) -> None:
        """Insert a row, or set these columns of the row that has its primary key."""
        insert = self._insert(table).values(values)
        await self._run(insert.on_conflict_do_update(index_elements=table.primary_key, set_=values))
