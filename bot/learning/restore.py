"""Restores a backup, without bringing back what has since been taken back."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from bot.errors import FatalError
from bot.learning.opening import open_store
from bot.learning.withdrawn import Withdrawn
from storage import Location, Store, snapshots, transfer
from storage.locks import RETRAINING, try_lock


@dataclass(frozen=True)
class Restored:
    """What a restore did."""

    corrections: int
    requests: int | None
    """How many later `/forget` requests and withdrawals were applied again; None if unknown."""
    previous: Path | None
    """A copy of what was replaced."""


async def restore_backup(backup: Path, location: Location, overwrite: bool) -> Restored:
    """Replace a store's content in one transaction. The bot may keep running."""
    if not backup.is_file():
        raise FatalError(f"there is no backup at {backup}")
    with tempfile.TemporaryDirectory() as scratch:
        # A copy is opened, so that migrating and forgetting leave the backup as it is.
        snapshots.copy(backup, copy := Path(scratch) / "backup.db")
        async with (
            open_store(replace(location, url=f"sqlite:///{copy}"), create=False) as source,
            open_store(location, even_if_lost=True) as target,
            try_lock(target, RETRAINING) as held,
        ):
            if not held:
                raise FatalError("a retrain is running: try again in a moment")
            return await _replace(source, target, overwrite)


async def _replace(source: Store, target: Store, overwrite: bool) -> Restored:
    async with target.write() as into, source.write() as tx:
        unused, previous = await transfer.is_unused(into), None
        if target.file and not unused:
            previous = snapshots.snapshot(target.file, "before-restore")
        elif not (unused or overwrite):
            raise FatalError("the database is in use: back it up with pg_dump, then pass --replace")
        requests = await (await Withdrawn.of(into)).apply(tx)
        # A watch that ended unnoticed would be worse than useless, so those under way go on.
        await transfer.copy_watches(into, tx)
        await transfer.overwrite(tx, into)
        return Restored(await into.corrections.count(), None if unused else requests, previous)
