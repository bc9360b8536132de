"""Turns a text into the bot's message about it, and finds a message's record again."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from bot.answers.corrections import Corrections
from bot.answers.routing import read_message
from bot.answers.verdicts import explain, judge
from bot.chat import asking, cards, lists
from bot.chat.turn import Turn
from bot.messages.replies import RefusalError, Reply
from classifier import NONE, UNKNOWN, Message
from storage import Answer, Listing, Record, now

R = TypeVar("R", bound=Record)


def new_record(turn: Turn, author_id: int | None) -> Record:
    """Who asked, where and when, for a message that has not been sent yet."""
    event = turn.event
    return Record(event.id, event.chat_id, 0, event.user_id, author_id, now())


def as_kind(kind: type[R], record: Record, **own: Any) -> R:
    """A record of some kind for the same message."""
    return kind(**{field.name: getattr(record, field.name) for field in fields(Record)}, **own)


async def answer_text(
    turn: Turn, record: Record, text: str, task: str | None
) -> tuple[Answer | Listing, Reply]:
    """Answer for a message's text, which may list several names. `task` overrules the routing."""
    corrections = await asking.corrections(turn, [text])
    message = read_message(text, task, corrections)
    if len(message.items) > 1:
        return await _answer_list(turn, record, text, message)
    return await answer_item(turn, record, text, message.task, corrections)


async def answer_item(
    turn: Turn, record: Record, text: str, task: str, corrections: Corrections | None
) -> tuple[Answer, Reply]:
    """Answer for one name or review."""
    if task == NONE:
        answer = as_kind(Answer, record, task=task, text=text, verdict=UNKNOWN, model_version="")
        return answer, cards.hint(turn.translate, answer)
    explained, version = await asking.ask(
        turn, task, len(text), lambda model: explain(model, text, corrections)
    )
    verdict = explained.result.verdict
    answer = as_kind(Answer, record, task=task, text=text, verdict=verdict, model_version=version)
    return answer, cards.card(turn.translate, answer, explained)


async def _answer_list(
    turn: Turn, record: Record, text: str, message: Message
) -> tuple[Listing, Reply]:
    _ = turn.translate
    if len(message.items) > lists.MAX_ITEMS:
        raise RefusalError(
            _(
                "That is over {most} names. Send them as a file, one to a line.",
                most=lists.MAX_ITEMS,
            )
        )
    corrections = await asking.corrections(turn, message.items)
    results, _version = await asking.ask(
        turn, message.task, len(text), lambda model: judge(model, message.items, corrections)
    )
    listing = as_kind(Listing, record, task=message.task, text=text)
    return listing, lists.listing(_, listing, message.items, results)


async def send(turn: Turn, record: Answer | Listing, reply: Reply) -> None:
    """Send an answer, and keep its record for its buttons."""
    if (message_id := await turn.say(reply)) is not None:
        turn.records.append(replace(record, message_id=message_id))
        turn.answered = record.task != NONE


async def pressed_record(turn: Turn, record_id: str) -> Record:
    """The record of the message whose button was pressed. Its id, chat and message must agree."""
    async with turn.services.store.read() as tx:
        record = await tx.records.in_message(turn.chat.id, turn.event.message_id)
    if not record or str(record.id) != record_id:
        raise turn.stale()
    return record


async def quoted_answer(turn: Turn) -> Answer | Listing | None:
    """The answer that a command replies to; without a reply, a private chat's latest."""
    quoted = turn.event.quoted
    if not (quoted.ours if quoted else turn.event.private):
        return None
    async with turn.services.store.read() as tx:
        if quoted:
            record = await tx.records.in_message(turn.chat.id, quoted.message_id)
        else:
            record = await tx.records.latest(turn.chat.id)
    return record if isinstance(record, Answer | Listing) else None
