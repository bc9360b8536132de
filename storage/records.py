"""What the bot's messages were about, kept while their buttons live."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from sqlalchemy import ColumnElement, Row, Table, delete, or_, select

from storage.repository import DAY, Repository, now
from storage.schema import answers, file_questions, lists

LIFETIME: Final = 7 * DAY
_PURGE_BATCH: Final = 500  # Rows: few enough that a purge holds no reply up.


@dataclass(frozen=True)
class Record:
    """A message of the bot's that has buttons."""

    id: int
    """That of the event which it answers. Its buttons carry it."""
    chat_id: int
    message_id: int
    asker_id: int | None
    author_id: int | None
    """Who wrote the text; None if that is not one known person."""
    at: int


@dataclass(frozen=True)
class Answer(Record):
    """What the bot said about one text."""

    task: str
    text: str
    verdict: str
    model_version: str


@dataclass(frozen=True)
class Listing(Record):
    """An answer for each of several items, which `text` lists."""

    task: str
    text: str


@dataclass(frozen=True)
class FileQuestion(Record):
    """A file job that waits for its sender's choice. The file itself stays at Telegram."""

    document: dict[str, Any]
    choices: dict[str, Any]
    """What the sender has chosen so far, by option."""
    option: str
    """What is being asked."""
    options: list[str]


_TABLES: Final[dict[type[Record], Table]] = {
    Answer: answers,
    Listing: lists,
    FileQuestion: file_questions,
}


class Records(Repository):
    """Each kind of record has a table. A message has at most one record."""

    def _sealed(self, record: Record) -> dict[str, object]:
        """A record's row. What has no column of its own is encrypted."""
        row, table = dict(vars(record)), _TABLES[type(record)]
        if "text" in row:
            row["sealed_text"] = self._cipher.seal_text(row.pop("text"))
        else:
            question = {name: row.pop(name) for name in list(row) if name not in table.c}
            row["sealed_question"] = self._cipher.seal_text(json.dumps(question))
        return row

    def _opened(self, kind: type[Record], row: Row[*tuple[Any, ...]]) -> Record:
        fields = row._asdict()
        del fields["number"]
        if "sealed_text" in fields:
            fields["text"] = self._cipher.open_text(fields.pop("sealed_text"))
        else:
            fields |= json.loads(self._cipher.open_text(fields.pop("sealed_question")))
        return kind(**fields)

    async def add(self, records: Sequence[Record]) -> None:
        """Store the records of new messages."""
        for kind, table in _TABLES.items():
            if rows := [self._sealed(record) for record in records if type(record) is kind]:
                await self._run(self._insert(table).on_conflict_do_nothing(), rows)

    async def replace(self, record: Record) -> None:
        """Store a record in place of whatever its message held."""
        own, row = _TABLES[type(record)], self._sealed(record)
        for table in _TABLES.values():
            held = (table.c.chat_id == record.chat_id) & (table.c.message_id == record.message_id)
            # An answer is updated in place, so that corrections that wait for consent stay.
            await self._run(
                delete(table).where(held & (table.c.id != record.id) if table is own else held)
            )
        insert = self._insert(own).values(row)
        await self._run(insert.on_conflict_do_update(index_elements=[own.c.id], set_=row))

    async def _find(
        self, kind: type[Record], most: int | None, **values: int | None
    ) -> list[Record]:
        """Living records with these values, newest first."""
        table = _TABLES[kind]
        wanted: list[ColumnElement[bool]] = [table.c[name] == v for name, v in values.items()]
        alive = select(table).where(*wanted, table.c.at + LIFETIME > now())
        rows = await self._rows(alive.order_by(table.c.message_id.desc()).limit(most))
        return [self._opened(kind, row) for row in rows]

    async def in_message(self, chat_id: int, message_id: int) -> Record | None:
        """A message's record."""
        for kind in _TABLES:
            if found := await self._find(kind, 1, chat_id=chat_id, message_id=message_id):
                return found[0]
        return None

    async def latest(self, chat_id: int) -> Record | None:
        """A chat's last answer or list."""
        found = [
            r for kind in (Answer, Listing) for r in await self._find(kind, 1, chat_id=chat_id)
        ]
        return max(found, key=lambda record: record.message_id, default=None)

    async def of_author(self, user_id: int) -> list[Record]:
        """The records of a user's texts and files."""
        return [r for kind in _TABLES for r in await self._find(kind, None, author_id=user_id)]

    async def forget(self, user_id: int) -> None:
        """Delete the answers to a user, and those about their texts."""
        for table in _TABLES.values():
            theirs = or_(table.c.asker_id == user_id, table.c.author_id == user_id)
            await self._run(delete(table).where(theirs))

    async def purge(self, before: int) -> int:
        """Delete a batch of records from before a time, and return how many."""
        deleted = 0
        for table in _TABLES.values():
            old = select(table.c.number).where(table.c.at < before).limit(_PURGE_BATCH)
            deleted += await self._run(delete(table).where(table.c.number.in_(old)))
        return deleted
