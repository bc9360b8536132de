"""Puts users' text into a message so that it stays text."""

import html
import re
from collections.abc import Iterable
from typing import Final

from markupsafe import Markup

# Control characters, and those that would turn the direction of the bot's own text.
_UNSAFE: Final = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RIGHT_TO_LEFT: Final = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")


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
