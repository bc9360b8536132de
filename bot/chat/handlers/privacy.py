"""`/privacy`, `/export` and `/forget`."""

import json
from dataclasses import asdict

from bot.chat import wording
from bot.chat.handlers import correcting
from bot.chat.replies import Address, Attachment, RefusalError, Reply, button, lines
from bot.chat.turn import Turn
from bot.learning import removal
from classifier import TASKS, fold


async def privacy(turn: Turn) -> None:
    """Say what is kept; with `agree` or `withdraw`, do that."""
    _ = turn.translate
    match fold(turn.event.text).strip():
        case "agree" | "同意":
            return await agree(turn)
        case "withdraw" | "撤回":
            return await withdraw(turn)
    async with turn.services.store.read() as tx:
        agreed = turn.chat.id in await tx.people.consenting_chats(turn.event.user_id)
    facts = _(
        "<b>What I keep</b>\n"
        "• A text that I answer: for 7 days, so that its buttons work.\n"
        "• A correction, if you agree: the text, both labels, your user id and the chat, until it"
        " is deleted. It teaches this chat only, unless you offer it to all.\n"
        "• Your language, and a daily count of answers.\n"
        "Texts are encrypted. I train on one only if both its author and its corrector agree."
        " I keep no files, no inline queries and no group talk that is not meant for me.\n"
        "/export sends you your data. /forget deletes it, with all that I learned from it."
    )
    if agreed:
        state = _("You have agreed in this chat. Withdrawing deletes your corrections here.")
        choice = button(_("Withdraw"), "withdraw", turn.event.user_id)
    else:
        state, choice = _("You have not agreed in this chat."), button(_("I agree"), "agree")
    await turn.say(Reply(lines([facts, "", state]), [[choice]]))
    return None


async def agree(turn: Turn) -> None:
    """Record consent, and put through the corrections that waited for it."""
    _ = turn.translate
    user_id, store = turn.user_id, turn.services.store
    async with store.write() as tx:
        await tx.people.agree(user_id, turn.chat.id)
    parts, done = [_("Thank you. You can withdraw at any time with /privacy.")], []
    try:
        teacher = await correcting.teacher_of(turn)
        async with store.write() as tx:
            for answer, label in await tx.answers.take_held(user_id, turn.chat.id):
                if answer.task in TASKS and label in TASKS[answer.task].targets:
                    done.append((answer, await correcting.record(turn, tx, teacher, answer, label)))
    except RefusalError:
        done = []  # The consent stands; the next correction gives the reason.
    buttons = []
    if done:
        parts += correcting.acknowledgement(_, done[-1][1])
        buttons.append(correcting.offer_button(turn, done[-1][1].vote))
    await _conclude(turn, Reply(lines(parts), buttons))
    for answer, lesson in done:
        await correcting.refresh(turn, answer, lesson)


async def decline(turn: Turn) -> None:
    """Drop the corrections that waited for consent."""
    _ = turn.translate
    async with turn.services.store.write() as tx:
        await tx.answers.take_held(turn.user_id, turn.chat.id)
    await _conclude(turn, Reply(_("All right. I have not kept that correction.")))


async def withdraw(turn: Turn, owner_id: int | None = None) -> None:
    """End the user's consent in this chat."""
    _ = turn.translate
    _own_button(turn, owner_id)
    async with turn.services.store.write() as tx:
        await removal.withdraw(tx, turn.user_id, turn.chat.id)
    await turn.services.store.scrub()
    done = _(
        "Withdrawn. Your corrections here are deleted, and nothing here is trained on your texts."
    )
    await _conclude(turn, Reply(done))


def _own_button(turn: Turn, owner_id: int | None) -> None:
    """A button that deletes data works only for the user who asked for it."""
    if owner_id not in (None, turn.user_id):
        _ = turn.translate
        raise RefusalError(_("That button is for someone else."))


async def _conclude(turn: Turn, reply: Reply) -> None:
    """In a group the question stays up, since others may want to answer it too."""
    await (turn.show(reply) if turn.event.private else turn.tell(reply.text))


async def export(turn: Turn) -> None:
    """Send the user their data, in private."""
    _ = turn.translate
    user_id = turn.user_id
    async with turn.services.store.read() as tx:
        made = await tx.corrections.find(user_id=user_id)
        of_texts = [v for v in await tx.corrections.find(author_id=user_id) if v.user_id != user_id]
        consents = await tx.people.consenting_chats(user_id)
        answers = await tx.answers.of_author(user_id)

    def rows(items: list[object], *fields: str) -> list[dict[str, object]]:
        return [
            {name: getattr(item, name) for name in fields}
            | {"at": wording.date(getattr(item, "at"))}  # noqa: B009
            for item in items
        ]

    shared = "chat_id", "task", "text", "label"
    data = {
        "user": asdict(turn.person) if turn.person else None,
        "consents": [{"chat_id": chat, "at": wording.date(at)} for chat, at in consents.items()],
        "corrections": rows([*made], *shared, "predicted", "model_version", "sharing"),
        "corrections_of_your_texts": rows([*of_texts], *shared),
        "answered_texts": rows([*answers], *shared),
    }
    content = json.dumps(data, ensure_ascii=False, indent=1).encode("utf-8", "backslashreplace")
    reply = Reply(
        _("This is all that I keep about you."),
        attachment=Attachment("caicai-export.json", content),
    )
    delivered = await turn.outlet.send(Address(user_id), reply) is not None
    if not turn.event.private:
        await turn.say(
            _("I have sent it to you in private.")
            if delivered
            else _("Open a private chat with me, and send /export there.")
        )


async def forget(turn: Turn) -> None:
    """Ask for confirmation; with `confirm`, delete."""
    _ = turn.translate
    if fold(turn.event.text).strip() in ("confirm", "确认"):
        await erase(turn, turn.user_id)
        return
    warning = _(
        "This deletes your texts, corrections and consents in every chat, with all that I learned"
        " from them. It cannot be undone. To go ahead, send <code>/forget confirm</code>."
    )
    await turn.say(Reply(warning, [[button(_("Delete my data"), "erase", turn.user_id)]]))


async def erase(turn: Turn, owner_id: int) -> None:
    """Delete all that is stored of the user."""
    _ = turn.translate
    _own_button(turn, owner_id)
    async with turn.services.store.write() as tx:
        await removal.forget(tx, owner_id, turn.event.id)
    await turn.services.store.scrub()
    await turn.show(_("Your data is deleted, with all that I learned from it."))
