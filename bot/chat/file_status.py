"""The message that says how a file is getting on."""

import time
from collections.abc import Sequence
from typing import Final

from bot.chat.turn import Turn
from bot.messages.quoting import quote
from bot.messages.replies import Reply, button

# Seconds between edits. They count towards the flood limits: 60 a minute, but 20 in a group.
PRIVATE_GAP: Final = 4.0
GROUP_GAP: Final = 20.0


class FileStatus:
    """Says that a file waits, then how much of it is done, and at last what came of it."""

    def __init__(self, turn: Turn, names: Sequence[str]) -> None:
        self.message_id = turn.event.message_id if turn.pressed else 0
        self.share: float | None = None
        """How much is done; None while the file waits."""
        self._turn = turn
        self._names = names
        self._shown: Reply | None = None
        self._shown_at = 0.0

    def advance(self, share: float) -> None:
        """Note how much is done."""
        self.share = share

    async def show(self, reply: Reply) -> None:
        """Send the message, or change it. If it cannot be sent, `message_id` stays 0."""
        if self.message_id:
            await self._turn.outlet.edit(self._turn.chat.id, self.message_id, reply)
        else:
            self.message_id = await self._turn.say(reply) or 0
        self._shown, self._shown_at = reply, time.monotonic()

    async def refresh(self) -> None:
        """Show the progress, if it has changed and the chat can spare an edit."""
        turn, progress = self._turn, self._progress()
        gap = PRIVATE_GAP if turn.event.private else GROUP_GAP
        gap *= turn.services.files.in_chat[turn.chat.id]  # A chat's files share its edits.
        if not self._shown or (progress != self._shown and time.monotonic() > self._shown_at + gap):
            await self.show(progress)

    def _progress(self) -> Reply:
        _, name = self._turn.translate, quote(self._names[0])
        if len(self._names) > 1:
            name = _("{name} and {count} more", name=name, count=len(self._names) - 1)
        if self.share is None:
            text = _("{name} is waiting for its turn.", name=name)
        else:
            text = _("Labelling {name}: {share}", name=name, share=f"{self.share:.0%}")
        return Reply(text, [[button(_("Cancel"), "cancel", self._turn.event.id)]])
