"""The bot as a process, on a fresh store, against the tests' loopback server."""

import asyncio
import itertools
import os
import re
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.speed import han_names, zh_reviews
from tests.botapi.server import Telegram
from tests.processes import BotProcess
from tests.world import World, open_default_store, until

RUN = (sys.executable, "-m", "bot", "run")


class Rig(World):
    def __init__(self, telegram, store, folder, corpora):
        super().__init__(telegram, store)
        self.folder = folder
        pairs = zip(han_names(corpora, 5_000), zh_reviews(corpora, 5_000), strict=True)
        self.texts = itertools.cycle(text for pair in pairs for text in pair)
        self.chats = itertools.count(10_000_000)
        self.replies = 0
        self.waiting = {}
        telegram.on_sent = self._replied

    def _replied(self, message):
        self.replies += 1
        if (future := self.waiting.pop(message.chat_id, None)) is not None:
            future.set_result(message.at)

    @asynccontextmanager
    async def bot(self, command=RUN, **environment):
        process, polls = (
            BotProcess(self.telegram, self.folder / "log", **environment),
            self.telegram.polls,
        )
        await process.start(command)
        try:
            await until(lambda: self.telegram.polls > polls or self.telegram.webhook, 60)
            yield process
        finally:
            await process.kill()

    async def timed(self, text, user_id=None, patience=120):
        """Milliseconds from an update to its first reply."""
        user = self.user(user_id or next(self.chats))
        self.waiting[user.id] = reply = asyncio.get_running_loop().create_future()
        start = time.perf_counter()
        user.post(text)
        return 1000 * (await asyncio.wait_for(reply, patience) - start)

    async def steady(self, count=1_000, during=None):
        """The delays of 25 updates a second, for a count or until a task ends."""
        tasks, start = [], time.perf_counter()
        while len(tasks) < (3_000 if during else count) and not (during and during.done()):
            tasks.append(asyncio.create_task(self.timed(next(self.texts))))
            await asyncio.sleep(start + len(tasks) / 25 - time.perf_counter())
        return np.array(await asyncio.gather(*tasks))

    async def backlog(self, count, chats):
        """Updates a second through a backlog."""
        goal, start = self.replies + count, time.perf_counter()
        for number in range(count):
            self.user(1_000 + number % chats).post(next(self.texts))
        await until(lambda: self.replies >= goal, 300)
        return count / (time.perf_counter() - start)


@asynccontextmanager
async def rig(corpora, database_url=""):
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            "CAICAI_DATA_DIR": folder,
            "CAICAI_DATABASE_URL": database_url or f"sqlite:///{folder}/caicai.db",
            "CAICAI_SECRET_KEY": "a key for the benchmark only",
            "CAICAI_HEALTH_PORT": "0",
        }
        with patch.dict(os.environ, environment):
            async with Telegram().running() as telegram, open_default_store() as store:
                yield Rig(telegram, store, Path(folder), corpora)


def megabytes(bot, kind="VmRSS"):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(rf"{kind}:\s+(\d+)", status)[1]) / 1024


def spread(delays):
    return (
        f"median {np.median(delays):.0f} ms, p99 {np.percentile(delays, 99):.0f} ms, of"
        f" {len(delays):,}"
    )
