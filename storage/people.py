"""Users: their language, their consent, and bans."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from sqlalchemy import bindparam, delete, select, union, update

from storage.repository import Repository, now
from storage.schema import (
    RECORDS,
    chats,
    consents,
    corrections,
    people,
    remarks,
    tallies,
    terms,
    waiting,
    watchers,
)
from storage.watches import Watches

_BY_ID: Final = select(people).where(people.c.id.in_(bindparam("ids", expanding=True)))


@dataclass(frozen=True)
class Person:
    """A user who has no row has these defaults."""

    id: int
    language: str | None = None
    banned: bool = False


class People(Repository):
    """Consent is per user and chat."""

    async def get(self, ids: Collection[int]) -> dict[int, Person]:
        """These users."""
        found = {row.id: Person(*row) for row in await self._rows(_BY_ID, {"ids": list(ids)})}
        return {user_id: found.get(user_id) or Person(user_id) for user_id in ids}

    async def set_language(self, user_id: int, language: str | None) -> None:
        """Choose a language, or None to follow Telegram's."""
        await self._put(people, id=user_id, language=language)

    async def set_banned(self, user_id: int, banned: bool) -> None:
        """Ban or unban."""
        await self._put(people, id=user_id, banned=banned)

    async def consenting_chats(self, user_id: int | None) -> dict[int, int]:
        """The chats in which a user agreed, and when."""
        agreed = select(consents.c.chat_id, consents.c.at).where(consents.c.user_id == user_id)
        return {row.chat_id: row.at for row in await self._rows(agreed)}

    async def agree(self, user_id: int, chat_id: int) -> None:
        """Record consent."""
        row = self._insert(consents).values(user_id=user_id, chat_id=chat_id, at=now())
        await self._run(row.on_conflict_do_nothing())

    async def withdraw(self, user_id: int, chat_id: int) -> None:
        """Delete the consent for one chat."""
        await self._run(
            delete(consents).where(consents.c.user_id == user_id, consents.c.chat_id == chat_id)
        )

    async def forget(self, user_id: int) -> None:
        """Delete a user. A ban stays."""
        await Watches(self._connection, self._cipher).forget(user_id)
        await self._run(delete(consents).where(consents.c.user_id == user_id))
        await self._run(delete(people).where(people.c.id == user_id, ~people.c.banned))
        await self._run(update(people).where(people.c.id == user_id).values(language=None))

    async def banned(self) -> list[int]:
        """The banned users."""
        return await self._column(select(people.c.id).where(people.c.banned))

    async def every_consent(self) -> list[tuple[int, int]]:
        """The user and the chat of each consent."""
        return [(row.user_id, row.chat_id) for row in await self._rows(select(consents))]

    async def everyone(self) -> list[int]:
        """Every user whom the store mentions. A private chat has its user's id."""
        columns = (
            people.c.id,
            consents.c.user_id,
            waiting.c.user_id,
            corrections.c.user_id,
            corrections.c.author_id,
            terms.c.user_id,
            watchers.c.user_id,
            remarks.c.author_id,
            *(column for table in RECORDS for column in (table.c.asker_id, table.c.author_id)),
            chats.c.id,
            tallies.c.chat_id,
        )
        return [
            user for user in await self._column(union(*map(select, columns))) if (user or 0) > 0
        ]
