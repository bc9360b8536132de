"""The complaints and the praise of watched groups: ids, a verdict and topics, but no text."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final, NamedTuple, Self

from sqlalchemy import ColumnElement, Row, delete, func, select, update

from storage.repository import DAY, Repository, batches
from storage.schema import remarks

LIFETIME: Final = 30 * DAY
COMPLAINT: Final = "complaint"
PRAISE: Final = "praise"
_PURGE_BATCH: Final = 500  # Rows: few enough that a purge holds no reply up.
_r = remarks.c


class Status(StrEnum):
    """What has become of a remark. Praise stays open."""

    NEW = "new"
    """Its author may yet turn out to be an admin, so it neither alerts nor counts."""
    OPEN = "open"
    HANDLED = "handled"
    DISMISSED = "dismissed"
    """An admin said that it is not a complaint."""


@dataclass(frozen=True)
class Remark:
    """A message that complains or praises."""

    id: int
    """A keyed hash of its chat and message ids, which is the same in every backup."""
    chat_id: int
    message_id: int | None
    """None if it was left behind in the group that became this supergroup."""
    thread_id: int | None
    author_id: int | None
    verdict: str
    topics: tuple[str, ...]
    status: str
    at: float
    number: int
    """How many of the group's messages had been read before it."""

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        """From a row that has the table's columns."""
        fields = {column.name: row._mapping[column] for column in remarks.c}
        return cls(topics=_topics(fields.pop("topics")), **fields)


class Kind(NamedTuple):
    """What remarks are counted by."""

    verdict: str
    topics: tuple[str, ...]


def _topics(stored: str) -> tuple[str, ...]:
    return tuple(stored.split())


def _unhandled(chat_id: int) -> ColumnElement[bool]:
    return (_r.status == Status.OPEN) & (_r.chat_id == chat_id) & (_r.verdict == COMPLAINT)


class Remarks(Repository):
    """The new ones are the outbox from which alerts are made."""

    def id_of(self, chat_id: int, message_id: int) -> int:
        """The id of a message's remark."""
        return self._cipher.number(f"remark {chat_id} {message_id}")

    async def add(self, found: Sequence[Remark]) -> None:
        """Store remarks. A message that is read again counts once, unless it now complains."""
        insert = self._insert(remarks)
        upsert = insert.on_conflict_do_update(
            index_elements=[_r.id],
            set_={name: insert.excluded[name] for name in ("verdict", "topics", "status", "at")},
            where=(_r.verdict == PRAISE) & (insert.excluded.verdict == COMPLAINT),
        )
        if rows := [vars(remark) | {"topics": " ".join(remark.topics)} for remark in found]:
            await self._run(upsert, rows)

    async def _find(self, wanted: ColumnElement[bool], most: int | None = None) -> list[Remark]:
        """The latest that match, oldest first."""
        query = select(remarks).where(wanted).order_by(_r.at.desc(), _r.number.desc())
        return [Remark.of(row) for row in reversed(await self._rows(query.limit(most)))]

    async def chats_with_new(self) -> list[int]:
        """The groups that have new remarks."""
        return await self._column(select(_r.chat_id).where(_r.status == Status.NEW).distinct())

    async def new(self, chat_id: int) -> list[Remark]:
        """A group's new remarks."""
        return await self._find((_r.status == Status.NEW) & (_r.chat_id == chat_id))

    async def first_after(self, chat_id: int, at: float) -> Remark | None:
        """A group's earliest remark after a time."""
        later = select(remarks).where(_r.chat_id == chat_id, _r.at > at)
        rows = await self._rows(later.order_by(_r.at, _r.number).limit(1))
        return Remark.of(rows[0]) if rows else None

    async def of_author(self, user_id: int) -> list[Remark]:
        """What was noted of a user's messages."""
        return await self._find(_r.author_id == user_id)

    async def unhandled(self, chat_id: int, most: int | None = None) -> list[Remark]:
        """A group's latest open complaints."""
        return await self._find(_unhandled(chat_id), most)

    async def count_unhandled(self, chat_id: int) -> int:
        """How many open complaints a group has."""
        return int(await self._value(select(func.count()).where(_unhandled(chat_id))))

    async def set_status(self, ids: Sequence[int], status: Status, **more: float) -> None:
        """Change remarks' status, and any other fields given."""
        for batch in batches(ids):
            await self._run(update(remarks).where(_r.id.in_(batch)).values(status=status, **more))

    async def delete(self, ids: Collection[int]) -> None:
        """Delete remarks."""
        for batch in batches(sorted(ids)):
            await self._run(delete(remarks).where(_r.id.in_(batch)))

    async def counts(self, chat_id: int, start: float, end: float) -> Counter[Kind]:
        """How many of each kind count after one time and up to another."""
        query = select(_r.verdict, _r.topics, func.count()).group_by(_r.verdict, _r.topics)
        query = query.where(_r.chat_id == chat_id, _r.at > start, _r.at <= end)
        rows = await self._rows(query.where(_r.status.in_([Status.OPEN, Status.HANDLED])))
        return Counter({Kind(verdict, _topics(topics)): n for verdict, topics, n in rows})

    async def purge(self, before: int) -> int:
        """Delete a batch of remarks from before a time, and return how many."""
        old = select(_r.id).where(_r.at < before).limit(_PURGE_BATCH)
        return await self._run(delete(remarks).where(_r.id.in_(old)))
