"""Plain text, `/name` and `/review`."""

from bot.answers.routing import read_message
from bot.chat import answering, asking
from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.replies import RefusalError
from storage import Listing


def subject(turn: Turn) -> tuple[str, int | None]:
    """The text that a message asks about, its own or the one it replies to, and its author."""
    event = turn.event
    if not event.text.strip() and event.quoted:
        return event.quoted.text.strip(), event.quoted.author_id
    return event.text.strip(), event.author_id


async def guess(turn: Turn, task: str | None = None) -> None:
    """Answer for a name, several names or a review."""
    _ = turn.translate
    text, author_id = subject(turn)
    if not text:
        raise RefusalError(
            _(words.OF_TASK[task].usage) if task else _("Send me a name or a review, as text.")
        )
    record = answering.new_record(turn, author_id)
    await answering.send(turn, *await answering.answer_text(turn, record, text, task))


async def pick(turn: Turn, record_id: str, place: int) -> None:
    """Answer for one name of a list on its own."""
    listing = await answering.pressed_record(turn, record_id)
    if not isinstance(listing, Listing):
        raise turn.stale()
    items = read_message(listing.text, listing.task).items
    if place >= len(items):
        raise turn.stale()
    item, record = items[place], answering.new_record(turn, listing.author_id)
    corrections = await asking.corrections(turn, [item])
    await answering.send(
        turn, *await answering.answer_item(turn, record, item, listing.task, corrections)
    )
    # The text may be another user's, who can ask to be forgotten while it is being sent.
    sent, turn.records = turn.records, []
    async with turn.write(about=listing) as tx:
        await tx.records.add(sent)
