"""Answers together the questions that are asked at the same moment.

A model takes little longer over fifty texts than over five, so a backlog clears far sooner in
batches. Nothing waits for a batch to fill: it closes at the event loop's next turn.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")
_Waiting = list[tuple[Any, asyncio.Future[Any]]]


class Batches:
    """Gathers questions by kind."""

    def __init__(self) -> None:
        self._open: dict[Hashable, _Waiting] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def ask(
        self, kind: Hashable, work: Callable[[list[Q]], Awaitable[Sequence[A]]], question: Q
    ) -> A:
        """One question's answer. Callers that name the same `kind` must bring the same `work`."""
        if kind not in self._open:
            self._open[kind] = []
            task = asyncio.create_task(self._close(kind, work))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._open[kind].append((question, answer))
        return await answer

    async def _close(
        self, kind: Hashable, work: Callable[[list[Q]], Awaitable[Sequence[A]]]
    ) -> None:
        await _answer(work, self._open.pop(kind))


async def _answer(work: Callable[[list[Q]], Awaitable[Sequence[A]]], waiting: _Waiting) -> None:
    try:
        found = await work([question for question, _ in waiting])
    except Exception as error:  # noqa: BLE001 - raised again in the caller
        if len(waiting) > 1:  # One by one, so that a text that fails takes no other with it.
            for one in waiting:
                await _answer(work, [one])
        elif not waiting[0][1].cancelled():
            waiting[0][1].set_exception(error)
        return
    for (_, answer), own in zip(waiting, found, strict=True):
        if not answer.cancelled():
            answer.set_result(own)
