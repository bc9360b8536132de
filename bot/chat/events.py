"""What happens in a chat. Events wait in the inbox as JSON, so a new field needs a default."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.messages.outlet import Address, Document


class Kind(StrEnum):
    """What happened."""

    MESSAGE = "message"
    PRESS = "press"
    MOVED = "moved"
    """A group became a supergroup. The text holds the old id and the new."""
    REMOVED = "removed"
    """The bot is no longer in a group."""
    DEMOTED = "demoted"
    """The bot is no longer a group's admin."""
    FLOOD = "flood"
    """Stands in for a chat's messages once too many are waiting."""
    FAILED = "failed"
    """Stands in for an update that could not be read or handled."""


@dataclass(frozen=True)
class Quoted:
    """The message that a message replies to."""

    message_id: int
    text: str = ""
    """The part that the reply quotes, or else all of it."""
    author_id: int | None = None
    ours: bool = False


@dataclass(frozen=True)
class Event:
    """A message or a button press."""

    id: int
    chat_id: int
    user_id: int | None
    """None for an anonymous admin or a channel."""
    kind: str = Kind.MESSAGE
    private: bool = True
    text: str = ""
    """The message without its command or mention, or the button's data."""
    command: str | None = None
    addressed: bool = True
    """False for a group's bare `/command`, which may be meant for another bot."""
    message_id: int = 0
    """The message, or the one that holds the button."""
    thread_id: int | None = None
    author_id: int | None = None
    """Who wrote the text: not the sender, if it was forwarded."""
    language: str | None = None
    anonymous_admin: bool = False
    quoted: Quoted | None = None
    document: Document | None = None
    press_id: str = ""
    direct_topic_id: int | None = None
    """Whose thread it is, in a channel's direct messages."""
    title: str = ""
    """The group's."""
    album: str | None = None
    """Shared by the documents that were sent together."""

    @property
    def address(self) -> Address:
        """Where its replies go."""
        # Among a private chat's answers, only an apology leaves open what it is about.
        quoting = self.message_id if not self.private or self.kind == Kind.FAILED else None
        return Address(self.chat_id, self.thread_id, quoting, self.direct_topic_id)

    @property
    def move(self) -> tuple[int, int]:
        """The old id and the new, for `Kind.MOVED`."""
        old, new = self.text.split()
        return int(old), int(new)

    def notice(self, kind: Kind) -> Self:
        """An event that stands in for this one, in the same place, with none of its content."""
        return replace(self, kind=kind, text="", command=None, quoted=None, document=None)

    def to_json(self) -> bytes:
        """Serialise."""
        return json.dumps(self, default=vars).encode()

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        """The reverse of `to_json`."""
        fields = json.loads(data)
        for name, part in ("quoted", Quoted), ("document", Document):
            fields[name] = fields.get(name) and part(**fields[name])
        return cls(**fields)
