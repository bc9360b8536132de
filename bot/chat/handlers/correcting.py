"""An answer's buttons, `/correct` and `/undo`."""

from dataclasses import replace
from typing import Final

from markupsafe import Markup

from bot.chat import cards, wording
from bot.chat.replies import Button, RefusalError, Reply, button, lines, quote
from bot.chat.turn import Turn
from bot.learning import removal, teaching
from bot.learning.teaching import Lesson, Teacher
from bot.learning.votes import ROUTE
from bot.locales import Translator
from classifier import GENDER, SENTIMENT, TASKS, fold
from classifier.labels import label_named
from storage import Answer, Correction, Sharing, Transaction

_RIGHT: Final = frozenset({"right", "correct", "yes", "ok", "对", "对的", "正确", "没错", "✅"})
_TASK_NAMED: Final = {
    **dict.fromkeys(["name", "名字", "姓名", "人名"], GENDER.name),
    **dict.fromkeys(["review", "评论", "评价"], SENTIMENT.name),
}


async def vote(turn: Turn, answer_id: str, choice: str) -> None:
    """A press on an answer's button."""
    answer = await cards.pressed_answer(turn, answer_id)
    if answer.task == cards.FILE_QUESTION or choice not in (*_choices(answer), *TASKS):
        raise turn.stale()
    await _correct(turn, answer, choice)


async def correct(turn: Turn) -> None:
    """`/correct LABEL` does what the buttons do."""
    _ = turn.translate
    answer = await cards.quoted_answer(turn)
    if not answer:
        raise RefusalError(
            _("Send /correct with a label, as a reply to an answer from the last 7 days.")
        )
    typed = fold(turn.event.text).strip()
    choice = _TASK_NAMED.get(typed)
    if answer.task in TASKS and not choice:
        choice = answer.label if typed in _RIGHT else label_named(TASKS[answer.task], typed)
    if choice in TASKS or choice in _choices(answer):
        await _correct(turn, answer, str(choice))
    elif answer.task == cards.NAME_LIST:
        raise RefusalError(_("Tap the name first, then correct its own answer."))
    else:
        commands = [words.command for task, words in wording.WORDS.items() if task != answer.task]
        options = [*(wording.word(_, label) for label in _choices(answer)), *commands]
        raise RefusalError(
            _("After /correct, write one of: {options}.", options=_(", ").join(options))
        )


def _choices(answer: Answer) -> list[str]:
    return list(TASKS[answer.task].targets) if answer.task in TASKS else []


async def teacher_of(turn: Turn) -> Teacher:
    """The user, if they may correct in this chat."""
    _ = turn.translate
    teacher = Teacher(turn.user_id, await turn.is_group_admin(), turn.is_bot_admin)
    if turn.person and turn.person.banned:
        raise RefusalError(_("This bot does not take corrections from you."))
    if turn.chat.admins_only and not teacher.is_group_admin:
        raise RefusalError(_("Only this group's admins may correct me."))
    return teacher


async def record(
    turn: Turn, tx: Transaction, teacher: Teacher, answer: Answer, choice: str
) -> Lesson:
    """Store a choice of label, or of task."""
    _ = turn.translate
    await tx.chats.set(turn.chat.id, last_language=_.language)
    try:
        task = ROUTE if choice in TASKS else answer.task
        return await teaching.teach(tx, teacher, answer, task, choice)
    except teaching.TooManyError:
        most = teaching.PER_USER_PER_HOUR
        raise RefusalError(
            _("I take {most} corrections an hour from one person. Try again later.", most=most)
        ) from None
    except teaching.ChatFullError:
        most = teaching.PER_CHAT
        raise RefusalError(
            _("This chat has reached {most} corrections. Delete some with /corrections.", most=most)
        ) from None


async def _correct(turn: Turn, answer: Answer, choice: str) -> None:
    teacher, lesson = await teacher_of(turn), None
    async with turn.services.store.write() as tx:
        if choice in TASKS or turn.chat.id in await tx.people.consenting_chats(teacher.id):
            lesson = await record(turn, tx, teacher, answer, choice)
        else:
            await tx.answers.hold(turn.event.id, teacher.id, answer.id, choice)
    if lesson is None:
        await turn.acknowledge()
        await turn.say(_consent_question(turn.translate))
        return
    thanks = acknowledgement(turn.translate, lesson)
    await turn.acknowledge(thanks[0] if turn.pressed else None)
    await refresh(turn, answer, lesson, thanks if turn.pressed else None)
    if not turn.pressed:
        await turn.say(Reply(lines(thanks), [offer_button(turn, lesson.vote)]))


def _consent_question(_: Translator) -> Reply:
    question = _(
        "May I keep your corrections in this chat and learn from them? I store the text, encrypted,"
        " with your label and your user id, and others may then teach me with your texts here too."
        " You can take it all back at any time: /privacy."
    )
    return Reply(question, [[button(_("I agree"), "agree"), button(_("No, thanks"), "decline")]])


def acknowledgement(_: Translator, lesson: Lesson) -> list[Markup]:
    """What changed now, and what will at the next retrain."""
    cast, decision = lesson.vote, lesson.decision
    if not decision:
        return [_("Your vote is counted. The votes are tied, so my own answer stands.")]
    label = wording.word(_, decision.label)
    if decision.label != cast.label:
        return [_("Your vote is counted, but this chat's answer stays {label}.", label=label)]
    now = _("Saved: here this text now reads as {label}.", label=label)
    if cast.task == ROUTE:
        return [now]
    if not decision.text:
        return [
            now,
            _(
                "Its author has not agreed to training, so I keep only a keyed hash of it, and"
                " other texts will not change."
            ),
        ]
    if cast.sharing == Sharing.APPROVED:
        return [now, _("At the next retrain, similar texts will learn from it in every chat.")]
    return [now, _("At the next retrain, similar texts will learn from it in this chat.")]


def offer_button(turn: Turn, cast: Correction) -> list[Button]:
    """The way to offer a correction to every chat, where it can be offered."""
    _ = turn.translate
    offered = teaching.may_offer(cast, turn.event.user_id)
    return [button(_("🌐 Offer it to all chats"), "offer", cast.id)] if offered else []


async def refresh(
    turn: Turn, answer: Answer, lesson: Lesson, thanks: list[Markup] | None = None
) -> None:
    """Edit an answer's message to say what the chat has decided."""
    decision = lesson.decision
    if lesson.vote.task == ROUTE:
        answer = replace(answer, task=decision.label if decision else lesson.vote.label)
        turn.chat = replace(turn.chat, stored=True)
        decision = (await cards.decided(turn, [answer.text])).get((answer.task, answer.text))
    answer, reply = await cards.card(turn, answer, decision)
    async with turn.services.store.write() as tx:
        await tx.answers.revise(answer)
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


async def undo(turn: Turn) -> None:
    """Take back the user's last correction in this chat."""
    _ = turn.translate
    user_id = turn.user_id
    async with turn.services.store.write() as tx:
        await turn.once(tx)
        undone = await removal.undo(tx, turn.chat.id, user_id)
    if not undone:
        raise RefusalError(_("You have no correction to take back here."))
    await turn.say(_("Taken back, with all that I learned from it: {row}", row=describe(_, undone)))


def describe(_: Translator, cast: Correction) -> Markup:
    """A correction on one line."""
    text = quote(cast.text, 60) if cast.text else _("(text not kept)")
    return Markup("{} → {}").format(text, wording.word(_, cast.label))
