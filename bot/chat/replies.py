"""What the bot says, and the outlet through which an adapter delivers it."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Protocol

from markupsafe import Markup

from bot.chat.events import Document

# Control characters, and those that would turn the direction of the bot's own text.
_UNSAFE: Final = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RIGHT_TO_LEFT: Final = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True)
class Button:
    """A choice. Pressing it brings its data back in an event."""

    label: str
    data: str


def button(label: str, action: str, *arguments: object) -> Button:
    """A button for one of the conversation's actions."""
    return Button(
        plain(label) if isinstance(label, Markup) else label,
        ":".join(map(str, (action, *arguments))),
    )


@dataclass(frozen=True)
class Attachment:
    """A file, or a picture, of which the reply's text is the caption."""

    name: str
    content: bytes
    picture: bool = False


@dataclass(frozen=True)
class Reply:
    """A message. Its HTML uses only `<b>`, `<i>` and `<code>`."""

    text: Markup
    buttons: Sequence[Sequence[Button]] = ()
    attachment: Attachment | None = None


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


class RefusalError(Exception):
    """A request that the bot declines, with the reason for the user."""

    def __init__(self, reason: Markup) -> None:
        super().__init__()  # The reason may hold users' text, which stays out of tracebacks.
        self.reason = reason


def plain(text: Markup) -> str:
    """A reply's text without its markup."""
    return html.unescape(re.sub("</?[a-z]+>", "", str(text)))


def shorten(text: str, most: int) -> str:
    """A user's text on one line of bounded length, unable to turn the text around it."""
    line = " ".join(_UNSAFE.sub(" ", text).split())
    line = line if len(line) <= most else line[: most - 1] + "…"
    return f"\u2068{line}\u2069" if _RIGHT_TO_LEFT.search(line) else line


def quote(text: str, most: int = 40) -> Markup:
    """A user's text as code, in which Telegram makes no link, mention or command."""
    return Markup("<code>{}</code>").format(shorten(text, most) or "…")


def lines(parts: Iterable[str | None]) -> Markup:
    """Join the parts that are not None, one to a line."""
    return Markup("\n").join(part for part in parts if part is not None)
