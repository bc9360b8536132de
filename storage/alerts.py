"""Alerts: each is one message to one admin, about one or more complaints."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, case, delete, exists, func, insert, select, update

from storage.ledger import new_uid
from storage.remarks import Remark
from storage.repository import Repository, batches
from storage.schema import alert_items, alerts, remarks

_PURGE_BATCH: Final = 500  # Rows: few enough that a purge holds no reply up.
_a, _i = alerts.c, alert_items.c


@dataclass(frozen=True)
class Alert:
    """It is sent once, and edited whenever its complaints change."""

    id: int
    chat_id: int
    """The group that it is about."""
    user_id: int
    message_id: int | None
    """In the admin's private chat. None until it is sent."""
    growing: bool
    """Whether further complaints may join it."""
    changes: int
    due: float | None
    """When to send or edit it. None while its message is up to date."""
    at: float
    """When it was sent, or else made."""


class Item(NamedTuple):
    """One complaint in an alert."""

    remark: Remark
    place: int
    """From 1, in the order of joining."""
    relayed: bool | None
    """Whether Telegram passed the message on to the admin; None if it has not been asked to."""


class Alerts(Repository):
    """An outbox: an alert stays due until its message shows its last change."""

    async def _find(self, *wanted: ColumnElement[bool]) -> Alert | None:
        # Those not yet sent go before edits.
        query = select(alerts).where(*wanted).order_by(_a.message_id.is_not(None), _a.at)
        rows = await self._rows(query.limit(1))
        return Alert(**rows[0]._asdict()) if rows else None

    async def get(self, alert_id: int) -> Alert | None:
        """An alert, if it still exists."""
        return await self._find(_a.id == alert_id)

    async def growing(self, chat_id: int, user_id: int, sent_after: float) -> Alert | None:
        """The alert that an admin's next complaint from a group would join."""
        recent = _a.message_id.is_(None) | (_a.at > sent_after)
        return await self._find(_a.chat_id == chat_id, _a.user_id == user_id, _a.growing, recent)

    async def users_due(self, at: float) -> list[int]:
        """The admins who have an alert due, the longest waiting first."""
        users = select(_a.user_id).where(_a.due <= at).group_by(_a.user_id)
        return await self._column(users.order_by(func.min(_a.due)))

    async def next_due(self, user_id: int, at: float) -> Alert | None:
        """The most pressing of an admin's due alerts."""
        return await self._find(_a.due <= at, _a.user_id == user_id)

    async def items(self, alert_id: int) -> list[Item]:
        """An alert's complaints."""
        query = select(remarks, _i.place, _i.relayed).join(alert_items)
        rows = await self._rows(query.where(_i.alert_id == alert_id).order_by(_i.place))
        return [Item(Remark.of(row), row.place, row.relayed) for row in rows]

    async def add(
        self, chat_id: int, user_id: int, remark_ids: Sequence[int], at: float, *, growing: bool
    ) -> None:
        """Make an alert that is due at once."""
        row = {"chat_id": chat_id, "user_id": user_id, "growing": growing, "due": at, "at": at}
        await self._run(insert(alerts).values(id=(alert_id := new_uid()), **row))
        await self._append(alert_id, remark_ids)

    async def extend(self, alert_id: int, remark_ids: Sequence[int], due: float) -> None:
        """Add complaints to an alert. It falls due, unless it is so already."""
        await self._append(alert_id, remark_ids)
        await self._change(_a.id == alert_id, due)

    async def _append(self, alert_id: int, remark_ids: Sequence[int]) -> None:
        last = await self._value(select(func.max(_i.place)).where(_i.alert_id == alert_id)) or 0
        rows = [
            {"alert_id": alert_id, "remark_id": remark_id, "place": place}
            for place, remark_id in enumerate(remark_ids, last + 1)
        ]
        await self._run(self._insert(alert_items).on_conflict_do_nothing(), rows)

    async def _change(self, which: ColumnElement[bool], due: float, **fields: object) -> None:
        change = update(alerts).where(which).values(changes=_a.changes + 1, **fields)
        await self._run(change.values(due=func.coalesce(_a.due, due)))

    async def refresh(self, remark_ids: Sequence[int], due: float) -> None:
        """Have every alert of these complaints show them afresh, and take no more."""
        for batch in batches(remark_ids):
            holding = select(_i.alert_id).where(_i.remark_id.in_(batch))
            await self._change(_a.id.in_(holding), due, growing=False)

    async def sent(self, alert_id: int, message_id: int, at: float) -> None:
        """Record an alert's message."""
        await self._run(
            update(alerts).where(_a.id == alert_id).values(message_id=message_id, at=at)
        )

    async def relayed(self, alert_id: int, remark_id: int, passed: bool, at: float) -> None:
        """Record whether a message was passed on. If not, its alert must say so."""
        item = _i.alert_id == alert_id, _i.remark_id == remark_id
        await self._run(update(alert_items).where(*item).values(relayed=passed))
        if not passed:
            await self._change(_a.id == alert_id, at)

    async def shown(self, alert: Alert, again_at: float) -> None:
        """Record that an alert's message is up to date, unless the alert has changed since."""
        due = case((_a.changes != alert.changes, again_at), else_=None)
        await self._run(update(alerts).where(_a.id == alert.id).values(due=due))

    async def put_off(self, until: float, **values: int) -> None:
        """Move the time of the due alerts that have these fields, either way."""
        due = update(alerts).filter_by(**values).where(_a.due.is_not(None))
        await self._run(due.values(due=until))

    async def delete_unless_changed(self, alert: Alert) -> None:
        """Delete an alert. Its complaints stay."""
        await self._run(delete(alerts).where(_a.id == alert.id, _a.changes == alert.changes))

    async def purge(self, before: int) -> int:
        """Delete a batch of old alerts whose complaints are gone, and return how many."""
        old = select(_a.id).where(_a.at < before, ~exists().where(_i.alert_id == _a.id))
        return await self._run(delete(alerts).where(_a.id.in_(old.limit(_PURGE_BATCH))))
