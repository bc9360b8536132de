"""Daily counts of answers, kept for good."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from storage.repository import DAY, Repository, now
from storage.schema import tallies

ALL_CHATS: Final = 0


class Tallies(Repository):
    """Counts by chat and day."""

    async def add(self, chat_ids: Sequence[int]) -> None:
        """Count an answer today for each of these chats, and for the whole bot."""
        counts = Counter(chat_ids) + Counter({ALL_CHATS: len(chat_ids)})
        insert = self._insert(tallies)
        add = insert.on_conflict_do_update(
            index_elements=tallies.primary_key,
            set_={"answers": tallies.c.answers + insert.excluded.answers},
        )
        today = now() // DAY
        # In one order, so that two replicas cannot deadlock.
        rows = [{"chat_id": c, "day": today, "answers": n} for c, n in sorted(counts.items())]
        await self._run(add, rows)

    async def by_day(self, chat_id: int) -> dict[int, int]:
        """A chat's answers, or those of `ALL_CHATS`, by days since 1970."""
        rows = await self._rows(select(tallies).where(tallies.c.chat_id == chat_id))
        return {row.day: row.answers for row in rows}
