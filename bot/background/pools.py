"""Bounds each kind of background work by itself, so that none can starve another."""

import asyncio
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from bot.background.threads import off_loop
from bot.background.worker import in_worker

P = ParamSpec("P")
T = TypeVar("T")


class Pool:
    """Runs a bounded number of jobs at once. The others wait their turn."""

    def __init__(self, size: int) -> None:
        self.slots = asyncio.Semaphore(size)

    async def thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run short work in a thread."""
        async with self.slots:
            return await off_loop(work, *args, **kwargs)

    async def process(self, target: str, *arguments: object) -> Any:
        """Run `module:function` in a worker process, which cancelling kills."""
        async with self.slots:
            return await in_worker(target, *arguments)


class Pools:
    """One bot's pools."""

    def __init__(self) -> None:
        self.answers = Pool(2)
        """Answers that someone waits for. With two, one long text holds no other up."""
        self.glances = Pool(1)
        """Inline queries and reactions, which come in floods and may lag."""
        self.watching = Pool(1)
        """Watched groups' talk, which thus never takes more than one core."""
        self.files = Pool(4)
        """More than a small machine's cores, so that a short file passes long ones."""
        self.charts = Pool(1)
        self.retrains = Pool(1)
        self.refits = Pool(2)
        """Stale layers, which an answer waits for. One may be the large shared layer."""
