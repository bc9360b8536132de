"""Deletes what has outlived its use."""

from typing import Final

from storage import remarks, snapshots
from storage.records import LIFETIME
from storage.repository import DAY, now
from storage.store import Store

_RECEIPTS: Final = 2 * DAY  # Telegram gives up on an update after one day.


async def purge(store: Store) -> None:
    """Purge in short transactions, so that replies keep flowing."""
    deleted = 1
    while deleted:
        async with store.write(exclusive=False) as tx:
            deleted = await tx.records.purge(now() - LIFETIME)
            deleted += await tx.inbox.purge_receipts(now() - _RECEIPTS)
            await tx.inbox.purge(now() - LIFETIME)
    await _purge_watching(store, now() - remarks.LIFETIME)
    if store.file:
        snapshots.expire(store.file, now() - LIFETIME)


async def _purge_watching(store: Store, before: int) -> None:
    deleted = 1
    while deleted:
        async with store.write() as tx:
            await tx.watches.stop_unreachable(before)
            deleted = await tx.remarks.purge(before) or await tx.alerts.purge(before)
