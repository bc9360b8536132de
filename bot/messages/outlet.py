"""The port through which an adapter delivers replies and fetches files."""

from dataclasses import dataclass
from typing import Final, Protocol

from bot.messages.replies import Reply

MAX_UPLOAD: Final = 50 * 10**6
"""Bytes in a file that a bot may send."""


@dataclass(frozen=True)
class Document:
    """A file that someone sent."""

    file_id: str
    name: str
    size: int = 0


@dataclass(frozen=True)
class Address:
    """Where a reply goes."""

    chat_id: int
    thread_id: int | None = None
    quoting: int | None = None
    direct_topic_id: int | None = None


class TooLargeError(Exception):
    """A file is over what can be sent or fetched."""


class MediaForbiddenError(Exception):
    """The chat does not let the bot send this kind of attachment."""


class UnsharedFileError(Exception):
    """A self-hosted Bot API server holds the file where the bot cannot read it."""


class LeftGroupError(Exception):
    """The bot is not in the group, or the group is gone."""


class Outlet(Protocol):
    """An adapter's way out. It retries what can succeed, and drops what never will."""

    @property
    def own_link(self) -> str:
        """Opens a private chat with the bot."""

    async def send(self, to: Address, reply: Reply) -> int | None:
        """Send a message and return its id; None if the chat cannot be reached.

        An attachment may raise `TooLargeError` or `MediaForbiddenError`.
        """

    async def edit(self, chat_id: int, message_id: int, reply: Reply, /) -> None:
        """Change a message."""

    async def relay(self, to: Address, chat_id: int, message_id: int, /) -> bool:
        """Pass a group's message on by its id, silently. False if that cannot be done."""

    async def acknowledge(self, press_id: str, notice: str, /) -> None:
        """End a button's wait, with a brief notice if it is not empty."""

    async def is_admin(self, chat_id: int, user_id: int, /) -> bool:
        """Whether a user is an admin of a group, or was a minute ago."""

    async def is_admin_now(self, chat_id: int, user_id: int, /) -> bool:
        """Whether they are at this moment. It may raise `LeftGroupError`."""

    async def admins(self, chat_id: int, /) -> frozenset[int]:
        """A group's admins at this moment. It may raise `LeftGroupError`."""

    async def sees_all(self, chat_id: int, /) -> bool:
        """Whether every message of a group reaches the bot."""

    async def download(self, document: Document, /) -> bytes | None:
        """Fetch a file; None if it can no longer be had.

        It may raise `TooLargeError` or `UnsharedFileError`.
        """
