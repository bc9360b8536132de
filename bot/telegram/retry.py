"""Repeats a Bot API call, or work on the database, for as long as it may yet succeed."""

import asyncio
import logging
import re
import time
import warnings
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Final, TypeVar

from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError

from bot.errors import FatalError
from storage import UnavailableError

FIRST_PAUSE: Final = 0.25
LONGEST_PAUSE: Final = 30.0
USUAL_TRIES: Final = 12
"""About three minutes. After that the inbox tries again."""
PATIENCE: Final = 120.0
"""Seconds for which the database may be locked, full or out of reach: enough for a failover."""
# The library takes HTTP 413 for a network error, and keeps only its wording.
_TOO_LARGE: Final = re.compile(r"entity too large|\(413\)", re.IGNORECASE)
T = TypeVar("T")
log = logging.getLogger(__name__)

# `retry_after` is on its way from a number to a timedelta. Both are handled below.
warnings.filterwarnings(
    "ignore", "Deprecated since version v22.2: In a future major version attribute `retry_after`"
)


async def retry_call(call: Callable[[], Awaitable[T]], tries: float = float("inf")) -> T:
    """Wait out 429s, server errors and time-outs. A time-out may repeat a message."""
    pause = FIRST_PAUSE
    while True:
        tries -= 1
        try:
            return await call()
        except InvalidToken:
            raise FatalError(
                "Telegram does not accept TELEGRAM_BOT_TOKEN: check it with @BotFather"
                " (and TELEGRAM_API_URL, if that is set)"
            ) from None
        except BadRequest:  # The library counts it among the network errors.
            raise
        except TelegramError as error:
            if _TOO_LARGE.search(error.message):
                raise BadRequest("file is too big") from None
            # A bare TelegramError is a reply that is not JSON, such as a proxy's error page.
            passing = isinstance(error, NetworkError | RetryAfter) or type(error) is TelegramError
            if not passing or tries <= 0:
                raise
            wait: float | timedelta = error.retry_after if isinstance(error, RetryAfter) else pause
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            log.warning(
                "Telegram did not take a call (%s); trying again in %g s",
                type(error).__name__,
                seconds,
            )
        await asyncio.sleep(seconds)
        pause = min(2 * pause, LONGEST_PAUSE)


async def retry_database(work: Callable[[], Awaitable[T]]) -> T:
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
