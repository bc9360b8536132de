"""Rides out a database that is locked, full or out of reach."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

from bot.errors import FatalError
from storage import UnavailableError

PATIENCE: Final = 120.0
T = TypeVar("T")
log = logging.getLogger(__name__)


async def outlast(work: Callable[[], Awaitable[T]]) -> T:
    """Repeat work until the database takes it. After `PATIENCE` seconds, stop the bot."""
    deadline, pause = time.monotonic() + PATIENCE, 0.1
    while True:
        try:
            return await work()
        except UnavailableError as error:
            if time.monotonic() > deadline:
                raise FatalError(
                    f"{error}; nothing is lost, so start again once that is fixed"
                ) from None
            log.warning("Trying again in %g s, since %s", pause, error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, 5)
