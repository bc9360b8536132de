"""A message of the bot's, with its buttons and its attachment."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.messages.quoting import plain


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


def in_rows(buttons: Sequence[Button], per_row: int) -> list[Sequence[Button]]:
    """Lay buttons out, so many to a row."""
    return [buttons[start : start + per_row] for start in range(0, len(buttons), per_row)]


class RefusalError(Exception):
    """A request that the bot declines, with the reason for the user."""

    def __init__(self, reason: Markup) -> None:
        super().__init__()  # The reason may hold users' text, which stays out of tracebacks.
        self.reason = reason
