"""`/teach` as the caption of a labelled file."""

import asyncio
from typing import Final

from markupsafe import Markup

from bot.background.worker import WorkerError
from bot.chat.handlers import files, teach, votes
from bot.chat.turn import Turn
from bot.learning import teaching
from bot.messages.outlet import Document
from bot.messages.quoting import lines
from bot.messages.replies import RefusalError
from bot.reports.lessons import FileLesson
from bot.tables.errors import FileError
from bot.tables.source import Source
from classifier.glossary import Meaning

MAX_BYTES: Final = 5 << 20  # Several times what the most rows take.
_TIME_LIMIT: Final = 60


async def receive(turn: Turn, document: Document) -> None:
    """Learn a file's terms, or take its rows as corrections."""
    _ = turn.translate
    turn.require_unbanned()
    lesson = await _read(turn, document)
    note = None
    if lesson.skipped:
        note = _("Rows left out, as too long or without a label: {count}.", count=lesson.skipped)
    if lesson.are_terms:
        await teach.learn_terms(turn, [Meaning(*row) for row in lesson.rows], note)
    else:
        await turn.say(lines([await _learn_rows(turn, lesson), note]))


async def _read(turn: Turn, document: Document) -> FileLesson:
    _ = turn.translate
    if document.size > MAX_BYTES:
        raise RefusalError(_("A file to learn from may have up to 5 MB. Send a part of it."))
    try:
        source = Source(document.name, await files.download(turn, document))
        async with asyncio.timeout(_TIME_LIMIT):
            lesson: FileLesson = await turn.services.pools.files.process(
                "bot.reports.lessons:read_lesson", source
            )
    except FileError as error:
        raise RefusalError(_(error.template, **error.values)) from None
    except (WorkerError, TimeoutError):
        raise RefusalError(_("I could not read this file just now. Please try again.")) from None
    return lesson


async def _learn_rows(turn: Turn, lesson: FileLesson) -> Markup:
    _, teacher = turn.translate, await votes.teacher_of(turn)
    async with turn.write() as tx:
        if turn.chat.id not in await tx.people.consenting_chats(teacher.id):
            raise RefusalError(
                _(
                    "To learn from these rows I must keep them. If you agree, send"
                    " <code>/privacy agree</code>, and then the file again."
                )
            )
        await turn.once(tx)
        with votes.within_limits(_):
            await teaching.teach_rows(tx, teacher, turn.chat.id, lesson.task, lesson.rows)
    return _(
        "Rows saved as corrections: {count}. Those texts count at once, and in a few seconds"
        " similar ones will learn from them in this chat. /undo takes the whole file back.",
        count=f"{len(lesson.rows):,}",
    )
