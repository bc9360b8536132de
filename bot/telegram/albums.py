"""Puts an album together again. Telegram sends each of its files as a message of its own."""

import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from bot.telegram.translate import Arrival, Lane

_REMEMBERED: Final = 60.0  # Seconds. An album's messages come within a few.


@dataclass
class _Album:
    since: float
    members: dict[int, Arrival] = field(default_factory=dict)

    def requests(self) -> Iterator[Arrival]:
        """One for each document, which shares any caption's command; for pictures, one in all."""
        members = list(self.members.values())
        if not (asked := [member for member in members if member.lane == Lane.INBOX]):
            return
        command = next((m.event.command for m in asked if m.event.command), None)
        if documents := [member.event for member in members if member.event.document]:
            for event in documents:
                shared = replace(event, command=event.command or command, album=members[0].album)
                yield Arrival(Lane.INBOX, shared)
        else:
            yield from [m for m in asked if m.event.text or m.event.command] or asked[:1]


class Albums:
    """The albums of the last minute, in memory only."""

    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[int, str], _Album] = OrderedDict()

    def join(self, arrivals: Sequence[Arrival]) -> Iterator[Arrival]:
        """The arrivals, with each album's requests in place of its messages.

        A request comes again with each later message of its album; its receipt keeps it out.
        """
        now = time.monotonic()
        while self._recent and next(iter(self._recent.values())).since < now - _REMEMBERED:
            self._recent.popitem(last=False)
        albums = [self._note(arrival, now) for arrival in arrivals]
        for arrival, album in zip(arrivals, albums, strict=True):
            if album:
                yield from album.requests()
            if not album or arrival.lane != Lane.INBOX:
                yield arrival

    def _note(self, arrival: Arrival, now: float) -> _Album | None:
        if not arrival.album:
            return None
        album = self._recent.setdefault((arrival.event.chat_id, arrival.album), _Album(now))
        album.members[arrival.event.id] = arrival
        return album
