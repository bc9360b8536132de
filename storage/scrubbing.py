"""Empties SQLite's write-ahead log, the one place where deleted rows could linger."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Final

_WAIT: Final = 0.2  # Seconds. It outlasts the bot's own reads; writers wait meanwhile.


class Scrubber:
    """Another program's read can hold the log for hours, so a scrub that fails stays due."""

    def __init__(self, database: Path | None) -> None:
        self._database = database
        self.due = database is not None  # The last run may have ended with one due.

    async def scrub(self) -> None:
        """Try now, briefly."""
        if self._database:
            self.due = not await asyncio.to_thread(_truncate_log, self._database)

    async def catch_up(self) -> None:
        """Try again, if the last try failed."""
        if self.due:
            await self.scrub()


def _truncate_log(database: Path) -> bool:
    existing = f"{database.resolve().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(existing, timeout=_WAIT, uri=True)) as connection:
            blocked, *_pages = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        return False
    return not blocked
