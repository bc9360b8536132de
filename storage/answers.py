"""Answers, kept while their buttons live, and daily counts of them, kept for good."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from sqlalchemy import ColumnElement, and_, delete, or_, select, update

from storage.repository import DAY, Repository, now
from storage.schema import answers, tallies, waiting

LIFETIME: Final = 7 * DAY
ALL_CHATS: Final = 0


@dataclass(frozen=True)
class Answer:
    """What the bot said about a text, and in which message."""

    id: int
    chat_id: int
    message_id: int
    asker_id: int | None
    author_id: int | None
    """Who wrote the text; None if that is not one known person."""
    task: str
    text: str
    label: str
    model_version: str
    at: int


_FIELDS: Final = [name for name in Answer.__dataclass_fields__ if name != "text"]


class Answers(Repository):
    """Answers, and the corrections of them that wait for consent."""

    async def add(self, given: Sequence[Answer]) -> None:
        """Store answers."""
        rows = [
            {name: getattr(answer, name) for name in _FIELDS}
            | {"sealed_text": self._cipher.seal_text(answer.text)}
            for answer in given
        ]
        await self._run(self._insert(answers).on_conflict_do_nothing(), rows)

    async def replace(self, answer: Answer) -> None:
        """Store an answer in place of whatever its message held."""
        same = answers.c.chat_id == answer.chat_id, answers.c.message_id == answer.message_id
        await self._run(delete(answers).where(or_(and_(*same), answers.c.id == answer.id)))
        await self.add([answer])

    async def revise(self, answer: Answer) -> None:
        """Store what an answer's message says now."""
        said = {"task": answer.task, "label": answer.label, "model_version": answer.model_version}
        await self._run(update(answers).where(answers.c.id == answer.id).values(said))

    async def _find(self, *wanted: ColumnElement[bool], most: int | None = 1) -> list[Answer]:
        alive = select(answers).where(*wanted, answers.c.at + LIFETIME > now())
        rows = await self._rows(alive.order_by(answers.c.message_id.desc()).limit(most))
        return [
            Answer(
                **{name: getattr(row, name) for name in _FIELDS},
                text=self._cipher.open_text(row.sealed_text),
            )
            for row in rows
        ]

    async def in_message(self, chat_id: int, message_id: int | None) -> Answer | None:
        """The answer in a message, or with None the chat's latest."""
        wanted = [] if message_id is None else [answers.c.message_id == message_id]
        return next(iter(await self._find(answers.c.chat_id == chat_id, *wanted)), None)

    async def of_author(self, user_id: int) -> list[Answer]:
        """The answers about a user's texts."""
        return await self._find(answers.c.author_id == user_id, most=None)

    async def hold(self, event_id: int, user_id: int, answer_id: int, label: str) -> None:
        """Keep a correction until its user has been asked for consent."""
        row = {"event_id": event_id, "user_id": user_id, "answer_id": answer_id, "label": label}
        await self._run(self._insert(waiting).values(row).on_conflict_do_nothing())

    async def take_held(self, user_id: int, chat_id: int) -> list[tuple[Answer, str]]:
        """Remove and return a user's waiting corrections in a chat, oldest first."""
        theirs = select(waiting).join(answers).where(waiting.c.user_id == user_id)
        rows = await self._rows(theirs.where(answers.c.chat_id == chat_id).order_by(waiting.c.id))
        await self._run(delete(waiting).where(waiting.c.id.in_([row.id for row in rows])))
        found = [(await self._find(answers.c.id == row.answer_id), row.label) for row in rows]
        return [(alive[0], label) for alive, label in found if alive]

    async def forget(self, user_id: int) -> None:
        """Delete the answers to a user, and those about their texts."""
        await self._run(delete(waiting).where(waiting.c.user_id == user_id))
        theirs = or_(answers.c.asker_id == user_id, answers.c.author_id == user_id)
        await self._run(delete(answers).where(theirs))

    async def purge(self, before: int) -> int:
        """Delete a batch of answers from before a time, and return how many."""
        old = select(answers.c.number).where(answers.c.at < before).limit(500)
        return await self._run(delete(answers).where(answers.c.number.in_(old)))

    async def tally(self, chat_ids: Sequence[int]) -> None:
        """Count an answer today for each of these chats, and for the whole bot."""
        counts = Counter(chat_ids) + Counter({ALL_CHATS: len(chat_ids)})
        insert = self._insert(tallies)
        add = insert.on_conflict_do_update(
            index_elements=tallies.primary_key,
            set_={"answers": tallies.c.answers + insert.excluded.answers},
        )
        today = now() // DAY
        # In one order, so that two replicas cannot deadlock.
        rows = [{"chat_id": c, "day": today, "answers": n} for c, n in sorted(counts.items())]
        await self._run(add, rows)

    async def by_day(self, chat_id: int) -> dict[int, int]:
        """A chat's answers, or those of `ALL_CHATS`, by days since 1970."""
        rows = await self._rows(select(tallies).where(tallies.c.chat_id == chat_id))
        return {row.day: row.answers for row in rows}
