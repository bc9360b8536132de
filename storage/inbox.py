"""Updates that Telegram has handed over and the bot has not finished with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

from sqlalchemy import bindparam, case, delete, exists, func, insert, or_, select, update

from storage.repository import LOCK_SPACE, Repository, now
from storage.schema import inbox, receipts

_QUEUED: Final = "queued"
_DETACHED: Final = "detached"  # Still being handled, but its chat need not wait for it.
_SET_ASIDE: Final = "set aside"

_earlier = inbox.alias("earlier")
_NEXT: Final = (
    select(inbox.c.id)
    .where(
        inbox.c.state == _QUEUED,
        inbox.c.owner.is_(None),
        ~exists().where(
            _earlier.c.chat_id == inbox.c.chat_id,
            _earlier.c.state == _QUEUED,
            _earlier.c.id < inbox.c.id,
        ),
    )
    .order_by(inbox.c.id)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True, of=inbox)
    .cte("next")
    .prefix_with("MATERIALIZED", dialect="postgresql")  # Run once, so that the limit holds.
)
_CLAIM: Final = (
    update(inbox)
    .where(inbox.c.id.in_(select(_NEXT.c.id)))
    .values(owner=bindparam("claimant"))
    .returning(inbox.c.sealed_event, inbox.c.event_id, inbox.c.chat_id, inbox.c.attempts)
)
_CHOSEN: Final = inbox.c.event_id.in_(bindparam("ids", expanding=True))
_FINISH: Final = delete(inbox).where(_CHOSEN).returning(inbox.c.event_id)
_BACKLOGS: Final = (
    select(inbox.c.chat_id, func.count())
    .where(inbox.c.chat_id.in_(bindparam("ids", expanding=True)), inbox.c.state == _QUEUED)
    .group_by(inbox.c.chat_id)
)


@dataclass(frozen=True)
class Letter:
    """An event in the inbox. The store does not read its content."""

    event_id: int
    chat_id: int
    content: bytes
    user_id: int | None = None
    quoted_user_id: int | None = None
    attempts: int = 0


class Inbox(Repository):
    """A queue per chat, shared by every process on the store."""

    async def unseen(self, event_ids: Collection[int]) -> set[int]:
        """Note these events as received, and return those that had not been."""
        statement = self._insert(receipts).on_conflict_do_nothing().returning(receipts.c.event_id)
        rows = [{"event_id": event_id, "at": now()} for event_id in sorted(event_ids)]
        return set(await self._column(statement, rows))

    async def backlogs(self, chat_ids: Collection[int]) -> dict[int, int]:
        """How many events wait in each of these chats, where any do."""
        return {row[0]: row[1] for row in await self._rows(_BACKLOGS, {"ids": list(chat_ids)})}

    async def add(self, letters: Sequence[Letter]) -> None:
        """Queue events."""
        rows = [
            {
                "event_id": letter.event_id,
                "chat_id": letter.chat_id,
                "user_id": letter.user_id,
                "quoted_user_id": letter.quoted_user_id,
                "sealed_event": self._cipher.seal(letter.content),
                "state": _QUEUED,
                "at": now(),
            }
            for letter in letters
        ]
        if rows:
            await self._run(insert(inbox), rows)

    async def claim(self, owner: int, most: int) -> list[Letter]:
        """Take the oldest event of each chat in which none is being handled."""
        return [
            Letter(event_id, chat_id, self._cipher.open(sealed), attempts=attempts)
            for sealed, event_id, chat_id, attempts in await self._rows(
                _CLAIM, {"claimant": owner, "most": most}
            )
        ]

    async def finish(self, event_ids: Sequence[int]) -> set[int]:
        """Delete handled events, and return those that were still there."""
        return set(await self._column(_FINISH, {"ids": event_ids}))

    async def detach(self, event_ids: Sequence[int]) -> None:
        """Let these events' chats move on while they are handled."""
        await self._run(update(inbox).where(_CHOSEN).values(state=_DETACHED), {"ids": event_ids})

    async def fail(self, event_ids: Sequence[int], tries: int) -> None:
        """Queue events again, or set them aside once they have had their tries."""
        state = case((inbox.c.attempts + 1 >= tries, _SET_ASIDE), else_=_QUEUED)
        change = update(inbox).where(_CHOSEN)
        change = change.values(attempts=inbox.c.attempts + 1, state=state, owner=None)
        await self._run(change, {"ids": event_ids})

    async def owners(self) -> list[int]:
        """The processes that hold claims."""
        return await self._column(
            select(inbox.c.owner).where(inbox.c.owner.is_not(None)).distinct()
        )

    async def owner_is_gone(self, owner: int) -> bool:
        """Whether another process's lock has ended. SQLite serves one bot at a time."""
        if self._connection.dialect.name == "sqlite":
            return True
        return bool(await self._value(select(func.pg_try_advisory_xact_lock(LOCK_SPACE, owner))))

    async def release(self, owner: int, keep: Collection[int] = ()) -> None:
        """Queue a process's claims again, except for these events."""
        held = update(inbox).where(inbox.c.owner == owner, inbox.c.event_id.not_in(keep))
        await self._run(held.values(owner=None, state=_QUEUED))

    async def first_effect(self, event_id: int) -> bool:
        """Mark an event as having taken effect. False if an interrupted try already did."""
        this = inbox.c.event_id == event_id
        if await self._value(select(inbox.c.applied).where(this)):
            return False
        await self._run(update(inbox).where(this).values(applied=True))
        return True

    async def cancel(self, event_id: int, chat_id: int, user_id: int) -> bool:
        """Delete a user's event that is being handled outside its chat's queue."""
        theirs = (
            inbox.c.event_id == event_id,
            inbox.c.chat_id == chat_id,
            inbox.c.user_id == user_id,
        )
        return bool(await self._run(delete(inbox).where(*theirs, inbox.c.state == _DETACHED)))

    async def holds(self, event_id: int) -> bool:
        """Whether an event is still there, and so has not been cancelled."""
        return await self._value(select(inbox.c.id).where(inbox.c.event_id == event_id)) is not None

    async def sizes(self) -> tuple[int, int]:
        """How many events are waiting, and how many were set aside."""
        aside = func.count().filter(inbox.c.state == _SET_ASIDE)
        ((total, set_aside),) = await self._rows(select(func.count(), aside).select_from(inbox))
        return total - set_aside, set_aside

    async def forget(self, user_id: int, request_id: int) -> None:
        """Delete the events from or quoting a user, but for their request and what follows it."""
        request = await self._value(select(inbox.c.id).where(inbox.c.event_id == request_id))
        theirs = delete(inbox).where(
            or_(inbox.c.user_id == user_id, inbox.c.quoted_user_id == user_id)
        )
        if request is not None:
            theirs = theirs.where(or_(inbox.c.id < request, inbox.c.state == _SET_ASIDE))
        await self._run(theirs)

    async def purge(self, before: int) -> None:
        """Delete events that were set aside before a time."""
        await self._run(delete(inbox).where(inbox.c.state == _SET_ASIDE, inbox.c.at < before))

    async def purge_receipts(self, before: int) -> int:
        """Delete a batch of receipts from before a time, and return how many."""
        old = select(receipts.c.event_id).where(receipts.c.at < before).limit(1_000)
        return await self._run(delete(receipts).where(receipts.c.event_id.in_(old)))
