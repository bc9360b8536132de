"""Stacks base, shared and chat layers into the model that answers a chat."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping
from typing import Final

from bot.learning.bases import Base
from bot.learning.stack import Stack, fit
from storage import SHARED, Scope, Store

_CACHE_BYTES: Final = 32 << 20
_OVERHEAD: Final = {"linear": 2_000, "naive-bayes": 4 << 20}  # naive-bayes copies its counts.
_PATIENCE: Final = 2.0


class Layers:
    """Loads layers when they are needed, refits stale ones, and keeps the recent ones."""

    def __init__(self, store: Store, bases: dict[str, Base]) -> None:
        self.bases = bases
        self._store = store
        self._recent: OrderedDict[str, Stack] = OrderedDict()
        self._recent_bytes = 0
        self._loading: dict[str, asyncio.Task[Stack]] = {}
        self._fitting = asyncio.Semaphore(2)

    def base(self, task: str) -> Stack:
        """A task's base model alone."""
        base = self.bases[task]
        return Stack(base, base.model, base.name)

    async def beneath(self, scope: Scope, active: Mapping[Scope, int]) -> Stack:
        """The stack on which a scope's layer stands."""
        if scope.chat_id == SHARED:
            return self.base(scope.task)
        return await self.stack(Scope(SHARED, scope.task), active)

    async def stack(self, scope: Scope, active: Mapping[Scope, int]) -> Stack:
        """The stack up to and including a scope's active layer, if it has one."""
        parent = await self.beneath(scope, active)
        if (version_id := active.get(scope)) is None:
            return parent
        key = f"{parent.version}+{version_id}"
        if key in self._recent:
            self._recent.move_to_end(key)
            return self._recent[key]
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._load(parent, scope, version_id))
            self._loading[key].add_done_callback(lambda _: self._loading.pop(key))
        return await asyncio.shield(self._loading[key])

    async def for_answer(self, scope: Scope, active: Mapping[Scope, int]) -> Stack:
        """`stack`, but a long refit of the shared layer does not hold every chat up."""
        if Scope(SHARED, scope.task) in active:
            try:
                async with asyncio.timeout(_PATIENCE):
                    await self.beneath(scope, active)
            except TimeoutError:
                return self.base(scope.task)
        return await self.stack(scope, active)

    async def _load(self, parent: Stack, scope: Scope, version_id: int) -> Stack:
        async with self._store.read() as tx:
            layer = await tx.versions.layer(version_id, parent.version)
        if layer is None:
            async with self._fitting:
                async with self._store.read() as tx:
                    held = await tx.versions.row_ids(version_id)
                    votes = [
                        vote for vote in await tx.corrections.in_scope(scope) if vote.id in held
                    ]
                layer = await parent.train(fit, scope, votes)
            async with self._store.write() as tx:
                await tx.versions.set_layer(version_id, parent.version, layer)
        stack = parent.plus(version_id, layer)
        self._recent[stack.version] = stack
        self._recent_bytes += _size(stack)
        while self._recent_bytes > _CACHE_BYTES and len(self._recent) > 8:
            self._recent_bytes -= _size(self._recent.popitem(last=False)[1])
        return stack

    async def close(self) -> None:
        """Abandon the refits under way."""
        for task in (tasks := list(self._loading.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _size(stack: Stack) -> int:
    return 2 * len(stack.layers[-1]) + _OVERHEAD[stack.model.engine]
