"""Finds the updates that can never be handled, without blaming those that were beside them.

A death of the process counts against every update in hand. Those that it has twice are suspects,
and run one at a time, so that further deaths count against only one of them.
"""

import time
from typing import Final

from bot.chat.events import Event, Kind
from storage import Letter, Transaction
from storage.inbox import SUSPECT_AFTER

TRIES: Final = 3
MOST_CRASHES: Final = SUSPECT_AFTER + 2
"""One death during a suspect's own try may be chance."""
_MOST_CRASHES_DETACHED: Final = SUSPECT_AFTER + 6  # Long work meets more deaths by chance.
PAUSE: Final = 2.0
"""Seconds from a death to the next suspect's try. A new culprit strikes within them."""


def _crashes_left(letter: Letter) -> int:
    return (_MOST_CRASHES_DETACHED if letter.detached else MOST_CRASHES) - letter.crashes


def is_beyond_apology(letter: Letter) -> bool:
    """Whether the process died even while it was telling the sender."""
    return _crashes_left(letter) < 0


def event_of(letter: Letter) -> Event:
    """A letter's event; or, if it is unreadable or has had its tries, an apology in its place."""
    try:
        event = Event.from_json(letter.content)
    except (ValueError, TypeError, AttributeError):
        private = letter.chat_id > 0
        return Event(letter.event_id, letter.chat_id, letter.user_id, Kind.FAILED, private)
    spent = letter.attempts >= TRIES or _crashes_left(letter) <= 0
    return event.notice(Kind.FAILED) if spent else event


class Suspects:
    """Lets one suspect run at a time, and one more that is detached and so may take long."""

    def __init__(self) -> None:
        self._detached: dict[int, bool] = {}  # By event, for those that are running.
        self._next_try = 0.0

    def pause(self) -> None:
        """Try none for a moment."""
        self._next_try = time.monotonic() + PAUSE

    async def claim(self, tx: Transaction, owner: int) -> list[Letter]:
        """The next suspect, if its time has come."""
        if time.monotonic() < self._next_try or not all(self._detached.values()):
            return []
        if not (letters := await tx.inbox.claim_suspect(owner, or_detached=not self._detached)):
            self.pause()
        return letters

    def started(self, letter: Letter) -> None:
        """Note that an event is running."""
        if letter.crashes >= SUSPECT_AFTER:
            self._detached[letter.event_id] = letter.detached

    def detached(self, event_id: int) -> None:
        """Note that an event has left its chat's queue."""
        if event_id in self._detached:
            self._detached[event_id] = True

    def ended(self, event_id: int) -> None:
        """Note that an event no longer runs."""
        self._detached.pop(event_id, None)
