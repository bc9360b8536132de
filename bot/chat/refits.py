"""Refits a chat's own layer within seconds of a correction."""

import time
from contextlib import suppress
from typing import Final

from bot.chat.conversation import Conversation
from bot.chat.handlers.retrain import announce
from bot.learning.retrainer import BusyError
from storage import SHARED, Scope

INTERVAL: Final = 2.0
"""Seconds between looks. Corrections that come in a burst share a fit."""
_REST: Final = 4  # Times a fit's length, so that one large chat takes a fifth of a core at most.
_AFTER_A_FAILURE: Final = 3_600


class Refits:
    """The shared layer is left to the periodic retrain, since every chat's layer stands on it."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._resting: dict[Scope, float] = {}

    async def catch_up(self) -> None:
        """Refit the chats' layers whose rows have changed."""
        services, now = self._conversation.services, time.monotonic()
        self._resting = {scope: end for scope, end in self._resting.items() if end > now}
        async with services.store.read() as tx:
            due = await tx.versions.due()
        with suppress(BusyError):  # The process that is retraining will see to them.
            for scope in due:
                if scope.chat_id != SHARED and scope not in self._resting:
                    await self._refit(scope)

    async def _refit(self, scope: Scope) -> None:
        services, start = self._conversation.services, time.monotonic()
        outcomes = await services.retrainer.run(only=scope)
        end = time.monotonic()
        failed = any(outcome.failed for outcome in outcomes)
        self._resting[scope] = end + (_AFTER_A_FAILURE if failed else _REST * (end - start))
        await announce(services, self._conversation.outlet, outcomes)
