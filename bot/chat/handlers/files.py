"""A file sent to the bot: labelled, summed up and sent back."""

import asyncio
from itertools import count
from typing import Final

from markupsafe import Markup

from bot.answers.corrections import Corrections
from bot.background.worker import WorkerError, in_worker
from bot.chat import answering, file_questions
from bot.chat.turn import Turn
from bot.locales import translatable, words
from bot.messages.outlet import Document
from bot.messages.quoting import quote
from bot.messages.replies import Attachment, RefusalError, Reply, button
from bot.reports.job import Delivery, Job
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.source import Choices, Source
from classifier import TASKS
from storage import FileQuestion

MAX_BYTES: Final = 20 << 20
TIME_LIMIT: Final = 1_800
_TICK: Final = 0.5
_EDIT_EVERY: Final = 8  # Ticks. Edits count towards the chat's flood limit.


async def receive(turn: Turn, document: Document, choices: Choices | None = None) -> None:
    """Label a file, outside its chat's queue. `/name` or `/review` in the caption sets the task."""
    _ = turn.translate
    user_id, busy = turn.user_id, turn.services.busy_with_file
    commands = {own.command: task for task, own in words.OF_TASK.items()}
    choices = choices or Choices(task=commands.get(turn.event.command or ""))
    if document.size > MAX_BYTES:
        raise RefusalError(
            _(
                "Telegram lets bots download files of up to 20 MB. Split it, or use the command"
                " line."
            )
        )
    if user_id in busy:
        raise RefusalError(_("I am still on your last file. Send this one when that is done."))
    busy.add(user_id)
    try:
        turn.detach()
        await turn.acknowledge()
        await _work(turn, document, choices)
    finally:
        busy.discard(user_id)


async def _work(turn: Turn, document: Document, choices: Choices) -> None:
    _ = turn.translate
    shares = [0.0]

    def progress() -> Reply:
        text = _("Labelling {name}: {share}", name=quote(document.name), share=f"{shares[-1]:.0%}")
        return Reply(text, [[button(_("Cancel"), "cancel", turn.event.id)]])

    async def show(reply: Reply) -> None:
        await turn.outlet.edit(turn.chat.id, status, reply)

    if turn.pressed:
        status = turn.event.message_id
        await show(progress())
    elif not (status := await turn.say(progress()) or 0):
        return
    job = asyncio.create_task(_label(turn, document, choices, shares))
    try:
        for tick in count(1):
            if (await asyncio.wait([job], timeout=_TICK))[0]:
                break
            async with turn.services.store.read() as tx:
                cancelled = not await tx.inbox.holds(turn.event.id)
            if cancelled:
                await show(Reply(_("Cancelled. I have kept nothing of the file.")))
                return
            if tick % _EDIT_EVERY == 0:
                await show(progress())
        delivery = job.result()
    except AmbiguousError as question:
        await show(await file_questions.ask(turn, status, document, choices, question))
    except FileError as error:
        await show(Reply(_(error.template, **error.values)))
    else:
        await _deliver(turn, delivery)
        await show(Reply(Markup(delivery.summary)))  # noqa: S704 - escaped in the worker
    finally:
        job.cancel()
        await asyncio.gather(job, return_exceptions=True)


async def _label(turn: Turn, document: Document, choices: Choices, shares: list[float]) -> Delivery:
    services = turn.services
    async with services.pools.files.slots:
        if (content := await turn.outlet.download(document)) is None:
            raise FileError(
                translatable(
                    "Telegram did not give me the file. It may be over 20 MB; else send it again."
                )
            )
        stacks = {task: await turn.stack(task) for task in TASKS}
        async with services.store.read() as tx:
            corrections = Corrections(await tx.corrections.in_chat(turn.chat.id), tx.cipher)
        job = Job(
            Source(document.name, content),
            choices,
            turn.translate.language,
            stacks,
            corrections,
        )
        try:
            async with asyncio.timeout(TIME_LIMIT):
                delivery: Delivery = await in_worker(
                    "bot.reports.job:run", job, progress=shares.append
                )
        except (WorkerError, TimeoutError):
            raise FileError(
                translatable(
                    "I could not get through this file: it is damaged, or too large for me."
                )
            ) from None
        return delivery


async def _deliver(turn: Turn, delivery: Delivery) -> None:
    _ = turn.translate
    if delivery.chart:
        await turn.say(
            Reply(Markup(), attachment=Attachment("summary.png", delivery.chart, picture=True))
        )
    caption = _(
        "Rows labelled: {count}, by the column {name}.",
        count=f"{delivery.rows:,}",
        name=quote(delivery.column),
    )
    if delivery.corrected:
        caption += Markup("\n") + _(
            "Rows that follow this chat's corrections: {count}.", count=f"{delivery.corrected:,}"
        )
    await turn.say(Reply(caption, attachment=Attachment(delivery.name, delivery.content)))


async def choose(turn: Turn, record_id: str, place: int) -> None:
    """Go on with a file, now that its sender has answered."""
    asked = await answering.pressed_record(turn, record_id)
    if not isinstance(asked, FileQuestion) or place >= len(asked.options):
        raise turn.stale()
    turn.require_user(asked.asker_id)
    await receive(turn, Document(**asked.document), file_questions.choices_after(asked, place))


async def cancel(turn: Turn, event_id: int) -> None:
    """Stop one's own file. The process that is labelling it sees its event go."""
    _ = turn.translate
    async with turn.services.store.write() as tx:
        if not await tx.inbox.cancel(event_id, turn.chat.id, turn.user_id):
            raise RefusalError(_("Only its sender can cancel a file, while I am on it."))
