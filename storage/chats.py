"""Chats and their settings."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from sqlalchemy import bindparam, delete, literal, select, tuple_, update

from storage.repository import Repository
from storage.schema import (
    RECORDS,
    chats,
    consents,
    corrections,
    moves,
    scopes,
    tallies,
    terms,
    versions,
)
from storage.watches import Watches

_BY_ID: Final = select(chats).where(chats.c.id.in_(bindparam("ids", expanding=True)))


@dataclass(frozen=True)
class Chat:
    """A chat's settings. One that was never set up or taught has no row, and these defaults."""

    id: int
    language: str | None = None
    last_language: str | None = None
    """The language of the last correction, for notices that answer nobody."""
    admins_only: bool = False
    auto_label: bool = False
    stored: bool = False


class Chats(Repository):
    """Settings by chat."""

    async def get(self, ids: Collection[int]) -> dict[int, Chat]:
        """These chats."""
        rows = await self._rows(_BY_ID, {"ids": list(ids)})
        found = {row.id: Chat(**row._asdict(), stored=True) for row in rows}
        return {chat_id: found.get(chat_id) or Chat(chat_id) for chat_id in ids}

    async def set(self, chat_id: int, **settings: str | bool | None) -> None:
        """Store a chat, with these fields of `Chat` changed."""
        await self._put(chats, id=chat_id, **settings)

    async def move(self, old: int, new: int) -> None:
        """Carry a group's rows over to the supergroup that it became. Repeating it is harmless."""
        await self._put(moves, old_id=old, new_id=new)
        if await self._value(select(versions.c.id).where(versions.c.chat_id == old).limit(1)):
            await self._run(delete(versions).where(versions.c.chat_id == new))
        for column in chats.c.id, consents.c.chat_id, scopes.c.chat_id, tallies.c.chat_id:
            # Rows that the supergroup got before word of the move give way to the group's.
            table, kept = column.table, column.table.alias()
            rest = [key.name for key in table.primary_key if key is not column]
            twins = select(literal(new, column.type), *(kept.c[name] for name in rest)).where(
                kept.c[column.name] == old
            )
            clash = tuple_(column, *(table.c[name] for name in rest)).in_(twins)
            await self._run(delete(table).where(clash))
            await self._run(update(table).where(column == old).values({column: new}))
        for table in corrections, terms, versions:
            await self._run(update(table).where(table.c.chat_id == old).values(chat_id=new))
        await Watches(self._connection, self._cipher).move(old, new)
        # Messages are numbered afresh in the supergroup, so the old buttons end here.
        for table in RECORDS:
            await self._run(delete(table).where(table.c.chat_id == old))

    async def moves(self) -> dict[int, int]:
        """The supergroup that each upgraded group became. A supergroup never moves again."""
        return {row.old_id: row.new_id for row in await self._rows(select(moves))}

    async def current_id(self, chat_id: int) -> int:
        """The id that a chat has now."""
        return await self._value(select(moves.c.new_id).where(moves.c.old_id == chat_id)) or chat_id

    async def forget(self, chat_id: int) -> None:
        """Delete a private chat's settings, counts and terms."""
        await self._run(delete(chats).where(chats.c.id == chat_id))
        for table in tallies, scopes, terms, versions:
            await self._run(delete(table).where(table.c.chat_id == chat_id))
