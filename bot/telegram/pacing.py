"""Keeps messages within Telegram's flood limits, making only the busy chat wait."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from typing import Final, NamedTuple


class Limit(NamedTuple):
    """At most this many messages in any run of this many seconds."""

    messages: int
    seconds: float


PRIVATE: Final = Limit(5, 5.0)
"""A message a second, with the short bursts that Telegram allows."""
GROUP: Final = Limit(20, 60.0)
_SHARE: Final = 2 / 3  # In private that is four at once: an alert and its three messages.


class _Window:
    """Hands out times to send at, in the order asked."""

    __slots__ = ("_limit", "_times")

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._times: deque[float] = deque(maxlen=limit.messages)

    @property
    def idle(self) -> bool:
        return self._times[-1] + self._limit.seconds < time.monotonic()

    async def wait(self) -> None:
        now = at = time.monotonic()
        if len(self._times) == self._limit.messages:
            at = max(now, self._times[0] + self._limit.seconds)
        self._times.append(at)
        if at > now:
            await asyncio.sleep(at - now)


class Pacer:
    """`per_second` is the overall rate; 0 lifts that limit, but not the per-chat ones.

    A pacer `within` another takes only a share of each limit, so that the other's never queue.
    """

    def __init__(self, per_second: int, within: "Pacer | None" = None) -> None:
        def own(limit: Limit) -> Limit:
            return limit._replace(messages=math.ceil(limit.messages * (_SHARE if within else 1)))

        self._within = within
        self._overall = _Window(own(Limit(per_second, 1.0))) if per_second else None
        self._private, self._group = own(PRIVATE), own(GROUP)
        self._chats: dict[Limit, OrderedDict[int, _Window]] = {
            self._private: OrderedDict(),
            self._group: OrderedDict(),
        }

    async def wait(self, chat_id: int) -> None:
        """Return when a message may go to this chat."""
        limit = self._group if chat_id < 0 else self._private
        windows = self._chats[limit]
        while windows and next(iter(windows.values())).idle:
            windows.popitem(last=False)
        window = windows.setdefault(chat_id, _Window(limit))
        windows.move_to_end(chat_id)
        await window.wait()
        if self._overall:
            await self._overall.wait()
        if self._within:
            await self._within.wait(chat_id)
