"""What an operator does to a running bot's store, without starting a process for each."""

import csv
import io

from bot.learning import exchange
from bot.learning.opening import location
from bot.learning.restore import restore_backup
from bot.settings import Settings
from storage import snapshots


def back_up(world, path):
    snapshots.copy(world.store.file, path)
    return path


async def restore(path):
    return await restore_backup(path, location(Settings()), overwrite=True)


async def export(world, path):
    with path.open("w", encoding="utf-8", newline="") as out:
        await exchange.export(world.store, out)
    return path


async def exported_rows(world):
    await exchange.export(world.store, out := io.StringIO(newline=""))
    return list(csv.DictReader(io.StringIO(out.getvalue(), newline="")))
