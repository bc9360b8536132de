"""A file sent to the bot: labelled, summed up and sent back."""

import asyncio
from contextlib import suppress
from typing import Final

from markupsafe import Markup

from bot.background.worker import WorkerError, in_worker
from bot.chat import answering, file_questions
from bot.chat.events import Event
from bot.chat.file_questions import Request
from bot.chat.file_status import FileStatus
from bot.chat.turn import Turn
from bot.learning.teaching import all_corrections
from bot.locales import translatable, words
from bot.messages.outlet import (
    Address,
    Document,
    MediaForbiddenError,
    TooLargeError,
    UnsharedFileError,
)
from bot.messages.quoting import quote
from bot.messages.replies import Attachment, RefusalError, Reply
from bot.reports.job import Delivery, Job
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.source import Choices, Source
from classifier import TASKS
from storage import FileQuestion

MAX_BYTES: Final = 20 << 20
MAX_ALBUM_BYTES: Final = 50 << 20
TIME_LIMIT: Final = 1_800
# Seconds between looks for a cancel. Many more files wait than run.
_TICK: Final = 0.5
_WAITING_TICK: Final = 2.0
_TOO_LARGE: Final = translatable(
    "Telegram lets bots download files of up to 20 MB. Split it, or use the command line."
)


async def receive(turn: Turn, document: Document) -> None:
    """Label a file, or its album, outside its chat's queue.

    `/name` or `/review` in a caption sets the task.
    """
    _ = turn.translate
    if document.size > MAX_BYTES:
        raise RefusalError(_(_TOO_LARGE))
    if not turn.event.album:
        await _queue(turn, _request([turn.event]))
        return

    async def handle(events: list[Event]) -> None:
        try:
            await _queue(turn, _request(events))
        except RefusalError as refusal:  # Once for the album, not for each of its files.
            await turn.say(refusal.reason)

    turn.detach()
    await turn.services.files.albums.join(turn.event, handle)


def _request(events: list[Event]) -> Request:
    commands = {own.command: task for task, own in words.OF_TASK.items()}
    tasks = (commands[event.command] for event in events if event.command in commands)
    return Request([event.document for event in events if event.document], next(tasks, None))


async def _queue(turn: Turn, request: Request) -> None:
    _ = turn.translate
    user_id, queue = turn.user_id, turn.services.files
    if sum(document.size for document in request.documents) > MAX_ALBUM_BYTES:
        raise RefusalError(_("I take up to 50 MB in one album. Send fewer files together."))
    if not queue.has_room(user_id):
        raise RefusalError(
            _("Too many files are waiting. Send this one again when yours are done.")
        )
    with queue.place(user_id, turn.chat.id) as first:
        turn.detach()
        await turn.acknowledge()
        await _work(turn, request, first)


async def _work(turn: Turn, request: Request, first: asyncio.Event) -> None:
    _ = turn.translate
    status = FileStatus(turn, [document.name for document in request.documents])
    job = asyncio.create_task(_label(turn, request, first, status))
    try:
        await asyncio.sleep(0)  # A job that need not wait starts, so the status will not say so.
        await status.refresh()
        if not status.message_id:
            return
        while not job.done():
            await asyncio.wait([job], timeout=_WAITING_TICK if status.share is None else _TICK)
            async with turn.services.store.read() as tx:
                cancelled = not await tx.inbox.holds(turn.event.id)
            if cancelled:
                job.cancel()
                await status.show(Reply(_("Cancelled. I have kept nothing of the file.")))
                return
            if not job.done():
                await status.refresh()
        deliveries = job.result()
    except AmbiguousError as question:
        await status.show(await file_questions.ask(turn, status.message_id, request, question))
    except FileError as error:
        await status.show(Reply(_(error.template, **error.values)))
    else:
        for at, delivery in enumerate(deliveries):
            summary = Reply(Markup(delivery.summary))  # noqa: S704 - escaped in the worker
            if at:
                await turn.say(summary)
            await _deliver(turn, delivery)
            if not at:
                await status.show(summary)
    finally:
        job.cancel()
        await asyncio.gather(job, return_exceptions=True)


async def download(turn: Turn, document: Document) -> bytes:
    """A document's content. Raises `FileError`."""
    try:
        content = await turn.outlet.download(document)
    except TooLargeError:
        raise FileError(_TOO_LARGE) from None
    except UnsharedFileError:
        raise FileError(
            translatable(
                "Your file is fine, but I cannot read it: my self-hosted Bot API server does not"
                " share its folder with me. Please tell whoever runs this bot."
            )
        ) from None
    if content is None:
        raise FileError(translatable("Telegram did not give me the file. Please send it again."))
    return content


async def _label(
    turn: Turn, request: Request, first: asyncio.Event, status: FileStatus
) -> list[Delivery]:
    services = turn.services
    await first.wait()
    async with services.pools.files.slots:
        status.advance(0)
        sources = [Source(own.name, await download(turn, own)) for own in request.documents]
        stacks = {task: await turn.stack(task) for task in TASKS}
        async with services.store.read() as tx:
            corrections = await all_corrections(tx, turn.chat.id)
        job = Job(
            sources,
            Choices(request.task),
            request.answers,
            turn.translate.language,
            stacks,
            corrections,
        )
        try:
            async with asyncio.timeout(TIME_LIMIT):
                deliveries: list[Delivery] = await in_worker(
                    "bot.reports.job:run", job, progress=status.advance
                )
        except (WorkerError, TimeoutError):
            raise FileError(
                translatable(
                    "I could not get through this file: it is damaged, or too large for me."
                )
            ) from None
        return deliveries


async def _deliver(turn: Turn, delivery: Delivery) -> None:
    _ = turn.translate
    if delivery.chart:
        chart = Attachment("summary.png", delivery.chart, picture=True)
        with suppress(MediaForbiddenError):  # The summary gives its figures.
            await turn.say(Reply(Markup(), attachment=chart))
    caption = _(
        "Rows labelled: {count}, by the column {name}.",
        count=f"{delivery.rows:,}",
        name=quote(delivery.column),
    )
    if delivery.corrected:
        caption += Markup("\n") + _(
            "Rows that follow this chat's corrections: {count}.", count=f"{delivery.corrected:,}"
        )
    labelled = Reply(caption, attachment=Attachment(delivery.name, delivery.content))
    try:
        await turn.say(labelled)
    except MediaForbiddenError:
        delivered = await turn.outlet.send(Address(turn.user_id), labelled) is not None
        await turn.say(
            _("This group does not let me send files, so I have sent you yours in private.")
            if delivered
            else _(
                "This group does not let me send files. Send me yours in a private chat, or ask"
                " an admin to allow them."
            )
        )


async def choose(turn: Turn, record_id: str, place: int) -> None:
    """Go on with a file, now that its sender has answered."""
    asked = await answering.pressed_record(turn, record_id)
    if not isinstance(asked, FileQuestion) or place >= len(asked.options):
        raise turn.stale()
    turn.require_user(asked.asker_id)
    await _queue(turn, file_questions.request_after(asked, place))


async def cancel(turn: Turn, event_id: int) -> None:
    """Stop one's own file. The process that is labelling it sees its event go."""
    _ = turn.translate
    async with turn.services.store.write() as tx:
        if not await tx.inbox.cancel(event_id, turn.chat.id, turn.user_id):
            raise RefusalError(_("Only its sender can cancel a file, while I am on it."))
