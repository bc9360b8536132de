"""Takes updates in. Each is committed before Telegram hears that we have it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from typing import Any, Final

from telegram import Update

from bot.chat import inline, reactions
from bot.chat.conversation import Conversation
from bot.chat.events import Event, Kind
from bot.chat.turn import Turn
from bot.errors import FatalError
from bot.telegram.metrics import Metrics
from bot.telegram.outlet import TelegramOutlet
from bot.telegram.translate import Lane, Translation
from storage import Letter

MAX_BACKLOG: Final = 1_000
"""Updates waiting in one chat. Past it they are dropped, and the chat is told once."""
_MAX_UNSTORED: Final = 500  # Inline queries and reactions under way. More are dropped.
_MAX_REACTIONS: Final = 40  # Waiting in one group: two minutes' worth.
log = logging.getLogger(__name__)


def _letter(event: Event) -> Letter:
    quoted = event.quoted.author_id if event.quoted else event.author_id
    return Letter(event.id, event.chat_id, event.to_json(), event.user_id, quoted)


class Intake:
    """Sorts updates into the inbox, or answers those that are never stored."""

    def __init__(
        self,
        conversation: Conversation,
        outlet: TelegramOutlet,
        translate: Translation,
        wake: Callable[[], None],
        metrics: Metrics,
    ) -> None:
        self._conversation = conversation
        self._outlet = outlet
        self._translate = translate
        self._wake = wake
        self._metrics = metrics
        self._unstored: set[asyncio.Task[None]] = set()
        self._reacting: Counter[int] = Counter()

    async def accept(self, updates: Sequence[Update]) -> None:
        """Return once the updates are safe. If it raises, they must be offered again."""
        lanes: dict[Lane, list[Event]] = {lane: [] for lane in Lane}
        for update in updates:
            try:
                if found := self._translate(update):
                    lanes[found[0]].append(found[1])
            except Exception:  # Offering it again would only stop every update behind it.
                log.exception("Skipped an update that could not be read")
                self._metrics.updates.labels("unreadable").inc()
        if lanes[Lane.INBOX]:
            await self._store(lanes[Lane.INBOX])
        for event in lanes[Lane.INLINE]:
            self._start_unstored(self._suggest(event))
        if lanes[Lane.OVERHEARD]:
            for turn in await reactions.wanting_reactions(
                self._conversation, lanes[Lane.OVERHEARD]
            ):
                self._start_unstored(self._react(turn))

    async def _store(self, events: list[Event]) -> None:
        async with self._conversation.services.store.write(exclusive=False) as tx:
            new = await tx.inbox.unseen({event.id for event in events})
            backlogs = Counter(await tx.inbox.backlogs({event.chat_id for event in events}))
            letters = []
            for event in {event.id: event for event in events if event.id in new}.values():
                backlogs[event.chat_id] += 1
                if backlogs[event.chat_id] <= MAX_BACKLOG or event.kind == Kind.MOVED:
                    letters.append(_letter(event))
                    continue
                self._metrics.updates.labels("dropped").inc()
                if backlogs[event.chat_id] == MAX_BACKLOG + 1:
                    letters.append(_letter(replace(event, kind=Kind.FLOOD, text="", quoted=None)))
            await tx.inbox.add(letters)
        self._wake()

    def _start_unstored(self, work: Coroutine[Any, Any, None]) -> None:
        if len(self._unstored) >= _MAX_UNSTORED:
            work.close()
            self._metrics.updates.labels("dropped").inc()
            return
        task = asyncio.create_task(work)
        self._unstored.add(task)
        task.add_done_callback(self._end_unstored)

    def _end_unstored(self, task: asyncio.Task[None]) -> None:
        self._unstored.discard(task)
        # A revoked token stops the bot through the poller.
        if (
            not task.cancelled()
            and (error := task.exception())
            and not isinstance(error, FatalError)
        ):
            log.error("An inline query or a reaction failed", exc_info=error)

    async def _suggest(self, event: Event) -> None:
        suggestions = await inline.suggest(await self._conversation.turn(event))
        await self._outlet.suggest(event.press_id, suggestions)

    async def _react(self, turn: Turn) -> None:
        chat_id = turn.chat.id
        if (emoji := await reactions.reaction(turn)) and self._reacting[chat_id] < _MAX_REACTIONS:
            self._reacting[chat_id] += 1
            try:
                await self._outlet.react(chat_id, turn.event.message_id, emoji)
            finally:
                self._reacting -= Counter([chat_id])

    async def close(self) -> None:
        """Abandon the inline answers and reactions under way."""
        for task in self._unstored:
            task.cancel()
        await asyncio.gather(*self._unstored, return_exceptions=True)
