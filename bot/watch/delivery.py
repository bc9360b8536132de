"""Sends an admin's alerts. A step is recorded after it is done, so a kill can only repeat it."""

import time
from typing import Final

from bot.messages.outlet import Address, Outlet
from bot.watch import bursts, cards
from bot.watch.membership import may_be_told, translator_of
from storage import Alert, Store, Transaction, WatchedGroup, Watcher, now
from storage.alerts import Item
from storage.remarks import Status

AFTER_FAILURE: Final = 30.0
"""Seconds for which an alert that failed lets the admin's others go ahead."""
_TRY_AGAIN: Final = 600.0  # Seconds, for an admin who has blocked the bot or never started it.


async def deliver_next(store: Store, outlet: Outlet, user_id: int) -> None:
    """Bring the most pressing of an admin's alerts up to date."""
    async with store.read() as tx:
        alert = await tx.alerts.next_due(user_id, time.time())
        group = alert and await tx.watches.group(alert.chat_id)
    if not (alert and group):
        return
    try:
        if await may_be_told(store, outlet, group, user_id):
            await _deliver(store, outlet, group, user_id, alert.id)
    except Exception:
        async with store.write() as tx:
            await tx.alerts.put_off(time.time() + AFTER_FAILURE, id=alert.id)
        raise


async def _deliver(
    store: Store, outlet: Outlet, group: WatchedGroup, user_id: int, alert_id: int
) -> None:
    async with store.read() as tx:  # Afresh, since Telegram may have taken long to answer.
        alert = await tx.alerts.get(alert_id)
        watchers = await tx.watches.watchers(chat_id=group.id, user_id=user_id)
        if not (alert and watchers):
            return
        items, _ = await tx.alerts.items(alert.id), await translator_of(tx, watchers[0])
    unhandled = any(item.remark.status == Status.OPEN for item in items)
    if not (unhandled or (items and alert.message_id)):
        async with store.write() as tx:  # Nothing is left to tell, unless more has just come.
            await tx.alerts.delete_unless_changed(alert)
        return
    reply = cards.card(_, alert.id, group, items)
    if message_id := alert.message_id:
        await outlet.edit(user_id, message_id, reply)
    else:
        message_id = await outlet.send(Address(user_id), reply)
        async with store.write() as tx:
            await note_reach(tx, watchers[0], message_id is not None)
            if not message_id:
                await tx.alerts.put_off(time.time() + _TRY_AGAIN, id=alert.id)
                return
            await tx.alerts.sent(alert.id, message_id, time.time())
    await _relay(store, outlet, alert, items)
    async with store.write() as tx:
        await tx.alerts.shown(alert, time.time() + bursts.EDIT_PAUSE)


async def _relay(store: Store, outlet: Outlet, alert: Alert, items: list[Item]) -> None:
    """Messages that follow their alert at once are forwarded, which shows who wrote them.

    Later ones reply to it, since another group's alert may have come between.
    """
    to = Address(alert.user_id, quoting=alert.message_id)
    for remark, _place, relayed in items[: cards.RELAYED]:
        if relayed is None and remark.status == Status.OPEN:
            passed = remark.message_id and await outlet.relay(to, remark.chat_id, remark.message_id)
            async with store.write() as tx:
                await tx.alerts.relayed(alert.id, remark.id, bool(passed), time.time())


async def note_reach(tx: Transaction, watcher: Watcher, reached: bool) -> None:
    """Record since when an admin cannot be written to. In the end, that stops their watch."""
    if reached != (watcher.unreachable_since is None):
        since = None if reached else now()
        await tx.watches.set(watcher.chat_id, watcher.user_id, unreachable_since=since)
