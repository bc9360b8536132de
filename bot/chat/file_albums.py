"""Brings an album's documents together again. Each comes as an event of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Final

from bot.chat.events import Event

QUIET: Final = 1.5
"""Seconds without a further document, after which an album is taken to be whole."""


_Key = tuple[int, int | None, str | None]
"""The chat, the sender and the album."""


@dataclass
class _Album:
    events: list[Event]
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    is_handled: bool = False


class FileAlbums:
    """The albums that are still arriving in this process."""

    def __init__(self) -> None:
        self._open: dict[_Key, _Album] = {}

    async def join(self, event: Event, handle: Callable[[list[Event]], Awaitable[None]]) -> None:
        """The first event's `handle` gets all of the album's events.

        The others wait until that is done, so that they stay in the inbox and a restart finds the
        whole album. If it fails, one of them takes its place.
        """
        key = event.chat_id, event.user_id, event.album
        while album := self._open.get(key):
            album.events.append(event)
            await album.ended.wait()
            if album.is_handled:
                return
        album = self._open[key] = _Album([event])
        try:
            await self._until_quiet(key, album)
            await handle(sorted(album.events, key=lambda own: own.message_id))
            album.is_handled = True
        finally:
            album.ended.set()

    async def _until_quiet(self, key: _Key, album: _Album) -> None:
        try:
            seen = 0
            while seen < len(album.events):
                seen = len(album.events)
                await asyncio.sleep(QUIET)
        finally:
            del self._open[key]
