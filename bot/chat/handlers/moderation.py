"""`/queue`, `/ban` and `/unban`."""

from typing import Final

from markupsafe import Markup

from bot.chat import wording
from bot.chat.handlers.retraining import retrain
from bot.chat.replies import RefusalError, Reply, button, lines, quote
from bot.chat.turn import Turn
from bot.learning import removal, teaching
from storage import Sharing

_SHOWN: Final = 5


async def queue(turn: Turn) -> None:
    """Show the offers that most users agree on."""
    _ = turn.translate
    if not turn.event.private:
        raise RefusalError(_("Offers hold people's texts, so ask me for them in private."))
    async with turn.services.store.read() as tx:
        offers, total = await tx.corrections.offers(_SHOWN)
    if not offers:
        await turn.show(_("No offers are waiting."))
        return
    parts, buttons = [_("<b>Offers waiting: {total}</b>", total=total)], []
    for number, (first, users) in enumerate(offers, 1):
        parts.append(
            Markup("{}. ").format(number)
            + _(
                "{text} → <b>{label}</b> · users: {users} · first: <code>{id}</code>",
                text=quote(first.text or "", 300),
                label=wording.word(_, first.label),
                users=users,
                id=first.user_id,
            )
        )
        buttons.append(
            [
                button(_("✅ Approve {number}", number=number), "judge", first.id, 1),
                button(_("❌ Reject {number}", number=number), "judge", first.id, 0),
            ]
        )
    await turn.show(Reply(lines(parts), buttons))


async def judge(turn: Turn, correction_id: int, approve: int) -> None:
    """Approve or reject an offer."""
    async with turn.services.store.write() as tx:
        for offer in await tx.corrections.find(id=correction_id, sharing=Sharing.OFFERED):
            await teaching.judge(tx, offer, bool(approve))
    await queue(turn)


async def set_banned(turn: Turn, banned: bool) -> None:
    """Ban or unban the user whose id is given, or whose message is replied to."""
    _ = turn.translate
    typed, quoted = turn.event.text.strip(), turn.event.quoted
    user_id = quoted.author_id if quoted and not typed else None
    if typed.isdecimal() and len(typed) < 19:
        user_id = int(typed)
    if not user_id:
        raise RefusalError(_("Give a numeric user id, or reply to one of that user's messages."))
    async with turn.services.store.write() as tx:
        count = await removal.set_banned(tx, user_id, banned)
    if banned:
        await turn.say(
            _(
                "User {id} is banned. Corrections that no longer count: {count}.",
                id=user_id,
                count=count,
            )
        )
    else:
        await turn.say(
            _(
                "User {id} is unbanned. Corrections that count again: {count}.",
                id=user_id,
                count=count,
            )
        )
        if count:
            await retrain(turn)
