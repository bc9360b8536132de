"""Asks a file's sender what the file leaves open, with buttons."""

from dataclasses import asdict, dataclass, replace
from typing import Final

from markupsafe import Markup

from bot.chat import answering
from bot.chat.turn import Turn
from bot.locales import Translator, words
from bot.messages.outlet import Document
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import Reply, button, in_rows
from bot.reports.columns import EACH_ROW
from bot.reports.job import NO_COLUMN, Answers
from bot.tables.errors import AmbiguousError
from storage import FileQuestion

_MOST_CHOICES: Final = 24  # A dozen rows of buttons fill a phone's screen.
_OPTIONAL: Final = ("by", "date-column", "stars-column")
"""A report can do without these."""


@dataclass(frozen=True)
class Request:
    """Some files to label together, and what their sender has said about them."""

    documents: list[Document]
    task: str | None
    answers: Answers = ()


def _label(_: Translator, option: str, choice: str) -> str:
    if option == "task":
        return _("Both") if choice == EACH_ROW else _(words.OF_TASK[choice].plural)
    return _("None of them") if choice == NO_COLUMN else shorten(choice, 30)


async def ask(turn: Turn, status: int, request: Request, question: AmbiguousError) -> Reply:
    """Keep what is needed to go on, which is each file's id at Telegram and not the file."""
    _ = turn.translate
    options = question.choices[:_MOST_CHOICES] + [NO_COLUMN] * (question.option in _OPTIONAL)
    first, *others = map(asdict, request.documents)
    asked = answering.as_kind(
        FileQuestion,
        replace(answering.new_record(turn, turn.user_id), message_id=status),
        document=first,
        choices={"task": request.task, "answers": request.answers, "with": others},
        option=question.option,
        options=options,
    )
    async with turn.write() as tx:
        await tx.records.replace(asked)
    labels = (_label(_, question.option, option) for option in options)
    buttons = [button(label, "file", asked.id, at) for at, label in enumerate(labels)]
    examples = (
        Markup("{}: {}").format(option, quote(line)) for option, line in question.examples.items()
    )
    about = quote(question.file) if question.file else None
    return Reply(lines([about, _(question.template), *examples]), in_rows(buttons, 2))


def request_after(asked: FileQuestion, place: int) -> Request:
    """What to go on with, once the sender has picked one of a question's options."""
    documents = [Document(**own) for own in (asked.document, *asked.choices.get("with", ()))]
    answers = [*asked.choices.get("answers", ()), (asked.option, asked.options[place])]
    return Request(documents, asked.choices["task"], answers)
