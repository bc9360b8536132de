"""Finds the updates that can never be handled, without blaming those that were beside them.

A death of the process counts against every update in hand. After two, an update is a suspect.
Suspects run in a batch, which clears most of them quickly. After a third death they run one at a
time, so that each further one counts against a single suspect.
"""

import time
from dataclasses import replace
from typing import Final

from bot.chat.events import Event, Kind
from storage import Letter, Transaction
from storage.inbox import SUSPECT_AFTER

TRIES: Final = 3
MOST_CRASHES: Final = SUSPECT_AFTER + 3
"""One in its batch, and two on its own, since one may be chance."""
_MOST_CRASHES_DETACHED: Final = SUSPECT_AFTER + 6  # Long work meets more deaths by chance.
_BATCH: Final = 64  # Enough to outrun Telegram's flood limit, and a few seconds' work singly.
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
    """Runs a batch of new suspects or one old one, and beside them one that may take long."""

    def __init__(self) -> None:
        self._running: dict[int, Letter] = {}
        self._next_try = 0.0

    def pause(self) -> None:
        """Try none for a moment."""
        self._next_try = time.monotonic() + PAUSE

    async def claim(self, tx: Transaction, owner: int) -> list[Letter]:
        """The suspects whose turn has come."""
        short = [letter for letter in self._running.values() if not letter.detached]
        if time.monotonic() < self._next_try or any(s.crashes > SUSPECT_AFTER for s in short):
            return []
        letters = await tx.inbox.claim_new_suspects(owner, _BATCH - len(short))
        if letters or short:
            return letters
        if not (letters := await tx.inbox.claim_suspect(owner, or_detached=not self._running)):
            self.pause()
        return letters

    def started(self, letter: Letter) -> None:
        """Note that an event is running."""
        if letter.crashes >= SUSPECT_AFTER:
            self._running[letter.event_id] = letter

    def detached(self, event_id: int) -> None:
        """Note that an event has left its chat's queue."""
        if letter := self._running.get(event_id):
            self._running[event_id] = replace(letter, detached=True)

    def ended(self, event_id: int) -> None:
        """Note that an event no longer runs."""
        self._running.pop(event_id, None)
