"""Learned layers, and which of them are due for a retrain."""

import secrets
import struct
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Table, bindparam, delete, insert, select, update

from storage.repository import Repository, now
from storage.schema import scopes, versions

SHARED: Final = 0
"""The chat id of the layer that every chat shares."""


class Scope(NamedTuple):
    """Whose layer, for which task."""

    chat_id: int
    task: str


class State(StrEnum):
    """A scope has at most one active version."""

    ACTIVE = "active"
    RETIRED = "retired"
    REFUSED = "refused"


class Progress(NamedTuple):
    """Counters by which a retrain sees what happened to a scope while it ran."""

    changes: int = 0
    resets: int = 0
    """Differs after every reset."""


@dataclass(frozen=True)
class Version:
    """A set of corrections. Its layer follows from them and from the model below."""

    id: int
    chat_id: int
    task: str
    state: str
    size: int
    probe_score: float | None
    check_score: float | None
    waiver: float
    """The points that it may lose beyond the gate's bound, since an admin released its rows."""
    at: int

    @property
    def scope(self) -> Scope:
        """Whose layer it is."""
        return Scope(self.chat_id, self.task)


_v = versions.c
_LISTED: Final = select(*(_v[name] for name in Version.__dataclass_fields__))
_ACTIVE: Final = select(_v.chat_id, _v.task, _v.id).where(
    _v.chat_id.in_(bindparam("ids", expanding=True)), _v.state == State.ACTIVE
)


def _of(table: Table, scope: Scope) -> ColumnElement[bool]:
    return (table.c.chat_id == scope.chat_id) & (table.c.task == scope.task)


class Versions(Repository):
    """Versions by scope."""

    async def active(self, chat_ids: Collection[int]) -> dict[Scope, int]:
        """The ids of the versions in use for these chats, and of the shared ones."""
        rows = await self._rows(_ACTIVE, {"ids": [SHARED, *chat_ids]})
        return {Scope(chat_id, task): version for chat_id, task, version in rows}

    async def listed(self, scope: Scope) -> list[Version]:
        """A scope's versions, newest first."""
        rows = await self._rows(_LISTED.where(_of(versions, scope)).order_by(_v.id.desc()))
        return [Version(*row) for row in rows]

    async def get(self, version_id: int | None) -> Version | None:
        """A version, unless it has been deleted."""
        rows = await self._rows(_LISTED.where(_v.id == version_id))
        return Version(*rows[0]) if rows else None

    async def row_ids(self, version_id: int | None) -> frozenset[int]:
        """The corrections that a version holds; none for no version."""
        packed = await self._value(select(_v.row_ids).where(_v.id == version_id)) or b""
        return frozenset(struct.unpack(f"<{len(packed) // 8}q", packed))

    async def layer(self, version_id: int, parent: str) -> bytes | None:
        """A version's layer, if it was fitted on top of this parent."""
        sealed = await self._value(
            select(_v.sealed_layer).where(_v.id == version_id, _v.parent == parent)
        )
        return self._cipher.open(sealed) if sealed else None

    async def _set(self, version_id: int, **values: object) -> None:
        await self._run(update(versions).where(_v.id == version_id).values(values))

    async def set_layer(self, version_id: int, parent: str, layer: bytes) -> None:
        """Store a version's layer, which has passed the gate on top of this parent."""
        await self._set(version_id, parent=parent, sealed_layer=self._cipher.seal(layer))

    async def set_scores(
        self, version_id: int, scores: tuple[float, float | None], waiver: float = 0
    ) -> None:
        """Store what the gate measured."""
        await self._set(version_id, probe_score=scores[0], check_score=scores[1], waiver=waiver)

    async def refuse(self, version_id: int) -> None:
        """Mark a version as held back by the gate."""
        await self._set(version_id, state=State.REFUSED)

    async def add(self, scope: Scope, row_ids: Collection[int], waiver: float = 0) -> int:
        """Store a version, not in use and without a layer or scores yet, and return its id."""
        row = insert(versions).values(
            **scope._asdict(),
            state=State.RETIRED,
            size=len(row_ids),
            row_ids=struct.pack(f"<{len(row_ids)}q", *sorted(row_ids)),
            waiver=waiver,
            at=now(),
        )
        return int(await self._value(row.returning(_v.id)))

    async def activate(self, scope: Scope, version_id: int | None) -> None:
        """Put a version in use, or none."""
        in_use = update(versions).where(_of(versions, scope), _v.state == State.ACTIVE)
        await self._run(in_use.values(state=State.RETIRED))
        await self._run(update(versions).where(_v.id == version_id).values(state=State.ACTIVE))

    async def delete(self, ids: Collection[int]) -> None:
        """Delete versions."""
        await self._run(delete(versions).where(_v.id.in_(ids)))

    async def touch(self, scope: Scope, *, reset: bool = False) -> None:
        """Note that a scope's rows changed. `reset` also voids any retrain of it under way."""
        # Random, since a count would start afresh with the row, once `/forget` has deleted that.
        mark = secrets.randbits(63)
        first = self._insert(scopes).values(**scope._asdict(), changes=1, resets=mark)
        counted = {"changes": scopes.c.changes + 1, "resets": mark if reset else scopes.c.resets}
        await self._run(
            first.on_conflict_do_update(index_elements=scopes.primary_key, set_=counted)
        )

    async def progress(self, scope: Scope) -> Progress | None:
        """A scope's counters; None if it was never touched, or was forgotten."""
        rows = await self._rows(select(scopes.c.changes, scopes.c.resets).where(_of(scopes, scope)))
        return Progress(*rows[0]) if rows else None

    async def due(self) -> list[Scope]:
        """The scopes that changed since their last retrain, the shared ones first."""
        changed = select(scopes.c.chat_id, scopes.c.task).where(
            scopes.c.changes > scopes.c.retrained
        )
        found = [Scope(*row) for row in await self._rows(changed)]
        return sorted(found, key=lambda scope: (scope.chat_id != SHARED, scope))

    async def settle(self, scope: Scope, seen: Progress) -> None:
        """Note that a retrain dealt with the changes that it saw."""
        await self._run(update(scopes).where(_of(scopes, scope)).values(retrained=seen.changes))
