"""Users: their language, their consent, and bans."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from sqlalchemy import bindparam, delete, select, union, update

from storage.repository import Repository, now
from storage.schema import RECORDS, consents, corrections, forgotten, people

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
        await self.note_request(self.pseudonym(user_id, chat_id), now())

    async def forget(self, user_id: int) -> None:
        """Delete a user. A ban stays, and so does a keyed hash by which a restore forgets again."""
        await self._run(delete(consents).where(consents.c.user_id == user_id))
        await self._run(delete(people).where(people.c.id == user_id, ~people.c.banned))
        await self._run(update(people).where(people.c.id == user_id).values(language=None))
        await self.note_request(self.pseudonym(user_id), now())

    async def note_request(self, pseudonym: int, at: int) -> None:
        """Record when a user, known by a keyed hash, last withdrew or asked to be forgotten."""
        await self._put(forgotten, person=pseudonym, at=at)

    async def requests(self) -> dict[int, int]:
        """The time of each request, by keyed hash."""
        return {row.person: row.at for row in await self._rows(select(forgotten))}

    async def by_pseudonym(self) -> dict[int, tuple[int, int | None]]:
        """Every user whom the store mentions, and every consent's user and chat."""
        columns = (
            people.c.id,
            consents.c.user_id,
            *(column for table in RECORDS for column in (table.c.asker_id, table.c.author_id)),
            corrections.c.user_id,
            corrections.c.author_id,
        )
        users = [(user, None) for user in await self._column(union(*map(select, columns))) if user]
        agreed = [(row.user_id, row.chat_id) for row in await self._rows(select(consents))]
        return {self.pseudonym(*who): who for who in (*users, *agreed)}

    def pseudonym(self, user_id: int, chat_id: int | None = None) -> int:
        """The keyed hash of a user, or of a user in one chat."""
        return self._cipher.number(f"user {user_id} in {chat_id}")
