"""The port through which an adapter delivers replies and fetches files."""

from dataclasses import dataclass
from typing import Protocol

from bot.messages.replies import Reply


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


class Outlet(Protocol):
    """An adapter's way out. It retries what can succeed, and drops what never will."""

    async def send(self, to: Address, reply: Reply) -> int | None:
        """Send a message and return its id; None if the chat cannot be reached."""

    async def edit(self, chat_id: int, message_id: int, reply: Reply, /) -> None:
        """Change a message."""

    async def acknowledge(self, press_id: str, notice: str, /) -> None:
        """End a button's wait, with a brief notice if it is not empty."""

    async def is_admin(self, chat_id: int, user_id: int, /) -> bool:
        """Whether a user is an admin of a group."""

    async def download(self, document: Document, /) -> bytes | None:
        """Fetch a file; None if it can no longer be had."""
