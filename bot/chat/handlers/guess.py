"""Plain text, `/name` and `/review`, and a list's buttons."""

from bot.answers.phrasing.countries import country_alone, with_country
from bot.answers.phrasing.talk import small_talk
from bot.chat import answering, talk
from bot.chat.handlers import correct
from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.replies import RefusalError
from classifier import GENDER
from storage import Answer, Listing


def subject(turn: Turn) -> tuple[str, int | None]:
    """The text that a message asks about, its own or the one it replies to, and its author."""
    event = turn.event
    if not event.text.strip() and event.quoted:
        return event.quoted.text.strip(), event.quoted.author_id
    return event.text.strip(), event.author_id


async def plain_text(turn: Turn) -> None:
    """A message without a command: a correction, small talk, a follow-up or a text to answer."""
    event = turn.event
    said = event.text.strip() if event.author_id == event.user_id else ""  # Not a forwarded one.
    if await correct.in_words(turn, said):
        return
    if kind := small_talk(said):
        await turn.say(talk.reply(turn.translate, kind))
    elif (country := country_alone(said)) and (name := await _last_name(turn)):
        await _answer(turn, with_country(name.text, country), name.author_id, GENDER.name)
    else:
        await guess(turn)


async def _last_name(turn: Turn) -> Answer | None:
    record = await answering.quoted_answer(turn)
    return record if isinstance(record, Answer) and record.task == GENDER.name else None


async def guess(turn: Turn, task: str | None = None) -> None:
    """Answer for a name or a review, or for a list of either."""
    _ = turn.translate
    text, author_id = subject(turn)
    if not text:
        raise RefusalError(
            _(words.OF_TASK[task].usage) if task else _("Send me a name or a review, as text.")
        )
    await _answer(turn, text, author_id, task)


async def _answer(turn: Turn, text: str, author_id: int | None, task: str | None) -> None:
    message, corrections = await answering.understand(turn, text, task)
    record = answering.new_record(turn, author_id)
    answer = await answering.answer_message(turn, record, message, corrections, text)
    await answering.send(turn, *answer)


async def _pressed_list(turn: Turn, record_id: str) -> Listing:
    listing = await answering.pressed_record(turn, record_id)
    if not isinstance(listing, Listing):
        raise turn.stale()
    return listing


async def pick(turn: Turn, record_id: str, place: int) -> None:
    """Answer for one item of a list on its own."""
    listing = await _pressed_list(turn, record_id)
    if place >= len(items := answering.items_of(listing)):
        raise turn.stale()
    await answering.open_item(turn, listing, items[place])


async def as_one(turn: Turn, record_id: str) -> None:
    """Answer for what was taken for a list of reviews as one review."""
    listing = await _pressed_list(turn, record_id)
    await answering.open_item(turn, listing, listing.text)
