"""The message that answers a list of names."""

from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from bot.answers.verdicts import Results
from bot.chat import cards
from bot.locales import Translator
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import Reply, button, in_rows
from storage import Listing

MAX_ITEMS: Final = 40  # As many as fit one message, with their buttons, when every name is long.
_PER_ROW: Final = 8  # Telegram's most.
_NAMED_UP_TO: Final = 4  # With more buttons in a row, only numbers fit.


def listing(_: Translator, record: Listing, names: Sequence[str], results: Results) -> Reply:
    """A line for each name, and a button that opens it."""
    rows = [
        Markup("{}. {} {}").format(number, quote(name, 24), cards.verdict(_, result))
        for number, (name, result) in enumerate(zip(names, results, strict=True), 1)
    ]
    head = _("How these {count} names read:", count=len(names))
    foot = _(
        "<i>Guesses about the names, not about people. Tap one to see why, or to correct it.</i>"
    )
    named = len(names) <= _NAMED_UP_TO
    buttons = [
        button(shorten(name, 12) if named else str(at + 1), "pick", record.id, at)
        for at, name in enumerate(names)
    ]
    keyboard = [*in_rows(buttons, _PER_ROW), cards.read_as(_, record.id, record.task)]
    return Reply(lines([head, *rows, foot]), keyboard)
