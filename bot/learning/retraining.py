"""Fits a candidate for each scope that changed, and swaps in those that pass the gate."""

import asyncio
import logging
from dataclasses import dataclass, replace

from bot.learning import gate
from bot.learning.gate import Gate, Loss, Scores
from bot.learning.history import install, prune
from bot.learning.layers import Layers
from bot.learning.stack import Stack, fit
from bot.threads import off_loop
from classifier import Examples
from storage import SHARED, Scope, State, Store, UnavailableError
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
    """How many of the rows' texts get another label than before."""
    before: Scores = Scores(0, None)  # noqa: RUF009 - a tuple
    after: Scores = Scores(0, None)  # noqa: RUF009
    version: int | None = None
    loss: Loss | None = None
    """Set if the gate held the candidate back."""
    suspended: int = 0
    failed: bool = False


class Retrainer:
    """Runs one retrain at a time. One that fails or is killed leaves the active versions alone."""

    def __init__(self, store: Store, layers: Layers, checks: Gate) -> None:
        self._store = store
        self._layers = layers
        self._gate = checks
        self._running = asyncio.Lock()
        self._scores: dict[str, Scores] = {}

    async def run(self) -> list[Outcome]:
        """Retrain whatever changed. It waits for a retrain of this process, but not another's."""
        async with self._running, try_lock(self._store, RETRAINING) as held:
            if not held:
                raise BusyError
            async with self._store.read() as tx:
                due = await tx.versions.due()
            outcomes = []
            for scope in due:
                try:
                    outcomes.append(await self._retrain(scope))
                except UnavailableError:
                    raise
                except Exception:
                    log.exception("Retraining a %s layer failed", scope.task)
                    outcomes.append(Outcome(scope, failed=True))
            self._scores.clear()
            return [outcome for outcome in outcomes if outcome]

    async def _retrain(self, scope: Scope) -> Outcome | None:
        shared = scope.chat_id == SHARED
        async with self._store.read() as tx:
            seen = await tx.versions.progress(scope)
            active = await tx.versions.active([scope.chat_id])
            held = await tx.versions.row_ids(active.get(scope))
            votes = await tx.corrections.in_scope(scope)
        votes = [v for v in votes if not (v.suspended_in_shared if shared else v.suspended_in_chat)]
        ids = {vote.id for vote in votes}
        outcome = None
        if ids != held:
            parent = await self._layers.beneath(scope, active)
            current = await self._layers.stack(scope, active)
            layer, rows, changed, after = await parent.train(
                attempt, scope, votes, current, self._gate
            )
            before, bound = (
                await self._score(current),
                gate.SHARED_BOUND if shared else gate.CHAT_BOUND,
            )
            loss = gate.loss(after, before, await self._score(parent), bound)
            outcome = Outcome(scope, rows, changed, before, after, loss=loss)

        async with self._store.write() as tx:
            now = await tx.versions.progress(scope)
            if not (seen and now) or now.resets != seen.resets:
                return None  # Rows were removed meanwhile. The scope stays due.
            if outcome and outcome.loss:
                await tx.corrections.suspend(scope, ids - held)
                await tx.versions.add(scope, ids, State.REFUSED, outcome.after)
                await prune(tx, scope)
                outcome = replace(outcome, suspended=len(ids - held))
            elif outcome:
                version = await install(tx, scope, ids, outcome.after)
                if version:
                    await tx.versions.set_layer(version, parent.version, layer)
                outcome = replace(outcome, version=version)
            await tx.versions.settle(scope, seen)
        return outcome

    async def _score(self, stack: Stack) -> Scores:
        if stack.version not in self._scores:
            self._scores[stack.version] = await off_loop(self._gate.score, stack.model)
        return self._scores[stack.version]


def attempt(
    parent: Stack, rows: Examples, current: Stack, checks: Gate
) -> tuple[bytes, int, int, Scores]:
    """A candidate's layer, its rows, how many of those it answers anew, and its scores."""
    layer = fit(parent, rows)
    candidate = parent.model.with_layer(layer)
    old, new = (model.predict(rows.texts).labels for model in (current.model, candidate))
    return layer, len(rows.texts), int((old != new).sum()), checks.score(candidate)
