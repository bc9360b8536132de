"""The terms that chats have taught: a log, of which the latest entry for a term counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Final

from sqlalchemy import ColumnElement, delete, func, insert, select

from storage.ledger import new_uid
from storage.repository import Repository, batches, now
from storage.schema import people, terms

_t = terms.c
_PLAIN: Final = ("chat_id", "user_id", "label", "lesson", "created_at", "uid")


@dataclass(frozen=True)
class Term:
    """What a word means in one chat."""

    chat_id: int
    user_id: int
    text: str
    label: str
    lesson: int
    """Shared by the terms of one message or file, in every chat that got them."""
    created_at: int = field(default_factory=now)
    id: int = 0
    uid: int = field(default_factory=new_uid)
    """Unlike `id`, it is the same in every store that holds the term."""


class Terms(Repository):
    """Terms come oldest first."""

    async def add(self, new: Sequence[Term]) -> None:
        """Store terms."""
        rows = [
            {name: getattr(term, name) for name in _PLAIN}
            | {"sealed_text": self._cipher.seal_text(term.text)}
            for term in new
        ]
        if rows:
            await self._run(insert(terms), rows)

    async def _load(self, *wanted: ColumnElement[bool]) -> list[Term]:
        return [
            Term(
                id=row.id,
                text=self._cipher.open_text(row.sealed_text),
                **{name: getattr(row, name) for name in _PLAIN},
            )
            for row in await self._rows(select(terms).where(*wanted).order_by(_t.id))
        ]

    async def find(self, **values: object) -> list[Term]:
        """The terms that have these values in their fields."""
        return await self._load(*(_t[name] == value for name, value in values.items()))

    async def in_chat(self, chat_id: int) -> list[Term]:
        """A chat's terms, but for those of banned users."""
        banned = select(people.c.id).where(people.c.banned)
        return await self._load(_t.chat_id == chat_id, _t.user_id.not_in(banned))

    async def last_lesson(self, user_id: int, chat_id: int | None) -> int | None:
        """A user's latest lesson in one chat, or in any."""
        query = select(func.max(_t.lesson)).where(_t.user_id == user_id)
        if chat_id is not None:
            query = query.where(_t.chat_id == chat_id)
        lesson: int | None = await self._value(query)
        return lesson

    async def delete(self, ids: Collection[int]) -> None:
        """Delete terms."""
        for batch in batches(sorted(ids)):
            await self._run(delete(terms).where(_t.id.in_(batch)))
