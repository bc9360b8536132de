"""A vote on an answer, however it was cast: consent, limits, and the reply."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from markupsafe import Markup

from bot.answers.messages import Request, read_message
from bot.answers.votes import ROUTE
from bot.chat import answering, asking
from bot.chat.turn import Turn
from bot.learning import teaching
from bot.learning.rows import teaches
from bot.learning.teaching import Lesson, Teacher
from bot.locales import Translator, words
from bot.messages.quoting import lines
from bot.messages.replies import Button, RefusalError, Reply, button
from classifier import TASKS, UNKNOWN, UNSURE
from storage import Answer, Correction, Listing, Sharing, Transaction


async def vote(turn: Turn, record_id: str, choice: str) -> None:
    """A press on an answer's button."""
    record = await answering.pressed_record(turn, record_id)
    if not isinstance(record, Answer | Listing) or not may_choose(record, choice):
        raise turn.stale()
    await choose(turn, record, choice)


def which_label(_: Translator, record: Answer | Listing) -> RefusalError:
    """The reply to a correction that does not say what is right, or for which item."""
    if isinstance(record, Listing):
        return RefusalError(_(words.OF_TASK[record.task].which_item))
    tasks = [words.word(_, name) for name in TASKS if name != record.task]
    task = TASKS.get(record.task)
    verdicts = [words.word(_, verdict) for verdict in (task.targets if task else ())]
    options = _(", ").join(verdicts + tasks)
    return RefusalError(
        _(
            "What should it be? Tap a label under my answer, or write one of: {options}.",
            options=options,
        )
    )


def may_choose(record: Answer | Listing, choice: str) -> bool:
    """Whether a choice is a task, or a verdict that a message's one text can have."""
    task = TASKS.get(record.task) if isinstance(record, Answer) else None
    return choice in TASKS or bool(task and choice in task.verdicts and choice != UNKNOWN)


async def teacher_of(turn: Turn) -> Teacher:
    """The user, if they may correct in this chat."""
    _ = turn.translate
    teacher = Teacher(turn.user_id, await turn.is_group_admin(), turn.is_bot_admin)
    turn.require_unbanned()
    if turn.chat.admins_only and not teacher.is_group_admin:
        raise RefusalError(_("Only this group's admins may correct me."))
    return teacher


async def cast(
    turn: Turn, tx: Transaction, teacher: Teacher, answer: Answer, choice: str
) -> Lesson:
    """Store a choice of verdict, or of task."""
    _ = turn.translate
    await tx.chats.set(turn.chat.id, last_language=_.language)
    with within_limits(_):
        return await teaching.teach(tx, teacher, answer, choice)


@contextmanager
def within_limits(_: Translator) -> Iterator[None]:
    """Put a limit on corrections into words, when it is reached."""
    try:
        yield
    except teaching.TooManyError:
        most = teaching.PER_USER_PER_HOUR
        raise RefusalError(
            _("I take {most} corrections an hour from one person. Try again later.", most=most)
        ) from None
    except teaching.ChatFullError:
        most = teaching.PER_CHAT
        raise RefusalError(
            _("A chat holds up to {most} corrections. Delete some with /corrections.", most=most)
        ) from None


async def choose(turn: Turn, record: Answer | Listing, choice: str) -> None:
    """Cast a vote, or hold it while the user is asked for consent."""
    answer = record if isinstance(record, Answer) else _as_one_text(record)
    teacher, lesson = await teacher_of(turn), None
    async with turn.write(about=record) as tx:
        if choice in TASKS or turn.chat.id in await tx.people.consenting_chats(teacher.id):
            lesson = await cast(turn, tx, teacher, answer, choice)
        else:
            await tx.waiting.hold(turn.event.id, teacher.id, answer, choice)
    if lesson is None:
        await turn.acknowledge()
        await turn.say(_consent_question(turn.translate))
        return
    thanks = acknowledgement(turn.translate, lesson)
    await turn.acknowledge(thanks[0] if turn.pressed else None)
    await refresh(turn, answer, lesson, thanks if turn.pressed else None)
    if not turn.pressed:
        await turn.say(Reply(lines(thanks), [offer_button(turn, lesson.vote)]))


