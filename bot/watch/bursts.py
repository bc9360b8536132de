"""Turns a group's new complaints into alerts: one for each watcher, however many come together."""

import time
from typing import Final

from bot.messages.outlet import LeftGroupError, Outlet
from bot.watch.membership import leave
from storage import Store
from storage.remarks import COMPLAINT, Status

BURST: Final = 120.0
"""Seconds for which an alert takes further complaints. So a group rings 30 times an hour."""
EDIT_PAUSE: Final = 2.0
"""Seconds between the edits of one alert. Each costs a message of the flood limits."""


async def raise_alerts(store: Store, outlet: Outlet, chat_id: int) -> None:
    """Drop the admins' own remarks, count the others, and put the complaints into alerts.

    This is not done as the talk is read, since asking Telegram would hold every update up.
    """
    async with store.read() as tx:
        known = {remark.id for remark in await tx.remarks.new(chat_id)}
    if not known:
        return
    try:
        admins = await outlet.admins(chat_id)
    except LeftGroupError:
        await leave(store, outlet, chat_id)
        return
    async with store.write() as tx:
        new = [remark for remark in await tx.remarks.new(chat_id) if remark.id in known]
        watchers, at = await tx.watches.watchers(chat_id=chat_id), time.time()
        await tx.remarks.delete([remark.id for remark in new if remark.author_id in admins])
        new = [remark for remark in new if remark.author_id not in admins]
        # With the time of being counted, so that none falls between two digests.
        await tx.remarks.set_status([remark.id for remark in new], Status.OPEN, at=at)
        if not (complaints := [remark.id for remark in new if remark.verdict == COMPLAINT]):
            return
        for watcher in watchers:
            if alert := await tx.alerts.growing(chat_id, watcher.user_id, at - BURST):
                await tx.alerts.extend(alert.id, complaints, at + EDIT_PAUSE)
            else:
                await tx.alerts.add(chat_id, watcher.user_id, complaints, at, growing=True)
