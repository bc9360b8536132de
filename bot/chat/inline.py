"""Answers to inline queries, of which nothing is stored."""

from dataclasses import dataclass
from functools import partial

from bot.answers.items import judge_items
from bot.answers.messages import find_request, read_message
from bot.chat import asking, cards
from bot.chat.lists import MAX_ITEMS
from bot.chat.turn import Turn
from bot.messages.quoting import plain, quote, shorten
from bot.messages.replies import Reply
from classifier import NONE, TASKS


@dataclass(frozen=True)
class Suggestion:
    """One result of an inline query."""

    title: str
    description: str
    reply: Reply


async def suggest(turn: Turn) -> list[Suggestion]:
    """Answers for an inline query.

    They may be posted in any chat, so they come from the shared model, not from a chat's own.
    """
    if not (text := turn.event.text.strip()):
        return []
    pool = turn.services.pools.glances
    message = await pool.thread(lambda: read_message(find_request(text)))
    items, found = message.items[:MAX_ITEMS], []
    for task in TASKS if message.task == NONE else [message.task]:
        results, _version = await asking.ask(
            turn, task, len(text), partial(judge_items, items=items), pool
        )
        for item, result in zip(items, results, strict=True):
            answer = cards.framed(turn.translate, result, [quote(item, 256)])
            title = plain(answer).partition("\n")[0]
            found.append(Suggestion(title, shorten(item, 60), Reply(answer)))
    return found
