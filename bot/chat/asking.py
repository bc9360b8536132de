"""Fetches what `bot.answers` needs for a chat, and runs it where it delays no other chat."""

from collections.abc import Callable, Collection
from typing import Final, TypeVar

from bot.answers.corrections import Corrections
from bot.answers.items import explain_items
from bot.answers.messages import Message, Request, read_messages
from bot.answers.verdicts import Explained
from bot.background.pools import Pool
from bot.chat.turn import Turn
from bot.learning.teaching import corrections_on
from classifier import Model

_IN_PLACE: Final = 600  # Characters. Up to here, an answer is quicker than starting a thread.
T = TypeVar("T")


async def corrections(turn: Turn, texts: Collection[str]) -> Corrections | None:
    """The chat's votes on these texts. A chat that never taught anything costs no query."""
    if not turn.chat.stored:
        return None
    async with turn.services.store.read() as tx:
        return await corrections_on(tx, turn.chat.id, texts)


async def route(turn: Turn, request: Request, corrections: Corrections | None) -> Message:
    """A request's task and items, found together with those of any others that came with it."""

    async def work(requests: list[tuple[Request, Corrections | None]]) -> list[Message]:
        return read_messages(requests)

    return await turn.services.batches.ask(read_messages, work, (request, corrections))


async def explain(
    turn: Turn, task: str, item: str, corrections: Corrections | None
) -> tuple[Explained, str]:
    """The answer of the chat's model for one item, and the model's version."""
    stack = await turn.stack(task)

    async def work(asked: list[tuple[str, Corrections | None]]) -> list[Explained]:
        return await _run(turn, stack.model, len(item), lambda model: explain_items(model, asked))

    if len(item) > _IN_PLACE:  # Alone, or it would hold a batch up.
        return (await work([(item, corrections)]))[0], stack.version
    return await turn.services.batches.ask(stack.model, work, (item, corrections)), stack.version


async def ask(
    turn: Turn, task: str, size: int, question: Callable[[Model], T], pool: Pool | None = None
) -> tuple[T, str]:
    """Put a question about `size` characters to the chat's model, and name the model's version.

    Without a `pool`, a quick question is answered in place.
    """
    stack = await turn.stack(task)
    work = pool.thread(question, stack.model) if pool else _run(turn, stack.model, size, question)
    return await work, stack.version


async def _run(turn: Turn, model: Model, size: int, question: Callable[[Model], T]) -> T:
    if size <= _IN_PLACE and not model.encoder:
        return question(model)
    return await turn.services.pools.answers.thread(question, model)
