"""`/queue`: corrections that are offered to every chat."""

from typing import Final

from markupsafe import Markup

from bot.chat.turn import Turn
from bot.learning import teaching
from bot.locales import words
from bot.messages.quoting import lines, quote
from bot.messages.replies import RefusalError, Reply, button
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
                label=words.word(_, first.verdict),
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
