"""`/privacy`: what is kept, and consent."""

from dataclasses import replace

from bot.chat.handlers import votes
from bot.chat.turn import Turn
from bot.learning import removal
from bot.messages.quoting import lines
from bot.messages.replies import RefusalError, Reply, button
from classifier import fold
from storage import DAY, Answer
from storage.remarks import LIFETIME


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
    watching = _(
        "If an admin has me watch a group, I read its talk and store none of the words. Of a"
        " complaint or praise I keep the message's and its sender's ids, the verdict and the topic,"
        " for {days} days.",
        days=LIFETIME // DAY,
    )
    terms = _(
        "A term that you /teach me is kept, encrypted, with its label, your user id and the chat,"
        " until it is deleted."
    )
    if agreed:
        state = _("You have agreed in this chat. Withdrawing deletes your corrections here.")
        choice = button(_("Withdraw"), "withdraw", turn.event.user_id)
    else:
        state, choice = _("You have not agreed in this chat."), button(_("I agree"), "agree")
    await turn.say(Reply(lines([facts, "", terms, watching, "", state]), [[choice]]))
    return None


async def agree(turn: Turn) -> None:
    """Record consent, and put through the corrections that waited for it."""
    _ = turn.translate
    user_id = turn.user_id
    async with turn.write() as tx:
        await tx.people.agree(user_id, turn.chat.id)
    parts, done = [_("Thank you. You can withdraw at any time with /privacy.")], []
    try:
        teacher = await votes.teacher_of(turn)
        async with turn.write() as tx:
            for held in await tx.waiting.take(user_id, turn.chat.id):
                answer = await tx.records.in_message(turn.chat.id, held.message_id)
                if isinstance(answer, Answer) and votes.may_choose(answer, held.verdict):
                    seen = replace(answer, verdict=held.shown)
                    done.append((answer, await votes.cast(turn, tx, teacher, seen, held.verdict)))
    except RefusalError:
        done = []  # The consent stands; the next correction gives the reason.
    buttons = []
    if done:
        parts += votes.acknowledgement(_, done[-1][1])
        buttons.append(votes.offer_button(turn, done[-1][1].vote))
    await _conclude(turn, Reply(lines(parts), buttons))
    for answer, lesson in done:
        await votes.refresh(turn, answer, lesson)


async def decline(turn: Turn) -> None:
    """Drop the corrections that waited for consent."""
    _ = turn.translate
    async with turn.services.store.write() as tx:
        await tx.waiting.take(turn.user_id, turn.chat.id)
    await _conclude(turn, Reply(_("All right. I have not kept that correction.")))


async def withdraw(turn: Turn, owner_id: int | None = None) -> None:
    """End the user's consent in this chat."""
    _ = turn.translate
    if owner_id is not None:
        turn.require_user(owner_id)
    async with turn.services.store.write() as tx:
        await removal.withdraw(tx, turn.user_id, turn.chat.id)
    await turn.services.scrubber.scrub()
    done = _(
        "Withdrawn. Your corrections here are deleted, and nothing here is trained on your texts."
    )
    await _conclude(turn, Reply(done))


async def _conclude(turn: Turn, reply: Reply) -> None:
    """In a group the question stays up, since others may want to answer it too."""
    await (turn.show(reply) if turn.event.private else turn.tell(reply.text))
