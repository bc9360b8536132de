"""Works through the inbox: in order within a chat, concurrently across chats."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from bot.chat.conversation import Conversation
from bot.chat.events import Kind
from bot.chat.turn import Turn
from bot.errors import FatalError
from bot.telegram.culprits import Suspects, event_of, is_beyond_apology
from bot.telegram.metrics import Metrics
from bot.telegram.retry import retry_database
from storage import Letter, Transaction, UnavailableError
from storage.locks import Check

DRAIN_SECONDS: Final = 7.0
_AT_ONCE: Final = 1_000  # A chat that waits on its flood limit holds one of these.
_PER_ROUND: Final = 100
_LOOK_EVERY: Final = 1.0  # For work that another process left or lost.
log = logging.getLogger(__name__)


@dataclass
class _News:
    """What has happened since the last round."""

    finished: list[Turn] = field(default_factory=list)
    failed: list[int] = field(default_factory=list)
    detached: list[int] = field(default_factory=list)
    given_up: list[int] = field(default_factory=list)


class Dispatcher:
    """Each round is one transaction: it records finished events and claims the next ones.

    An event leaves the inbox only after its reply went out, so a kill can repeat a reply but
    cannot lose one.
    """

    def __init__(
        self, conversation: Conversation, owner: int, still_owner: Check, metrics: Metrics
    ) -> None:
        self._conversation = conversation
        self._store = conversation.services.store
        self._owner = owner
        self._still_owner = still_owner
        self._metrics = metrics
        self._running: dict[int, asyncio.Task[None]] = {}
        self._news = _News()
        self._suspects = Suspects()
        self._first_round = True
        self._awake = asyncio.Event()
        self._next_look = 0.0
        self._stopping = False
        self._fatal: FatalError | None = None

    def wake(self) -> None:
        """Say that there may be work."""
        self._awake.set()

    async def run(self) -> None:
        """Handle events until `stop`, then finish those in hand."""
        try:
            while not self._stopping or self._running:
                self._awake.clear()
                await retry_database(self._round)
                if self._fatal:
                    break
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_EVERY):
                        await self._awake.wait()
        finally:
            self._stopping = True
            await asyncio.gather(*self._abandon(), return_exceptions=True)
        self._next_look = 0.0  # Hand the unfinished back, or this would count as a death.
        await self._round()
        if self._fatal:
            raise self._fatal

    def stop(self) -> None:
        """Claim nothing more. What is unfinished after `DRAIN_SECONDS` stays in the inbox."""
        self._stopping = True
        asyncio.get_running_loop().call_later(DRAIN_SECONDS, self._abandon)
        self.wake()

    def _abandon(self) -> list[asyncio.Task[None]]:
        return [task for task in self._running.values() if task.cancel()]

    async def _round(self) -> None:
        news, self._news = self._news, _News()
        room = 0 if self._stopping else min(_PER_ROUND, _AT_ONCE - len(self._running))
        try:
            async with self._store.write(exclusive=False) as tx:
                await self._record(tx, news)
                if time.monotonic() >= self._next_look:
                    await self._look_around(tx)
                letters = await self._claim(tx, room) if room > 0 else []
                turns = await self._conversation.begin(tx, [event_of(each) for each in letters])
        except UnavailableError:
            self._news.finished += news.finished
            self._news.failed += news.failed
            self._news.detached += news.detached
            self._news.given_up += news.given_up
            raise
        self._first_round = False
        self._metrics.reached("database")
        for turn, letter in zip(turns, letters, strict=True):
            turn.detach = partial(self._detach, letter.event_id)
            self._suspects.started(letter)
            task = self._running[letter.event_id] = asyncio.create_task(self._handle(turn, letter))
            task.add_done_callback(partial(self._settle, turn))
        if letters and len(letters) >= room:
            self.wake()

    async def _claim(self, tx: Transaction, room: int) -> list[Letter]:
        suspect = await self._suspects.claim(tx, self._owner)
        return suspect + await tx.inbox.claim(self._owner, room)

    async def _record(self, tx: Transaction, news: _News) -> None:
        if news.detached:
            await tx.inbox.detach(news.detached)
        if news.failed:
            await tx.inbox.fail(news.failed)
        if news.given_up:
            await tx.inbox.set_aside(news.given_up)
        if news.finished:
            # An event that is gone was erased by `/forget`, and its answer must not come back.
            present = await tx.inbox.finish([turn.event.id for turn in news.finished])
            await self._conversation.end(tx, [t for t in news.finished if t.event.id in present])

    async def _look_around(self, tx: Transaction) -> None:
        """Free the claims of processes that have died, this one's earlier run among them."""
        try:
            await self._still_owner()
        except Exception as error:
            raise FatalError(
                "the database dropped this process's lock; nothing is lost, so start again"
            ) from error
        for owner in await tx.inbox.owners():
            if owner == self._owner and not self._first_round:
                in_hand = [
                    *self._running,
                    *self._news.failed,
                    *self._news.given_up,
                    *(t.event.id for t in self._news.finished),
                ]
                await tx.inbox.release(owner, keep=in_hand)
            elif await tx.inbox.owner_is_gone(owner):
                await tx.inbox.release(owner, died=True)
                self._suspects.pause()
        for state, size in zip(("waiting", "set_aside"), await tx.inbox.sizes(), strict=True):
            self._metrics.inbox.labels(state).set(size)
        self._next_look = time.monotonic() + _LOOK_EVERY

    def _detach(self, event_id: int) -> None:
        self._news.detached.append(event_id)
        self._suspects.detached(event_id)
        self.wake()

    async def _handle(self, turn: Turn, letter: Letter) -> None:
        if is_beyond_apology(letter):
            return
        if letter.attempts:
            await asyncio.sleep(0.2 * letter.attempts)
        with self._metrics.seconds.time():
            await retry_database(partial(self._conversation.handle, turn))

    def _settle(self, turn: Turn, task: asyncio.Task[None]) -> None:
        del self._running[turn.event.id]
        self._suspects.ended(turn.event.id)
        self.wake()
        if task.cancelled():
            return
        if isinstance(error := task.exception(), FatalError):
            self._fatal = error
        elif turn.event.kind == Kind.FAILED:
            log.error("Set aside an update that could not be handled", exc_info=error)
            self._news.given_up.append(turn.event.id)
        elif error:
            log.error("Handling an update failed", exc_info=error)
            self._news.failed.append(turn.event.id)
            self._metrics.updates.labels("failed").inc()
        else:
            self._news.finished.append(turn)
            self._metrics.updates.labels("handled").inc()
