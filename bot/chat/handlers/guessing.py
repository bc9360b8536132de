"""Plain text, `/name` and `/review`."""

from dataclasses import replace
from typing import Final

from markupsafe import Markup

from bot.chat import cards, wording
from bot.chat.replies import RefusalError, Reply, button, lines, quote, shorten
from bot.chat.turn import Turn
from bot.learning.votes import ROUTE
from classifier import GENDER, Message, read_message
from storage import Answer

MAX_NAMES: Final = 40
_PER_ROW: Final = 8


def subject(turn: Turn) -> tuple[str, int | None]:
    """The text that a message asks about, its own or the one it replies to, and its author."""
    event = turn.event
    if not event.text.strip() and event.quoted:
        return event.quoted.text.strip(), event.quoted.author_id
    return event.text.strip(), event.author_id


async def read(turn: Turn, text: str, task: str | None = None) -> tuple[Message, cards.Decisions]:
    """Route a text as this chat has taught, and fetch the chat's decisions about it."""
    decided = await cards.decided(turn, [text])
    taught = decided.get((ROUTE, text))
    return read_message(text, task or (taught.label if taught else None)), decided


async def guess(turn: Turn, task: str | None = None) -> None:
    """Answer for a name, several names or a review."""
    _ = turn.translate
    text, author_id = subject(turn)
    if not text:
        raise RefusalError(
            _(wording.WORDS[task].usage) if task else _("Send me a name or a review, as text.")
        )
    message, decided = await read(turn, text, task)
    answer = replace(cards.blank(turn, text, author_id), task=message.task)
    if len(message.items) > 1:
        await cards.send(
            turn, replace(answer, task=cards.NAME_LIST), await _list(turn, answer, message.items)
        )
    else:
        await cards.send(turn, *await cards.card(turn, answer, decided.get((message.task, text))))


async def _list(turn: Turn, answer: Answer, names: tuple[str, ...]) -> Reply:
    _ = turn.translate
    if len(names) > MAX_NAMES:
        raise RefusalError(
            _("That is over {most} names. Send them as a file, one to a line.", most=MAX_NAMES)
        )
    stack, decided = await turn.stack(GENDER.name), await cards.decided(turn, list(names))
    rows = [
        Markup("{}. {} {}").format(
            number,
            quote(name, 24),
            wording.verdict(
                _, GENDER.name, found, cards.correction(decided.get((GENDER.name, name)), found)
            ),
        )
        for number, (name, found) in enumerate(
            zip(names, stack.model.predict(names), strict=True), 1
        )
    ]
    head = _("How these {count} names read:", count=len(names))
    foot = _(
        "<i>Guesses about the names, not about people. Tap one to see why, or to correct it.</i>"
    )
    named = len(names) <= _PER_ROW // 2
    buttons = [
        button(shorten(name, 12) if named else str(at + 1), "pick", answer.id, at)
        for at, name in enumerate(names)
    ]
    keyboard = [buttons[at : at + _PER_ROW] for at in range(0, len(buttons), _PER_ROW)]
    keyboard.append(cards.read_as(_, answer))
    return Reply(lines([head, *rows, foot]), keyboard)


async def pick(turn: Turn, answer_id: str, place: int) -> None:
    """Answer for one name of a list on its own."""
    listed = await cards.pressed_answer(turn, answer_id)
    names = read_message(listed.text, GENDER.name).items
    if not 0 <= place < len(names):
        raise turn.stale()
    name = names[place]
    answer = replace(cards.blank(turn, name, listed.author_id), task=GENDER.name)
    decided = await cards.decided(turn, [name])
    await cards.send(turn, *await cards.card(turn, answer, decided.get((GENDER.name, name))))
