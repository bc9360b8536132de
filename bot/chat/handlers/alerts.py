"""The buttons that deal with complaints, under an alert or a digest."""

import time
from collections.abc import Sequence
from typing import Final

from bot.chat.turn import Turn
from bot.watch import bursts, cards
from bot.watch.membership import may_be_told
from storage import Remark, Transaction, WatchedGroup
from storage.remarks import Status

_AT_A_TIME: Final = 5  # Alerts for one press. Each is two messages.


async def _own_group(turn: Turn, chat_id: int) -> WatchedGroup:
    """A group that the user watches, in their private chat, while they are still its admin."""
    store, user_id = turn.services.store, turn.user_id
    async with store.read() as tx:
        group = await tx.watches.group(chat_id)
        watching = group and await tx.watches.watchers(chat_id=group.id, user_id=user_id)
    if not (group and watching and turn.event.private):
        raise turn.stale()
    if not await may_be_told(store, turn.outlet, group, user_id):
        raise turn.stale()
    return group


async def _group_of(turn: Turn, alert_id: int) -> WatchedGroup:
    async with turn.services.store.read() as tx:
        alert = await tx.alerts.get(alert_id)
    if not alert or alert.user_id != turn.user_id:
        raise turn.stale()
    return await _own_group(turn, alert.chat_id)


async def _shown(tx: Transaction, alert_id: int, up_to: int) -> list[Remark]:
    """The complaints that an alert showed when its button was pressed."""
    return [item.remark for item in await tx.alerts.items(alert_id) if item.place <= up_to]


async def _set(tx: Transaction, remarks: Sequence[Remark], status: Status) -> None:
    """Close the open ones or reopen the closed, here and in every other admin's alerts."""
    reopening = status == Status.OPEN
    ids = [remark.id for remark in remarks if (remark.status == Status.OPEN) != reopening]
    await tx.remarks.set_status(ids, status)
    await tx.alerts.refresh(ids, time.time() + bursts.EDIT_PAUSE)


async def settle(turn: Turn, alert_id: int, up_to: int, *, status: Status) -> None:
    """Mark an alert's complaints as handled, as no complaints, or as open again."""
    group = await _group_of(turn, alert_id)
    async with turn.services.store.write() as tx:
        await _set(tx, await _shown(tx, alert_id, up_to), status)
        items = await tx.alerts.items(alert_id)
    if not items:
        raise turn.stale()
    await turn.show(cards.card(turn.translate, alert_id, group, items))


async def _send_singly(turn: Turn, tx: Transaction, remarks: Sequence[Remark]) -> int:
    """Give the first few open complaints an alert each. Returns how many are open."""
    await turn.once(tx)
    unhandled = [remark for remark in remarks if remark.status == Status.OPEN]
    for remark in unhandled[:_AT_A_TIME]:
        await tx.alerts.add(remark.chat_id, turn.user_id, [remark.id], time.time(), growing=False)
    return len(unhandled)


async def _promise(turn: Turn, unhandled: int) -> None:
    _ = turn.translate
    turn.services.alerts_due.set()
    if not unhandled:
        await turn.tell(_("✅ No complaint is waiting."))
    elif unhandled > _AT_A_TIME:
        await turn.tell(
            _("Here come {count}. Deal with them, and press again for more.", count=_AT_A_TIME)
        )


async def split(turn: Turn, alert_id: int, up_to: int) -> None:
    """Send a burst's complaints one by one."""
    await _group_of(turn, alert_id)
    async with turn.services.store.write() as tx:
        unhandled = await _send_singly(turn, tx, await _shown(tx, alert_id, up_to))
    await _promise(turn, unhandled)


async def _in_digest(tx: Transaction, group: WatchedGroup, milliseconds: int) -> list[Remark]:
    """The open complaints from before a digest was made, newest first."""
    unhandled = await tx.remarks.unhandled(group.id)
    return [remark for remark in reversed(unhandled) if remark.at * 1000 <= milliseconds]


async def show_unhandled(turn: Turn, group_number: int, milliseconds: int) -> None:
    """Send a digest's open complaints one by one."""
    group = await _own_group(turn, -group_number)
    async with turn.services.store.write() as tx:
        unhandled = await _send_singly(turn, tx, await _in_digest(tx, group, milliseconds))
    await _promise(turn, unhandled)


async def all_handled(turn: Turn, group_number: int, milliseconds: int) -> None:
    """Mark a digest's open complaints as handled."""
    _ = turn.translate
    group = await _own_group(turn, -group_number)
    async with turn.services.store.write() as tx:
        await _set(tx, remarks := await _in_digest(tx, group, milliseconds), Status.HANDLED)
    await turn.tell(_("Marked as handled: {count}", count=len(remarks)))
