"""The files that wait in this process. Each person's are labelled one at a time, in order."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from bot.chat.file_albums import FileAlbums

PER_PERSON: Final = 20
"""An album counts as one."""
_CROWD: Final = 200  # From here on it is one file each, since a waiting file holds an update.


class FileQueue:
    """A line for each person."""

    def __init__(self) -> None:
        self._lines: dict[int, list[asyncio.Event]] = {}
        self.in_chat: Counter[int] = Counter()
        """How many files each chat has waiting or under way."""
        self.albums = FileAlbums()

    def has_room(self, user_id: int) -> bool:
        """Whether a person may add a file."""
        theirs = len(self._lines.get(user_id, ()))
        return not theirs or (theirs < PER_PERSON and self.in_chat.total() < _CROWD)

    @contextmanager
    def place(self, user_id: int, chat_id: int) -> Iterator[asyncio.Event]:
        """Hold a place in a person's line. The event is set once that is the first."""
        line = self._lines.setdefault(user_id, [])
        line.append(first := asyncio.Event())
        line[0].set()
        self.in_chat[chat_id] += 1
        try:
            yield first
        finally:
            self.in_chat -= Counter([chat_id])
            line.remove(first)
            if line:
                line[0].set()
            else:
                del self._lines[user_id]