def _as_one_text(listing: Listing) -> Answer:
    """A list's whole text, which is what "read it as…" is about."""
    return answering.as_kind(
        Answer, listing, task=listing.task, text=listing.text, verdict=UNKNOWN, model_version=""
    )


def _consent_question(_: Translator) -> Reply:
    question = _(
        "May I keep your corrections in this chat and learn from them? I store the text, encrypted,"
        " with your label and your user id, and others may then teach me with your texts here too."
        " You can take it all back at any time: /privacy."
    )
    return Reply(question, [[button(_("I agree"), "agree"), button(_("No, thanks"), "decline")]])


def acknowledgement(_: Translator, lesson: Lesson) -> list[Markup]:
    """What changed now, and what soon will."""
    own, decision = lesson.vote, lesson.decision
    if own.verdict == UNSURE:
        return [_("Noted. I was unsure, so that teaches me nothing: tap the label that fits.")]
    if not decision:
        return [_("Your vote is counted. The votes are tied, so my own answer stands.")]
    label = words.word(_, decision.choice)
    if decision.choice != own.verdict:
        return [_("Your vote is counted, but this chat's answer stays {label}.", label=label)]
    now = _("Saved: here this text now reads as {label}.", label=label)
    if own.task == ROUTE or (decision.text and not teaches(own.task, decision.text)):
        return [now]
    if not decision.text:
        return [
            now,
            _(
                "Its author has not agreed to training, so I keep only a keyed hash of it, and"
                " other texts will not change."
            ),
        ]
    soon = _("In a few seconds, similar texts will learn from it in this chat.")
    if own.sharing == Sharing.APPROVED:
        return [now, soon, _("Every other chat will at the next retrain.")]
    return [now, soon]


def offer_button(turn: Turn, own: Correction) -> list[Button]:
    """The way to offer a correction to every chat, where it can be offered."""
    _ = turn.translate
    offered = teaching.may_offer(own, turn.event.user_id)
    return [button(_("🌐 Offer it to all chats"), "offer", own.id)] if offered else []


async def refresh(
    turn: Turn, answer: Answer, lesson: Lesson, thanks: list[Markup] | None = None
) -> None:
    """Edit an answer's message to say what the chat has decided."""
    turn.chat = replace(turn.chat, stored=True)
    corrections = await asking.corrections(turn, [answer.text])
    record: Answer | Listing
    if lesson.vote.task == ROUTE:
        task = lesson.decision.choice if lesson.decision else lesson.vote.verdict
        message = read_message(Request(answer.text, task), corrections)
        record, reply = await answering.answer_message(turn, answer, message, corrections)
    else:
        record, reply = await answering.answer_item(
            turn, answer, answer.text, answer.task, corrections
        )
    async with turn.write(about=answer) as tx:
        await tx.records.replace(record)
    if thanks:
        reply = Reply(
            lines([reply.text, "", *thanks]), [*reply.buttons, offer_button(turn, lesson.vote)]
        )
    await turn.outlet.edit(answer.chat_id, answer.message_id, reply)


async def offer(turn: Turn, correction_id: int) -> None:
    """Offer one's own correction to every chat."""
    _ = turn.translate
    await teacher_of(turn)
    async with turn.services.store.write() as tx:
        found = await tx.corrections.find(id=correction_id, chat_id=turn.chat.id)
        if not found:
            raise turn.stale()
        if found[0].user_id != turn.user_id:
            raise RefusalError(_("Only the person who wrote and corrected this text can offer it."))
        if teaching.may_offer(found[0], turn.user_id):
            await tx.corrections.share([correction_id], Sharing.OFFERED)
    await turn.tell(
        _(
            "Offered. The bot's admins will read the text, and it teaches every chat if they"
            " approve."
        )
    )
