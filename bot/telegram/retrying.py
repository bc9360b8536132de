"""Repeats a Bot API call for as long as it may yet succeed."""

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Final, TypeVar

from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError

from bot.errors import FatalError

FIRST_PAUSE: Final = 0.25
LONGEST_PAUSE: Final = 30.0
T = TypeVar("T")
log = logging.getLogger(__name__)

# `retry_after` is on its way from a number to a timedelta. Both are handled below.
warnings.filterwarnings(
    "ignore", "Deprecated since version v22.2: In a future major version attribute `retry_after`"
)


async def persist(call: Callable[[], Awaitable[T]], tries: float = float("inf")) -> T:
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
