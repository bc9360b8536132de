"""Fetches what `bot.answers` needs for a chat, and runs it where it delays no other chat."""

from collections.abc import Callable, Collection
from typing import Final, TypeVar

from bot.answers.corrections import Corrections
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


async def ask(
    turn: Turn, task: str, size: int, question: Callable[[Model], T], pool: Pool | None = None
) -> tuple[T, str]:
    """Put a question about `size` characters to the chat's model, and name the model's version.

    Without a `pool`, a quick question is answered in place.
    """
    stack = await turn.stack(task)
    if pool is None and size <= _IN_PLACE and not stack.model.encoder:
        return question(stack.model), stack.version
    return await (pool or turn.services.pools.answers).thread(question, stack.model), stack.version
