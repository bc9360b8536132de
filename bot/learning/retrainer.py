"""Fits a candidate for each scope that changed, and swaps in those that pass the gate."""

import asyncio
import logging
from dataclasses import dataclass, replace

from bot.background.pools import Pool
from bot.learning import gate
from bot.learning.gate import Gate, Loss, Scores
from bot.learning.history import install, prune
from bot.learning.layers import Layers
from bot.learning.stack import Stack, fit
from classifier import Examples
from storage import Correction, Scope, Store, Transaction, UnavailableError
from storage.locks import RETRAINING, try_lock

log = logging.getLogger(__name__)


class BusyError(Exception):
    """Another process on the store is retraining."""


@dataclass(frozen=True)
class Outcome:
    """What a retrain did to one scope."""

    scope: Scope
    rows: int = 0
    changed: int = 0
    """How many of the rows' texts get another verdict than before."""
    before: Scores = Scores(0, None)  # noqa: RUF009 - a tuple
    after: Scores = Scores(0, None)  # noqa: RUF009
    version: int | None = None
    loss: Loss | None = None
    """Set if the gate held the candidate back."""
    suspended: int = 0
    failed: bool = False


class Retrainer:
    """Runs one retrain at a time. One that fails or is killed leaves the active versions alone."""

    def __init__(self, store: Store, layers: Layers, pool: Pool) -> None:
        self._store = store
        self._layers = layers
        self._pool = pool
        self._running = asyncio.Lock()

    async def run(self, only: Scope | None = None) -> list[Outcome]:
        """Retrain whatever changed, or `only` one scope.

        It waits for a retrain of this process, but not another's.
        """
        async with self._running, try_lock(self._store, RETRAINING) as held:
            if not held:
                raise BusyError
            async with self._store.read() as tx:
                due = [only] if only else await tx.versions.due()
            outcomes = []
            for scope in due:
                try:
                    outcomes.append(await self._retrain(scope))
                except UnavailableError:
                    raise
                except Exception:
                    log.exception("Retraining a %s layer failed", scope.task)
                    outcomes.append(Outcome(scope, failed=True))
            return [outcome for outcome in outcomes if outcome]

    async def _retrain(self, scope: Scope) -> Outcome | None:
        async with self._store.read() as tx:
            active = await tx.versions.active([scope.chat_id])
        # Loading them may gate a stale version, so what is active is read again afterwards.
        parent = await self._layers.beneath(scope, active)
        current = await self._layers.stack(scope, active)
        async with self._store.read() as tx:
            seen = await tx.versions.progress(scope)
            in_use = await tx.versions.get((await tx.versions.active([scope.chat_id])).get(scope))
            held = await tx.versions.row_ids(in_use.id if in_use else None)
            votes = [v for v in await tx.corrections.in_scope(scope) if not v.is_suspended(scope)]
        ids = {vote.id for vote in votes}
        candidate = None if ids == held else await self._try(scope, votes, parent, current)

        async with self._store.write() as tx:
            now = await tx.versions.progress(scope)
            if not (seen and now) or now.resets != seen.resets:
                return None  # Rows were removed meanwhile. The scope stays due.
            await tx.versions.settle(scope, seen)
            if not candidate:
                return None
            outcome, layer = candidate
            if outcome.loss:
                return await _hold_back(tx, outcome, ids, ids - held)
            if version := await install(tx, scope, ids):
                await tx.versions.set_scores(version, outcome.after, in_use.waiver if in_use else 0)
                await tx.versions.set_layer(version, parent.version, layer)
            return replace(outcome, version=version)

    async def _try(
        self, scope: Scope, votes: list[Correction], parent: Stack, current: Stack
    ) -> tuple[Outcome, bytes]:
        """Fit a candidate's layer, and put it to the gate."""
        layer, rows, changed, after = await parent.train(
            self._pool, attempt, scope, votes, current, self._layers.gate
        )
        before, beneath = [await self._layers.score(s, self._pool) for s in (current, parent)]
        loss = gate.loss(after, before, beneath, gate.bound(scope)) if votes else None
        return Outcome(scope, rows, changed, before, after, loss=loss), layer


async def _hold_back(tx: Transaction, outcome: Outcome, ids: set[int], new: set[int]) -> Outcome:
    """Record a refused candidate, and suspend the rows that are new in it."""
    await tx.corrections.suspend(outcome.scope, new)
    version = await tx.versions.add(outcome.scope, ids)
    await tx.versions.set_scores(version, outcome.after)
    await tx.versions.refuse(version)
    await prune(tx, outcome.scope)
    return replace(outcome, suspended=len(new))


def attempt(
    parent: Stack, rows: Examples, current: Stack, checks: Gate
) -> tuple[bytes, int, int, Scores]:
    """A candidate's layer, its rows, how many of those it answers anew, and its scores."""
    layer, scores = fit(parent, rows, checks)
    models = current.model, parent.model.with_layer(layer)
    old, new = (model.predict(rows.texts).verdicts for model in models)
    return layer, len(rows.texts), int((old != new).sum()), scores
