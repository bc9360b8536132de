"""Turns a text into the bot's message about it, and finds a message's record again."""

from dataclasses import fields, replace
from typing import Any, Final, TypeVar

from bot.answers.corrections import Corrections
from bot.answers.items import judge_items
from bot.answers.messages import Message, Request, as_corrected, find_request, read_message
from bot.chat import asking, cards, lists
from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.replies import RefusalError, Reply
from classifier import NONE, UNKNOWN
from storage import Answer, Listing, Record, now

_LIST_ITEM: Final = 50  # Each item takes about as long as this many characters of one text.
R = TypeVar("R", bound=Record)


def new_record(turn: Turn, author_id: int | None) -> Record:
    """Who asked, where and when, for a message that has not been sent yet."""
    event = turn.event
    return Record(event.id, event.chat_id, 0, event.user_id, author_id, now())


def as_kind(kind: type[R], record: Record, **own: Any) -> R:
    """A record of some kind for the same message."""
    return kind(**{field.name: getattr(record, field.name) for field in fields(Record)}, **own)


async def understand(
    turn: Turn, typed: str, task: str | None
) -> tuple[Message, Corrections | None]:
    """What a message asks about, and the chat's votes on that. `task` overrules the routing."""
    request = find_request(typed, task)
    corrections = await asking.corrections(turn, {typed, request.text})
    whole = as_corrected(typed, request, corrections)
    message = await asking.route(turn, replace(whole, task=task or whole.task), corrections)
    return message, corrections


async def answer_message(
    turn: Turn,
    record: Record,
    message: Message,
    corrections: Corrections | None,
    typed: str | None = None,
) -> tuple[Answer | Listing, Reply]:
    """Answer for one text, or for a list. `typed` is the whole of what was sent."""
    if len(message.items) > 1:
        return await _answer_list(turn, record, message)
    says_what = typed not in (None, message.text)
    return await answer_item(turn, record, message.text, message.task, corrections, says_what)


async def answer_item(
    turn: Turn,
    record: Record,
    text: str,
    task: str,
    corrections: Corrections | None,
    says_what: bool = False,
) -> tuple[Answer, Reply]:
    """Answer for one name or review. With `says_what`, the answer quotes it."""
    if task == NONE:
        answer = as_kind(Answer, record, task=task, text=text, verdict=UNKNOWN, model_version="")
        return answer, cards.hint(turn.translate, answer)
    explained, version = await asking.explain(turn, task, text, corrections)
    verdict = explained.result.verdict
    answer = as_kind(Answer, record, task=task, text=text, verdict=verdict, model_version=version)
    return answer, cards.card(turn.translate, answer, explained, says_what)


async def _answer_list(turn: Turn, record: Record, message: Message) -> tuple[Listing, Reply]:
    _ = turn.translate
    if len(message.items) > lists.MAX_ITEMS:
        raise RefusalError(_(words.OF_TASK[message.task].too_many, most=lists.MAX_ITEMS))
    corrections = await asking.corrections(turn, message.items)
    results, _version = await asking.ask(
        turn,
        message.task,
        _LIST_ITEM * len(message.items) + len(message.text),
        lambda model: judge_items(model, message.items, corrections),
    )
    listing = as_kind(Listing, record, task=message.task, text=message.text)
    return listing, lists.listing(_, listing, message.items, results)


def items_of(listing: Listing) -> tuple[str, ...]:
    """The items that a list's message shows."""
    return read_message(Request(listing.text, listing.task)).items


async def open_item(turn: Turn, listing: Listing, item: str) -> Answer | None:
    """Send the answer for one item of a list, or for its whole text, as a message of its own."""
    corrections, record = (
        await asking.corrections(turn, [item]),
        new_record(turn, listing.author_id),
    )
    answer, reply = await answer_item(turn, record, item, listing.task, corrections, says_what=True)
    if (message_id := await turn.say(reply)) is None:
        return None
    answer, turn.answered = replace(answer, message_id=message_id), True
    # The text may be another user's, who can ask to be forgotten while it is being sent.
    async with turn.write(about=listing) as tx:
        await tx.records.replace(answer)
    return answer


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
