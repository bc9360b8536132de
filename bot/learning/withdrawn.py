"""What a store has seen taken back, applied to rows that come from a backup or an export."""

from dataclasses import dataclass, replace
from typing import Self

from bot.learning import removal
from bot.learning.moving import move_chat
from storage import Correction, Transaction
from storage.ledger import Ledger


@dataclass(frozen=True)
class Withdrawn:
    """One store's ledger, with the bans and the group upgrades that are needed to read it."""

    ledger: Ledger
    requests: dict[int, int]
    removed: set[int]
    banned: list[int]
    moves: dict[int, int]
    former_ids: dict[int, int]

    @classmethod
    async def of(cls, tx: Transaction) -> Self:
        """Read it from a store."""
        moves = await tx.chats.moves()
        return cls(
            tx.ledger,
            await tx.ledger.requests(),
            await tx.ledger.removed(),
            await tx.people.banned(),
            moves,
            {new: old for old, new in moves.items()},
        )

    def _ids_of(self, chat_id: int) -> set[int]:
        """A request may have been made under a chat's id, or its former one."""
        return {chat_id, self.former_ids.get(chat_id, chat_id)}

    def _withdrawals(self, user_id: int, chat_id: int) -> list[int]:
        """The requests that would end a consent."""
        return [self.ledger.withdrawal(user_id, own) for own in self._ids_of(chat_id)]

    def moved(self, vote: Correction) -> Correction:
        """A vote under the id that its chat has now."""
        return replace(vote, chat_id=self.moves.get(vote.chat_id, vote.chat_id))

    def covers(self, vote: Correction) -> bool:
        """Whether a vote was deleted, or its user or author has since withdrawn or left."""
        requests = [
            request
            for user in {vote.user_id, vote.author_id or vote.user_id}
            for request in (self.ledger.forgetting(user), *self._withdrawals(user, vote.chat_id))
        ]
        since = max(self.requests.get(request, -1) for request in requests)
        return vote.uid in self.removed or 0 < vote.at <= since

    async def apply(self, backup: Transaction) -> int:
        """Take the same out of a backup. Returns how many users' requests it had not seen."""
        for old, new in self.moves.items() - (await backup.chats.moves()).items():
            await move_chat(backup, old, new)
        known = await backup.ledger.requests()
        later = {request for request, at in self.requests.items() if at > known.get(request, 0)}
        withdrawing = [
            consent
            for consent in await backup.people.every_consent()
            if not later.isdisjoint(self._withdrawals(*consent))
        ]
        leaving = [u for u in await backup.people.everyone() if self.ledger.forgetting(u) in later]
        for user_id, chat_id in withdrawing:
            await removal.withdraw(backup, user_id, chat_id)
        for user_id in leaving:
            await removal.forget(backup, user_id)
        votes = await backup.corrections.find()
        await removal.delete(backup, [vote for vote in votes if vote.uid in self.removed])
        terms = await backup.terms.find()
        await removal.delete_terms(backup, [term for term in terms if term.uid in self.removed])
        await self._apply_bans(backup, later)
        await self._end_watches(backup, later)
        await backup.ledger.note_removed(self.removed)
        # With their own times, not those of having been applied again.
        await backup.ledger.set_requests(known | {r: self.requests[r] for r in later})
        return len(withdrawing) + len(leaving)

    async def _apply_bans(self, backup: Transaction, later: set[int]) -> None:
        banned_then = set(await backup.people.banned())
        for user_id in set(self.banned) - banned_then:
            await removal.set_banned(backup, user_id, True)
        for user_id in banned_then - set(self.banned):
            if self.ledger.unbanning(user_id) in later:
                await removal.set_banned(backup, user_id, False)

    async def _end_watches(self, backup: Transaction, later: set[int]) -> None:
        for watcher in await backup.watches.watchers():
            user_id, chat_id = watcher.user_id, watcher.chat_id
            if any(self.ledger.unwatching(user_id, own) in later for own in self._ids_of(chat_id)):
                await backup.watches.stop(chat_id=chat_id, user_id=user_id)
