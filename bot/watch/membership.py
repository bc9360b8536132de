"""Makes sure that whoever is told about a group is its admin at that moment."""

from bot.locales import Translator
from bot.messages.outlet import Address, LeftGroupError, Outlet
from bot.messages.quoting import quote
from bot.messages.replies import Reply
from storage import Store, Transaction, WatchedGroup, Watcher


async def translator_of(tx: Transaction, watcher: Watcher) -> Translator:
    """The language that an admin chose, else that of their Telegram."""
    person = (await tx.people.get([watcher.user_id]))[watcher.user_id]
    return Translator(person.language or watcher.language)


async def may_be_told(store: Store, outlet: Outlet, group: WatchedGroup, user_id: int) -> bool:
    """Ask Telegram. If the answer is no, the watch ends."""
    try:
        if await outlet.is_admin_now(group.id, user_id):
            return True
    except LeftGroupError:
        await leave(store, outlet, group.id)
        return False
    for watcher, _ in await _stop(store, chat_id=group.id, user_id=user_id):
        notice = _(
            "You are no longer an admin of {group}, so your alerts and digests from it have ended.",
            group=quote(group.title),
        )
        await outlet.send(Address(watcher.user_id), Reply(notice))
    return False


async def leave(store: Store, outlet: Outlet, chat_id: int) -> None:
    """Delete what was kept of a group that the bot is no longer in, and tell its watchers."""
    async with store.read() as tx:
        group = await tx.watches.group(chat_id)
    if not group or group.id != chat_id:  # Being out of its former self is no reason.
        return
    for watcher, _ in await _stop(store, chat_id=chat_id):
        notice = _(
            "I am no longer in {group}. I have stopped watching it, and deleted what I kept.",
            group=quote(group.title),
        )
        await outlet.send(Address(watcher.user_id), Reply(notice))


async def _stop(store: Store, **values: int) -> list[tuple[Watcher, Translator]]:
    async with store.write() as tx:
        return [(own, await translator_of(tx, own)) for own in await tx.watches.stop(**values)]
