"""Watched groups, and the admins who asked for them. A group's rows end with its last watcher."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Final

from sqlalchemy import ColumnElement, Row, bindparam, delete, or_, select, update

from storage.ledger import Ledger
from storage.repository import Repository
from storage.schema import remarks, watched_groups, watchers

_g, _w = watched_groups.c, watchers.c
_BY_ID: Final = select(watched_groups).where(
    or_(*(column.in_(bindparam("ids", expanding=True)) for column in (_g.id, _g.former_id)))
)
_COUNT: Final = (
    update(watched_groups)
    .where(_g.id == bindparam("chat"), _g.last_message_id < bindparam("last"))
    .values(messages=_g.messages + bindparam("more"), last_message_id=bindparam("last"))
)


@dataclass(frozen=True)
class WatchedGroup:
    """A group that at least one admin watches."""

    id: int
    title: str
    former_id: int | None
    """Its id before it became a supergroup."""
    notice_id: int | None
    """The message in which the bot said that it is watching; 0 if that was under `former_id`."""
    messages: int
    """How many have been read in all."""
    last_message_id: int
    """The last one counted, so that an update that comes twice counts once."""


@dataclass(frozen=True)
class Watcher:
    """One admin's watch on one group."""

    chat_id: int
    user_id: int
    language: str
    """That of their Telegram, for messages that answer nobody."""
    since: float
    """When their last digest ended, or else when they began to watch."""
    messages_since: int
    """The group's `messages` at that time."""
    before: float | None = None
    """When their last digest began."""
    messages_before: int = 0
    unreachable_since: int | None = None
    zone: str | None = None
    hour: int | None = None
    """Of their regular digest, if they want one."""
    weekday: int | None = None
    """Monday is 0. None for a daily digest."""
    next_digest: int | None = None


class Watches(Repository):
    """Who watches what."""

    def _group(self, row: Row[*tuple[Any, ...]]) -> WatchedGroup:
        fields = row._asdict()
        return WatchedGroup(title=self._cipher.open_text(fields.pop("sealed_title")), **fields)

    async def groups(self, chat_ids: Collection[int]) -> dict[int, WatchedGroup]:
        """Those of these chats that are watched, by the id asked for, present or former."""
        found = [self._group(row) for row in await self._rows(_BY_ID, {"ids": list(chat_ids)})]
        return {
            own: group
            for group in found
            for own in (group.id, group.former_id)
            if own is not None and own in chat_ids
        }

    async def group(self, chat_id: int) -> WatchedGroup | None:
        """One of `groups`."""
        return (await self.groups([chat_id])).get(chat_id)

    async def groups_of(self, user_id: int) -> list[WatchedGroup]:
        """The groups that an admin watches, by title."""
        rows = await self._rows(select(watched_groups).join(watchers).where(_w.user_id == user_id))
        return sorted(map(self._group, rows), key=lambda group: (group.title, group.id))

    async def _watchers(self, *wanted: ColumnElement[bool]) -> list[Watcher]:
        query = select(watchers).where(*wanted).order_by(_w.chat_id, _w.user_id)
        return [Watcher(**row._asdict()) for row in await self._rows(query)]

    async def watchers(self, **values: int) -> list[Watcher]:
        """The watches with these fields."""
        return await self._watchers(*(_w[name] == value for name, value in values.items()))

    async def awaiting_digests(self, at: float) -> list[Watcher]:
        """The watches whose regular digest is due."""
        return await self._watchers(_w.next_digest <= int(at))

    async def start(
        self, chat_id: int, title: str, user_id: int, language: str, at: float
    ) -> WatchedGroup:
        """Add a watch. One that exists already keeps its digests."""
        await self._put(watched_groups, id=chat_id, sealed_title=self._cipher.seal_text(title))
        group = (await self.groups([chat_id]))[chat_id]
        row = self._insert(watchers).values(
            chat_id=chat_id,
            user_id=user_id,
            language=language,
            since=at,
            messages_since=group.messages,
        )
        await self._run(
            row.on_conflict_do_update(
                index_elements=watchers.primary_key, set_={"language": language}
            )
        )
        return group

    async def set(self, chat_id: int, user_id: int, **fields: object) -> None:
        """Change these fields of a `Watcher`, if it still exists."""
        theirs = _w.chat_id == chat_id, _w.user_id == user_id
        await self._run(update(watchers).where(*theirs).values(fields))

    async def set_notice(self, chat_id: int, message_id: int) -> None:
        """Record that the group has been told."""
        await self._run(update(watched_groups).where(_g.id == chat_id).values(notice_id=message_id))

    async def rename(self, chat_id: int, title: str) -> None:
        """Keep a group's title current."""
        sealed = self._cipher.seal_text(title)
        await self._run(update(watched_groups).where(_g.id == chat_id).values(sealed_title=sealed))

    async def count(self, read: dict[int, list[int]]) -> None:
        """Count the messages, by group and id, that have been read."""
        rows = [{"chat": chat, "more": len(ids), "last": max(ids)} for chat, ids in read.items()]
        if rows:
            await self._run(_COUNT, rows)

    async def stop(self, **values: int) -> list[Watcher]:
        """End the watches with these fields, for good: no restore brings them back."""
        ended, ledger = await self.watchers(**values), Ledger(self._connection, self._cipher)
        for watcher in ended:
            await ledger.note(ledger.unwatching(watcher.user_id, watcher.chat_id))
            theirs = _w.chat_id == watcher.chat_id, _w.user_id == watcher.user_id
            await self._run(delete(watchers).where(*theirs))
            if not await self.watchers(chat_id=watcher.chat_id):
                await self._run(delete(watched_groups).where(_g.id == watcher.chat_id))
        return ended

    async def stop_unreachable(self, before: int) -> None:
        """End the watches of admins who could not be written to since before a time."""
        for watcher in await self._watchers(_w.unreachable_since < before):
            await self.stop(chat_id=watcher.chat_id, user_id=watcher.user_id)

    async def forget(self, user_id: int) -> None:
        """End a user's watches, and delete what was noted of their messages in any group."""
        await self.stop(user_id=user_id)
        await self._run(delete(remarks).where(remarks.c.author_id == user_id))

    async def move(self, old: int, new: int) -> None:
        """Follow a group into its supergroup, where messages are numbered afresh."""
        groups = await self.groups([old, new])
        if old not in groups or groups[old].id == new:
            return
        if new in groups:  # It was set up again before word of the move came.
            await self._run(delete(watched_groups).where(_g.id == old))
            return
        await self._run(update(remarks).where(remarks.c.chat_id == old).values(message_id=None))
        notice_id = None if groups[old].notice_id is None else 0
        await self._run(
            update(watched_groups)
            .where(_g.id == old)
            .values(id=new, former_id=old, notice_id=notice_id, last_message_id=0)
        )
