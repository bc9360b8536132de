"""Updates that Telegram has handed over and the bot has not finished with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Final

from cryptography.exceptions import InvalidTag
from sqlalchemy import Select, Update, bindparam, delete, exists, func, or_, select, update

from storage.repository import LOCK_SPACE, Repository, now
from storage.schema import inbox, receipts

_QUEUED: Final = "queued"
_DETACHED: Final = "detached"  # Still being handled, but its chat need not wait for it.
_SET_ASIDE: Final = "set aside"
SUSPECT_AFTER: Final = 2
"""An event that was in hand at this many deaths of a process may be their cause."""


def _claiming(wanted: Select[Any]) -> Update:
    chosen = (
        wanted.where(inbox.c.owner.is_(None), inbox.c.state != _SET_ASIDE)
        .limit(bindparam("most"))
        .with_for_update(skip_locked=True, of=inbox)
        .cte("next")
        .prefix_with("MATERIALIZED", dialect="postgresql")  # Run once, so that the limit holds.
    )
    return (
        update(inbox)
        .where(inbox.c.id.in_(select(chosen.c.id)))
        .values(owner=bindparam("claimant"))
        .returning(inbox)
    )


_earlier = inbox.alias("earlier")
_CLAIM: Final = _claiming(
    select(inbox.c.id)
    .where(
        inbox.c.crashes < SUSPECT_AFTER,
        ~exists().where(
            _earlier.c.chat_id == inbox.c.chat_id,
            _earlier.c.state == _QUEUED,
            _earlier.c.id < inbox.c.id,
        ),
    )
    .order_by(inbox.c.id)
)
_CLAIM_NEW_SUSPECTS: Final = _claiming(
    select(inbox.c.id)
    .where(inbox.c.crashes == SUSPECT_AFTER, inbox.c.state == _QUEUED)
    .order_by(inbox.c.id)
)
# Those that hold a chat up go first, and the likeliest culprits last.
_SUSPECTS: Final = (
    select(inbox.c.id)
    .where(inbox.c.crashes >= SUSPECT_AFTER)
    .order_by(inbox.c.state == _DETACHED, inbox.c.crashes, inbox.c.id)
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
    """The chat in whose queue it waits."""
    content: bytes
    """Empty if it cannot be decrypted."""
    user_id: int | None = None
    quoted_user_id: int | None = None
    attempts: int = 0
    crashes: int = 0
    """How many processes died with it in hand."""
    detached: bool = False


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

    async def count_past(self, place: int, chat_id: int, user_id: int | None) -> int:
        """How many of a user's events wait in a chat beyond a place in its queue."""
        queue = select(inbox.c.user_id).where(inbox.c.chat_id == chat_id, inbox.c.state == _QUEUED)
        beyond = queue.order_by(inbox.c.id).offset(place).subquery()
        return int(await self._value(select(func.count()).where(beyond.c.user_id == user_id)))

    async def add(self, letters: Sequence[Letter]) -> None:
        """Queue events, but for any whose id is there already."""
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
            await self._run(self._insert(inbox).on_conflict_do_nothing(), rows)

    async def claim(self, owner: int, most: int) -> list[Letter]:
        """Take the oldest event of each chat in which none is being handled. Suspects stay."""
        return await self._take(_CLAIM, owner, most)

    async def claim_new_suspects(self, owner: int, most: int) -> list[Letter]:
        """Take events that have only just become suspect, and that hold their chats up."""
        return await self._take(_CLAIM_NEW_SUSPECTS, owner, most)

    async def claim_suspect(self, owner: int, *, or_detached: bool) -> list[Letter]:
        """Take one suspect event, if there is any."""
        wanted = _SUSPECTS if or_detached else _SUSPECTS.where(inbox.c.state == _QUEUED)
        return await self._take(_claiming(wanted), owner, 1)

    async def _take(self, claim: Update, owner: int, most: int) -> list[Letter]:
        return [
            Letter(
                row.event_id,
                row.chat_id,
                self._open(row.sealed_event),
                row.user_id,
                row.quoted_user_id,
                row.attempts,
                row.crashes,
                row.state == _DETACHED,
            )
            for row in await self._rows(claim, {"claimant": owner, "most": most})
        ]

    def _open(self, sealed: bytes) -> bytes:
        try:
            return self._cipher.open(sealed)
        except (InvalidTag, ValueError, TypeError):  # Altered, cut short, or not even bytes.
            return b""

    async def finish(self, event_ids: Sequence[int]) -> set[int]:
        """Delete handled events, and return those that were still there."""
        return set(await self._column(_FINISH, {"ids": event_ids}))

    async def detach(self, event_ids: Sequence[int]) -> None:
        """Let these events' chats move on while they are handled."""
        await self._run(update(inbox).where(_CHOSEN).values(state=_DETACHED), {"ids": event_ids})

    async def fail(self, event_ids: Sequence[int]) -> None:
        """Count a failed try against events, and let them be claimed again."""
        change = update(inbox).where(_CHOSEN).values(attempts=inbox.c.attempts + 1, owner=None)
        await self._run(change, {"ids": event_ids})

    async def set_aside(self, event_ids: Sequence[int]) -> None:
        """Give events up. They are counted until they are purged."""
        change = update(inbox).where(_CHOSEN).values(state=_SET_ASIDE, owner=None)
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

    async def release(self, owner: int, keep: Collection[int] = (), *, died: bool = False) -> None:
        """Free a process's claims, except for these events. If it `died`, count that on each."""
        held = update(inbox).where(inbox.c.owner == owner, inbox.c.event_id.not_in(keep))
        await self._run(held.values(owner=None, crashes=inbox.c.crashes + int(died)))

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
