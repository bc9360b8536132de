"""Does what is due for watched groups: raises alerts, delivers them, and sends regular digests."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final, NoReturn

from bot.background.pools import Pool
from bot.errors import FatalError
from bot.messages.outlet import Outlet
from bot.watch.bursts import raise_alerts
from bot.watch.delivery import deliver_next
from bot.watch.digest import send_regular
from storage import Store, UnavailableError
from storage.locks import ALERTING, Check, try_lock

LOOK_EVERY: Final = 1.0
"""Seconds between looks for what the clock has made due, or another replica has left."""
AFTER_FAILURE: Final = 5.0
"""Seconds before work that failed is tried again."""
BETWEEN_LOOKS: Final = 0.1
"""Seconds at the least, so that a flood shares its queries."""
# Jobs at once. Raising is quick; a delivery mostly waits for its flood limit; a digest, its chart.
_RAISING, _DELIVERING, _DIGESTING = 4, 32, 2
log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]


class Courier:
    """All its work is in the store, so a restart loses none. One replica does it at a time."""

    def __init__(self, store: Store, outlet: Outlet, charts: Pool, awake: asyncio.Event) -> None:
        self._store = store
        self._outlet = outlet
        self._charts = charts
        self._awake = awake
        self._running: dict[tuple[str, object], asyncio.Task[None]] = {}
        self._failed: dict[tuple[str, object], float] = {}
        self._fatal: FatalError | None = None

    async def run(self) -> NoReturn:
        """Run until cancelled."""
        while not self._fatal:
            try:
                async with try_lock(self._store, ALERTING) as still_held:
                    if still_held:
                        await self._work(still_held)
            except UnavailableError as error:
                log.warning("Alerts wait, since %s", error)
            await asyncio.sleep(LOOK_EVERY)
        raise self._fatal

    async def _work(self, still_held: Check) -> None:
        try:
            while not self._fatal:
                self._awake.clear()
                await still_held()
                await self._start_what_is_due()
                await asyncio.sleep(BETWEEN_LOOKS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_EVERY):
                        await self._awake.wait()
        finally:
            for task in (tasks := list(self._running.values())):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _start_what_is_due(self) -> None:
        store, outlet, at = self._store, self._outlet, time.time()
        async with store.read() as tx:
            chats = await tx.remarks.chats_with_new()
            users = await tx.alerts.users_due(at)
            watchers = await tx.watches.awaiting_digests(at)
        self._failed = {key: until for key, until in self._failed.items() if until > at}
        self._start("raise", _RAISING, {c: partial(raise_alerts, store, outlet, c) for c in chats})
        self._start(
            "deliver", _DELIVERING, {u: partial(deliver_next, store, outlet, u) for u in users}
        )
        digest = partial(send_regular, store, outlet, self._charts)
        watches = [(watcher.chat_id, watcher.user_id) for watcher in watchers]
        self._start("digest", _DIGESTING, {own: partial(digest, *own) for own in watches})

    def _start(self, kind: str, most: int, jobs: dict[object, Job]) -> None:
        """Each job reads its state afresh, so one that has just been done does nothing."""
        room = most - sum(running == kind for running, _subject in self._running)
        for subject, job in jobs.items():
            key = kind, subject
            if room > 0 and key not in self._running and key not in self._failed:
                room -= 1
                self._running[key] = asyncio.ensure_future(job())
                self._running[key].add_done_callback(partial(self._settle, key))

    def _settle(self, key: tuple[str, object], task: asyncio.Task[None]) -> None:
        del self._running[key]
        self._awake.set()
        if task.cancelled() or not (error := task.exception()):
            return
        self._failed[key] = time.time() + AFTER_FAILURE
        if isinstance(error, FatalError):
            self._fatal = error
        elif isinstance(error, UnavailableError):
            log.warning("Alerts wait, since %s", error)
        else:
            log.error("An alert or a digest failed, and will be tried again", exc_info=error)
