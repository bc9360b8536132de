"""Quiet reactions to a group's reviews, of which nothing is stored."""

from collections.abc import Sequence
from typing import Final

from bot.answers.messages import Request, read_message
from bot.answers.verdicts import judge
from bot.chat import asking
from bot.chat.conversation import Conversation
from bot.chat.events import Event
from bot.chat.turn import Turn
from classifier import MIXED, NEUTRAL, SENTIMENT, UNSURE

# From the fixed set that Telegram allows as reactions.
_REACTIONS: Final = {"positive": "👍", "negative": "👎", NEUTRAL: "🤔", MIXED: "🤔", UNSURE: "🤔"}


async def wanting_reactions(conversation: Conversation, events: Sequence[Event]) -> list[Turn]:
    """Of group messages not meant for the bot, those whose group wants reactions."""
    async with conversation.services.store.read() as tx:
        return [turn for turn in await conversation.begin(tx, events) if turn.chat.auto_label]


async def reaction(turn: Turn) -> str | None:
    """The emoji for a message, if it is a review."""
    text, pool = turn.event.text.strip(), turn.services.pools.glances
    corrections = await asking.corrections(turn, [text])
    message = await pool.thread(read_message, Request(text), corrections)
    if message.task != SENTIMENT.name:
        return None
    results, _version = await asking.ask(
        turn, message.task, len(text), lambda model: judge(model, [text], corrections), pool
    )
    return _REACTIONS.get(results[0].verdict)
