"""Asks a file's sender what the file leaves open, with buttons."""

from dataclasses import asdict, replace
from typing import Any, Final

from markupsafe import Markup

from bot.chat import answering
from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.outlet import Document
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import Reply, button, in_rows
from bot.reports.columns import EACH_ROW
from bot.tables.errors import AmbiguousError
from bot.tables.source import Choices
from storage import FileQuestion

_MOST_CHOICES: Final = 24  # A dozen rows of buttons fill a phone's screen.
_ASKED: Final = ("task", "column", "sheet", "encoding")
"""The fields of `Choices` that a button can set."""


async def ask(
    turn: Turn, status: int, document: Document, choices: Choices, question: AmbiguousError
) -> Reply:
    """Keep what is needed to go on, which is the file's id at Telegram and not the file."""
    _ = turn.translate
    options = question.choices[:_MOST_CHOICES]
    asked = answering.as_kind(
        FileQuestion,
        replace(answering.new_record(turn, turn.user_id), message_id=status),
        document=asdict(document),
        choices={option: getattr(choices, option) for option in _ASKED},
        option=question.option,
        options=options,
    )
    async with turn.write() as tx:
        await tx.records.replace(asked)
    names = {task: _(own.plural) for task, own in words.OF_TASK.items()} | {EACH_ROW: _("Both")}
    labels = [
        names[option] if question.option == "task" else shorten(option, 30) for option in options
    ]
    buttons = [button(label, "file", asked.id, at) for at, label in enumerate(labels)]
    examples = (
        Markup("{}: {}").format(option, quote(line)) for option, line in question.examples.items()
    )
    return Reply(lines([_(question.template), *examples]), in_rows(buttons, 2))


def choices_after(asked: FileQuestion, place: int) -> Choices:
    """The sender's choices, once they have picked one of a question's options."""
    chosen: dict[str, Any] = asked.choices | {asked.option: asked.options[place]}
    return Choices(**{option: chosen[option] for option in _ASKED})
