"""The message that answers a list of names or of reviews."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from bot.answers.verdicts import Result
from bot.chat import cards
from bot.locales import Translator, words
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import Reply, button, in_rows
from classifier import GENDER, TASKS
from storage import Listing

MAX_ITEMS: Final = 40  # As many as fit one message, with their buttons, when every item is long.
_SHOWN: Final = 24  # Characters of an item.
_PER_ROW: Final = 8  # Telegram's most.
_NAMED_UP_TO: Final = 4  # With more buttons in a row, only numbers fit.


def listing(
    _: Translator, record: Listing, items: Sequence[str], results: Sequence[Result]
) -> Reply:
    """The totals, a line for each item, and a button that opens it."""
    own, counts = words.OF_TASK[record.task], Counter(result.verdict for result in results)
    totals = Markup(" · ").join(
        Markup("{} {} {}").format(words.icon(verdict), words.word(_, verdict), counts[verdict])
        for verdict in TASKS[record.task].verdicts
        if counts[verdict]
    )
    rows = [
        Markup("{}. {} {}").format(number, quote(item, _SHOWN), cards.verdict(_, result))
        for number, (item, result) in enumerate(zip(items, results, strict=True), 1)
    ]
    text = lines([_(own.list_head, count=len(items)), totals, *rows, _(own.list_foot)])

    of_names = record.task == GENDER.name
    named = of_names and len(items) <= _NAMED_UP_TO
    buttons = [
        button(shorten(item, 12) if named else str(at + 1), "pick", record.id, at)
        for at, item in enumerate(items)
    ]
    other_reading = (
        cards.read_as(_, record.id, record.task)
        if of_names
        else [button(_("💬 Read it as one review"), "one", record.id)]
    )
    return Reply(text, [*in_rows(buttons, _PER_ROW), other_reading])
