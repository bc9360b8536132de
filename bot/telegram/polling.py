"""Fetches updates by long polling."""

import asyncio
import logging
import time
from functools import partial
from typing import Final, NoReturn

from telegram import Bot
from telegram.error import Conflict

from bot.errors import FatalError
from bot.telegram.intake import Intake
from bot.telegram.metrics import Metrics
from bot.telegram.raw import call_raw
from bot.telegram.retry import retry_call, retry_database
from bot.telegram.translate import ALLOWED_UPDATES

_LONG_POLL: Final = 25
CONFLICT_PAUSE: Final = 2.0
_CONFLICTS: Final = 5  # Within a minute. One or two are normal while a restart overlaps.
log = logging.getLogger(__name__)


async def poll(bot: Bot, intake: Intake, metrics: Metrics) -> NoReturn:
    """Run until cancelled. Asking for the next batch is what confirms the last."""
    await retry_call(bot.delete_webhook)
    metrics.reached("telegram")
    offset: int | None = None
    conflicts: list[float] = []
    fetch = partial(
        call_raw, bot, "getUpdates", _LONG_POLL, timeout=_LONG_POLL, allowed_updates=ALLOWED_UPDATES
    )
    while True:
        try:
            updates = await retry_call(partial(fetch, offset=offset))
        except Conflict:
            conflicts = [at for at in [*conflicts, time.monotonic()] if at > time.monotonic() - 60]
            if len(conflicts) >= _CONFLICTS:
                raise FatalError(
                    "another program is polling with this token, or has set a webhook: stop it"
                    " first"
                ) from None
            log.warning("Another program is fetching this bot's updates")
            await asyncio.sleep(CONFLICT_PAUSE)
            continue
        metrics.reached("telegram")
        # Those not yet taken come again, along with any requests that have arrived behind them.
        taken = await retry_database(partial(intake.accept, updates)) if updates else 0
        # With no offset Telegram sends all that is unconfirmed, even if its ids start afresh.
        offset = updates[taken - 1]["update_id"] + 1 if taken else None
