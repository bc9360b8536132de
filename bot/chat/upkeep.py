"""What the bot does by the clock: retraining, purging and scrubbing."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final, NoReturn

from bot.chat import refits
from bot.chat.conversation import Conversation
from bot.chat.handlers.retrain import announce
from bot.learning.retrainer import BusyError
from storage import UnavailableError
from storage.retention import purge

_PURGE_INTERVAL: Final = 3_600
SCRUB_INTERVAL: Final = 5.0  # Only while one is due. Each try holds writers up for a moment.
_LAST_RETRAIN: Final = "last retrain"
log = logging.getLogger(__name__)


async def _every(seconds: float, job: Callable[[], Awaitable[None]], first: float) -> NoReturn:
    await asyncio.sleep(first)
    while True:
        try:
            await job()
        except UnavailableError as error:
            log.warning("Scheduled work waits for its next turn: %s", error)
        except Exception:
            log.exception("Scheduled work failed")
        await asyncio.sleep(seconds)


async def keep_up(conversation: Conversation, retrain_interval: float) -> None:
    """Run until cancelled. A restart does not put the next retrain off."""
    services = conversation.services

    async def retrain() -> None:
        with suppress(BusyError):
            outcomes = await services.retrainer.run()
            async with services.store.write() as tx:
                await tx.facts.set(_LAST_RETRAIN, str(time.time()))
            if outcomes:
                log.info("Retrained %d layers", len(outcomes))
            await announce(services, conversation.outlet, outcomes)

    async with services.store.read() as tx:
        since = time.time() - float(await tx.facts.get(_LAST_RETRAIN) or 0)
    await asyncio.gather(
        _every(retrain_interval, retrain, min(retrain_interval, retrain_interval - since)),
        _every(refits.INTERVAL, refits.Refits(conversation).catch_up, refits.INTERVAL),
        _every(_PURGE_INTERVAL, lambda: purge(services.store), 0),
        _every(SCRUB_INTERVAL, services.scrubber.catch_up, SCRUB_INTERVAL),
    )
