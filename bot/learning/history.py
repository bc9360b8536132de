"""Which version is in use: installing, pruning, rolling back and releasing."""

from collections.abc import Collection
from typing import Final

from storage import SHARED, Scope, State, Transaction

KEPT_VERSIONS: Final = 10
"""Of the shared layer. A chat keeps only the version in use."""
_ANY_LOSS: Final = 100.0  # Points. The first fit narrows the waiver to what the rows really lose.


async def prune(tx: Transaction, scope: Scope) -> None:
    """Delete a scope's old versions."""
    kept = KEPT_VERSIONS if scope.chat_id == SHARED else 0
    old = (await tx.versions.listed(scope))[kept:]
    await tx.versions.delete([version.id for version in old if version.state != State.ACTIVE])


async def install(
    tx: Transaction, scope: Scope, row_ids: Collection[int], waiver: float = 0
) -> int | None:
    """Make a version of these rows the active one.

    It answers nobody until its layer has been fitted and has passed the gate, which `Layers` sees
    to when the layer is first needed.
    """
    version_id = await tx.versions.add(scope, row_ids, waiver) if row_ids else None
    await tx.versions.activate(scope, version_id)
    await prune(tx, scope)
    return version_id


async def roll_back(tx: Transaction, scope: Scope, version_id: int | None) -> int:
    """Return to a version, or to none, and suspend the newer rows. Returns how many those are."""
    held = await tx.versions.row_ids(version_id)
    newer = set(await tx.corrections.ids(scope)) - held
    await tx.corrections.suspend(scope, newer)
    await tx.corrections.suspend(scope, held, suspended=False)
    await tx.versions.activate(scope, version_id)
    await tx.versions.touch(scope, reset=True)
    return len(newer)


async def release(tx: Transaction, scope: Scope) -> int:
    """Put the suspended rows in use, whatever the gate says. Returns how many those are."""
    if suspended := await tx.corrections.ids(scope, suspended=True):
        held = await tx.versions.row_ids((await tx.versions.active([scope.chat_id])).get(scope))
        await tx.corrections.suspend(scope, suspended, suspended=False)
        await install(tx, scope, held.union(suspended), waiver=_ANY_LOSS)
        await tx.versions.touch(scope, reset=True)
    return len(suspended)


async def pending(tx: Transaction, scope: Scope) -> int:
    """How many rows wait for the next retrain."""
    in_use = sum(v.size for v in await tx.versions.listed(scope) if v.state == State.ACTIVE)
    return await tx.corrections.size(scope) - in_use
