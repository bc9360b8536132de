"""What was taken back, kept so that no backup or export can bring it back.

It holds no text, and names no user: only keyed hashes, and the random numbers of deleted votes.
"""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from typing import Final

from sqlalchemy import delete, select

from storage.repository import Repository, now
from storage.schema import forgotten, removed

_UID_BITS: Final = 63  # What a signed 64-bit column holds.


def new_uid() -> int:
    """A number for a new vote, which stays with it in every backup and export."""
    return secrets.randbits(_UID_BITS)


def derived_uid(user_id: int, task: str, verdict: str, at: int, first_digest: bytes) -> int:
    """The number of a vote stored under revision 0001, the same from a store and from an export."""
    facts = f"{user_id} {task} {verdict} {at} {first_digest.hex()}"
    return int.from_bytes(hashlib.sha256(facts.encode()).digest()) >> (256 - _UID_BITS)


class Ledger(Repository):
    """Requests by keyed hash, and deleted votes by their `uid`."""

    def forgetting(self, user_id: int) -> int:
        """The keyed hash of a user's request to be forgotten."""
        return self._cipher.number(f"user {user_id} in None")

    def withdrawal(self, user_id: int, chat_id: int) -> int:
        """The keyed hash of a user's withdrawal in one chat."""
        return self._cipher.number(f"user {user_id} in {chat_id}")

    def unwatching(self, user_id: int, chat_id: int) -> int:
        """The keyed hash of the end of an admin's watch on a group."""
        return self._cipher.number(f"user {user_id} unwatched {chat_id}")

    def unbanning(self, user_id: int) -> int:
        """The keyed hash of the lifting of a user's ban."""
        return self._cipher.number(f"user {user_id} unbanned")

    async def note(self, request: int) -> None:
        """Record when a request was last made. A repeat is always later, even within a second."""
        last = await self._value(select(forgotten.c.at).where(forgotten.c.person == request))
        await self._put(forgotten, person=request, at=max(now(), (last or 0) + 1))

    async def set_requests(self, requests: Mapping[int, int]) -> None:
        """Replace every request."""
        await self._run(delete(forgotten))
        if requests:
            rows = [{"person": request, "at": at} for request, at in requests.items()]
            await self._run(self._insert(forgotten), rows)

    async def requests(self) -> dict[int, int]:
        """The time of each request, by keyed hash."""
        return {row.person: row.at for row in await self._rows(select(forgotten))}

    async def note_removed(self, uids: Collection[int]) -> None:
        """Record that these votes were deleted."""
        if uids:
            rows = [{"uid": uid} for uid in uids]
            await self._run(self._insert(removed).on_conflict_do_nothing(), rows)

    async def removed(self) -> set[int]:
        """Every vote that was deleted."""
        return set(await self._column(select(removed.c.uid)))
