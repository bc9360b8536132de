"""Votes that wait for their voter's consent."""

from typing import NamedTuple

from sqlalchemy import delete, select

from storage.records import Answer
from storage.repository import Repository
from storage.schema import answers, waiting


class HeldVote(NamedTuple):
    """A verdict that someone chose for the answer in a message."""

    message_id: int
    shown: str
    """What the answer said at that moment."""
    verdict: str


class Waiting(Repository):
    """A waiting vote ends with its answer."""

    async def hold(self, event_id: int, user_id: int, answer: Answer, verdict: str) -> None:
        """Keep a vote until its user has been asked for consent."""
        row = self._insert(waiting).values(
            event_id=event_id,
            user_id=user_id,
            answer_id=answer.id,
            shown=answer.verdict,
            verdict=verdict,
        )
        await self._run(row.on_conflict_do_nothing())

    async def take(self, user_id: int, chat_id: int) -> list[HeldVote]:
        """Remove and return a user's waiting votes in a chat, oldest first."""
        theirs = (
            select(waiting.c.id, answers.c.message_id, waiting.c.shown, waiting.c.verdict)
            .join(answers)
            .where(waiting.c.user_id == user_id, answers.c.chat_id == chat_id)
        )
        rows = await self._rows(theirs.order_by(waiting.c.id))
        await self._run(delete(waiting).where(waiting.c.id.in_([row.id for row in rows])))
        return [HeldVote(*row[1:]) for row in rows]

    async def forget(self, user_id: int) -> None:
        """Delete a user's waiting votes in every chat."""
        await self._run(delete(waiting).where(waiting.c.user_id == user_id))
