"""`/forget`."""

from bot.chat.turn import Turn
from bot.learning import removal
from bot.messages.replies import Reply, button
from classifier import fold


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
    turn.require_user(owner_id)
    async with turn.services.store.write() as tx:
        await removal.forget(tx, owner_id, turn.event.id)
    await turn.services.scrubber.scrub()
    await turn.show(_("Your data is deleted, with all that I learned from it."))
