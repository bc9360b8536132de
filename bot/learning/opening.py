"""Opens the store, with its corrections hashed by the newest folding."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import storage
from bot.answers.folding import NEWEST, digest_of
from bot.settings import Settings, reveal
from storage import Location, Store


def location(settings: Settings) -> Location:
    """Where the settings put the store and its key."""
    return Location(settings.database, settings.key_file, reveal(settings.secret_key))


@asynccontextmanager
async def open_store(
    where: Location, *, create: bool = True, even_if_lost: bool = False
) -> AsyncIterator[Store]:
    """Like `storage.open_store`, which knows no folding. Rows without a text keep their hash."""
    async with storage.open_store(where, create=create, even_if_lost=even_if_lost) as store:
        async with store.read() as tx:
            stale = await tx.corrections.folded_before(NEWEST)
        if stale:
            changes = [(vote, digest_of(store.cipher, vote.text or "")) for vote in stale]
            async with store.write() as tx:
                await tx.corrections.rehash(changes, NEWEST)
        yield store
