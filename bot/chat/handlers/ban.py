"""`/ban` and `/unban`."""

from bot.chat.handlers.retrain import retrain
from bot.chat.turn import Turn
from bot.learning import removal
from bot.messages.replies import RefusalError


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
