"""Inline queries and reactions. They are never stored, come in floods, and must delay nobody."""

import asyncio
import logging
from collections import Counter
from collections.abc import Coroutine, Sequence
from typing import Any, Final

from bot.chat import inline, reactions
from bot.chat.conversation import Conversation
from bot.chat.events import Event
from bot.chat.turn import Turn
from bot.errors import FatalError
from bot.telegram.metrics import Metrics
from bot.telegram.outlet import TelegramOutlet

_MAX_UNDER_WAY: Final = 500  # Of each kind. More are dropped.
_MAX_REACTIONS: Final = 40  # Waiting in one group: two minutes' worth.
log = logging.getLogger(__name__)


class _Line:
    """The work of one kind, which waits for no other kind."""

    def __init__(self, metrics: Metrics) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self.front = asyncio.Lock()
        """Held while using the database and the models, so that a flood takes one connection."""
        self._metrics = metrics

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if len(self.tasks) >= _MAX_UNDER_WAY:
            work.close()
            self._metrics.updates.labels("dropped").inc()
            return
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._end)

    def _end(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        # A revoked token stops the bot through the poller.
        if (
            not task.cancelled()
            and (error := task.exception())
            and not isinstance(error, FatalError)
        ):
            log.error("An inline query or a reaction failed", exc_info=error)


class Glances:
    """Answers inline queries and reacts to reviews, in the background."""

    def __init__(
        self, conversation: Conversation, outlet: TelegramOutlet, metrics: Metrics
    ) -> None:
        self._conversation = conversation
        self._outlet = outlet
        self._queries, self._reactions = _Line(metrics), _Line(metrics)
        self._reacting: Counter[int] = Counter()

    def suggest(self, queries: Sequence[Event]) -> None:
        """Start on inline queries."""
        for event in queries:
            self._queries.start(self._suggest(event))

    async def overhear(self, talk: Sequence[Event]) -> None:
        """Start on the messages whose group wants reactions."""
        if talk := [event for event in talk if event.text]:
            for turn in await reactions.wanting_reactions(self._conversation, talk):
                self._reactions.start(self._react(turn))

    async def _suggest(self, event: Event) -> None:
        async with self._queries.front:
            suggestions = await inline.suggest(await self._conversation.turn(event))
        await self._outlet.suggest(event.press_id, suggestions)

    async def _react(self, turn: Turn) -> None:
        chat_id = turn.chat.id
        async with self._reactions.front:
            if self._reacting[chat_id] >= _MAX_REACTIONS:
                return
            emoji = await reactions.reaction(turn)
        if emoji:
            self._reacting[chat_id] += 1
            try:
                await self._outlet.react(chat_id, turn.event.message_id, emoji)
            finally:
                self._reacting -= Counter([chat_id])

    async def close(self) -> None:
        """Abandon the work under way."""
        for task in (tasks := self._queries.tasks | self._reactions.tasks):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
