"""Stacks base, shared and chat layers into the model that answers a chat."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping
from typing import Final

from bot.background.pools import Pool
from bot.learning import gate
from bot.learning.bases import Base
from bot.learning.gate import Gate, Scores
from bot.learning.stack import Stack, fit
from storage import SHARED, Scope, State, Store

_CACHE_BYTES: Final = 32 << 20  # Thousands of chats' layers; one more is read in a millisecond.
_ALWAYS_CACHED: Final = 8  # So that a few huge layers are not read afresh for every answer.
_OVERHEAD: Final = {"linear": 2_000, "naive-bayes": 4 << 20}  # naive-bayes copies its counts.
_SCORES_CACHED: Final = 64  # Nearly every look-up is for a base or a shared layer.
_PATIENCE: Final = 2.0  # Seconds that an answer waits for the shared layer's refit.


class Layers:
    """Loads layers when they are needed, refits and gates stale ones, and keeps the recent ones."""

    def __init__(self, store: Store, bases: dict[str, Base], checks: Gate, refits: Pool) -> None:
        self.bases = bases
        self.gate = checks
        self._store = store
        self._refits = refits
        self._recent: OrderedDict[str, Stack] = OrderedDict()
        self._recent_bytes = 0
        self._loading: dict[str, asyncio.Task[Stack]] = {}
        self._scores: dict[str, Scores] = {}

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

    async def score(self, stack: Stack, pool: Pool) -> Scores:
        """The gate's scores for a stack."""
        if (scores := self._scores.get(stack.version)) is None:
            if len(self._scores) >= _SCORES_CACHED:
                self._scores.clear()
            scores = self._scores[stack.version] = await pool.thread(self.gate.score, stack.model)
        return scores

    async def _refit(self, parent: Stack, scope: Scope, version_id: int) -> bytes | None:
        """Fit a version on this parent. None if it is gone, or does not pass the gate there."""
        async with self._store.read() as tx:
            version = await tx.versions.get(version_id)
            if not version or version.state == State.REFUSED:
                return None
            held = await tx.versions.row_ids(version_id)
            votes = [vote for vote in await tx.corrections.in_scope(scope) if vote.id in held]
        layer, scores = await parent.train(self._refits, fit, scope, votes, self.gate)
        lost = gate.shortfall(scores, await self.score(parent, self._refits))
        passes = lost <= gate.bound(scope) + version.waiver
        async with self._store.write() as tx:
            if not await tx.versions.get(version_id):
                return None  # Some of its rows were removed meanwhile.
            await tx.versions.set_scores(version_id, scores, min(version.waiver, lost))
            if passes:
                await tx.versions.set_layer(version_id, parent.version, layer)
            else:
                # The next retrain tries the rows again, and tells the chat if they fail.
                await tx.versions.refuse(version_id)
                await tx.versions.touch(scope, reset=True)
        return layer if passes else None

    async def _load(self, parent: Stack, scope: Scope, version_id: int) -> Stack:
        async with self._store.read() as tx:
            layer = await tx.versions.layer(version_id, parent.version)
        if not (layer := layer or await self._refit(parent, scope, version_id)):
            return parent
        stack = parent.plus(version_id, layer)
        self._recent[stack.version] = stack
        self._recent_bytes += _size(stack)
        while self._recent_bytes > _CACHE_BYTES and len(self._recent) > _ALWAYS_CACHED:
            self._recent_bytes -= _size(self._recent.popitem(last=False)[1])
        return stack

    async def close(self) -> None:
        """Abandon the refits under way."""
        for task in (tasks := list(self._loading.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _size(stack: Stack) -> int:
    """About what a stack's top layer takes in memory, where it is not compressed."""
    return 2 * len(stack.layers[-1]) + _OVERHEAD[stack.model.engine]
