"""Answers that leave no trace: inline queries, and reactions to a group's reviews."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

from bot.chat import cards
from bot.chat.conversation import Conversation
from bot.chat.events import Event
from bot.chat.handlers.guessing import MAX_NAMES, read
from bot.chat.replies import Reply, plain, quote, shorten
from bot.chat.turn import Turn
from classifier import NONE, SENTIMENT, TASKS, UNKNOWN, Model, read_message

# From the fixed set that Telegram allows as reactions.
_REACTIONS: Final = {"positive": "👍", "negative": "👎", "mixed": "🤔"}


@dataclass(frozen=True)
class Suggestion:
    """One result of an inline query."""

    title: str
    description: str
    reply: Reply


async def suggest(conversation: Conversation, event: Event) -> list[Suggestion]:
    """Answers for an inline query.

    They may be posted in any chat, so they come from the shared model, not from a chat's own.
    """
    if not (text := event.text.strip()):
        return []
    turn, message = await conversation.turn(event), read_message(text)
    _ = turn.translate
    found = []
    for task in TASKS if message.task == NONE else [message.task]:
        for item in message.items[:MAX_NAMES]:
            guess = await (await turn.stack(task)).ask(partial(Model.guess, text=item))
            answer = cards.framed(_, task, guess, None, [quote(item, 256)])
            title = plain(answer).partition("\n")[0]
            found.append(Suggestion(title, shorten(item, 60), Reply(answer)))
    return found


async def listening(conversation: Conversation, events: Sequence[Event]) -> list[Turn]:
    """Of group messages not meant for the bot, those whose group wants reactions."""
    async with conversation.services.store.read() as tx:
        return [turn for turn in await conversation.begin(tx, events) if turn.chat.auto_label]


async def reaction(turn: Turn) -> str | None:
    """The emoji for a message, if it is a review."""
    text = turn.event.text.strip()
    message, decided = await read(turn, text)
    if message.task != SENTIMENT.name:
        return None
    guess = await (await turn.stack(message.task)).ask(lambda model: model.guess(text))
    if corrected := cards.correction(decided.get((message.task, text)), guess):
        return _REACTIONS[corrected]
    if guess.label == UNKNOWN:
        return None
    return _REACTIONS[guess.label if guess.sure else SENTIMENT.middles[-1]]
