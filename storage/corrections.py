"""Corrections and confirmations: a log of votes, of which a user's latest on a text counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Final, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from storage.ledger import new_uid
from storage.repository import DAY, Repository, batches
from storage.schema import corrections, people
from storage.versions import SHARED, Scope

_PAGE: Final = 500
_c = corrections.c
_NOT_BANNED: Final = _c.user_id.not_in(select(people.c.id).where(people.c.banned))
_newer = corrections.alias("newer")
_SAME_VOTER_AND_TEXT: Final = ("chat_id", "digest", "user_id", "task")
_STANDING: Final = ~exists().where(
    *(_newer.c[name] == _c[name] for name in _SAME_VOTER_AND_TEXT), _newer.c.id > _c.id
)


class Sharing(StrEnum):
    """How far a correction has come towards the shared layer."""

    PRIVATE = "private"
    OFFERED = "offered"
    APPROVED = "approved"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Correction:
    """One user's verdict on one text in one chat."""

    chat_id: int
    user_id: int
    author_id: int | None
    task: str
    digest: bytes
    """A keyed hash of the folded text."""
    folding: int
    """The version of the folding behind `digest`."""
    text: str | None
    """None without the consent of both author and corrector."""
    shown: str
    """The verdict that the bot had given."""
    verdict: str
    """The verdict that the user chose."""
    agreed: bool
    """Whether the user agreed with the bot, rather than corrected it."""
    model_version: str
    at: int
    by_admin: bool = False
    """Whether the user was an admin of the group."""
    sharing: str = Sharing.PRIVATE
    suspended_in_chat: bool = False
    suspended_in_shared: bool = False
    id: int = 0
    uid: int = field(default_factory=new_uid)
    """Unlike `id`, it is the same in every store that holds the vote."""
    lesson: int | None = field(default=None, compare=False)
    """Shared by the rows of one file. Imported votes, and those before revision 0004, have none."""

    def is_suspended(self, scope: Scope) -> bool:
        """Whether a scope's retrains leave it out."""
        return self.suspended_in_shared if scope.chat_id == SHARED else self.suspended_in_chat


class Offer(NamedTuple):
    """A text and verdict that users have offered, by its first row."""

    first: Correction
    users: int


_FIELDS: Final = list(Correction.__dataclass_fields__)
_TEXT_AT: Final = _FIELDS.index("text")
_ALL: Final = select(*(_c["sealed_text" if name == "text" else name] for name in _FIELDS))


def _suspended(scope: Scope) -> Column[bool]:
    return _c.suspended_in_shared if scope.chat_id == SHARED else _c.suspended_in_chat


def _within(scope: Scope) -> ColumnElement[bool]:
    place = (
        _c.sharing == Sharing.APPROVED if scope.chat_id == SHARED else _c.chat_id == scope.chat_id
    )
    return place & (_c.task == scope.task) & _NOT_BANNED


def _matching(values: dict[str, Any]) -> list[ColumnElement[bool]]:
    return [_c[name] == value for name, value in values.items()]


class Corrections(Repository):
    """Keyword arguments named `values` select by the fields of `Correction`."""

    async def add(self, votes: Sequence[Correction]) -> list[int]:
        """Store corrections, and return their ids."""
        rows = [
            {name: getattr(vote, name) for name in _FIELDS if name not in ("id", "text")}
            | {"sealed_text": None if vote.text is None else self._cipher.seal_text(vote.text)}
            for vote in votes
        ]
        return (
            sorted(await self._column(insert(corrections).returning(_c.id), rows)) if rows else []
        )

    async def _load(self, query: Select[*tuple[Any, ...]]) -> list[Correction]:
        found = []
        for row in await self._rows(query):
            values = list(row)
            values[_TEXT_AT] = row[_TEXT_AT] and self._cipher.open_text(row[_TEXT_AT])
            found.append(Correction(*values))
        return found

    async def _load_all(self, *wanted: ColumnElement[bool]) -> list[Correction]:
        """In pages, between which the event loop runs."""
        found: list[Correction] = []
        query = _ALL.where(*wanted).order_by(_c.id).limit(_PAGE)
        while True:
            found += (page := await self._load(query.where(_c.id > (found[-1].id if found else 0))))
            if len(page) < _PAGE:
                return found

    async def find(self, **values: object) -> list[Correction]:
        """The matching rows, oldest first."""
        return await self._load_all(*_matching(values))

    async def newest(self, most: int, skip: int = 0, **values: object) -> list[Correction]:
        """A page of the matching votes that their users have not replaced, newest first."""
        query = _ALL.where(*_matching(values), _STANDING).order_by(_c.id.desc())
        return await self._load(query.limit(most).offset(skip))

    async def _count(self, *wanted: ColumnElement[bool]) -> int:
        return int(await self._value(select(func.count()).select_from(corrections).where(*wanted)))

    async def count(self, **values: object) -> int:
        """How many rows match."""
        return await self._count(*_matching(values))

    async def lessons(self, user_id: int, since: int) -> int:
        """How often a user has voted from a time on. A file counts once."""
        distinct = func.count(func.coalesce(_c.lesson, _c.id).distinct())
        return int(await self._value(select(distinct).where(_c.user_id == user_id, _c.at >= since)))

    async def count_standing(self, **values: object) -> int:
        """How many votes `newest` has to page through."""
        return await self._count(*_matching(values), _STANDING)

    async def history(self, vote: Correction) -> list[Correction]:
        """A vote, with the same user's other votes on that text."""
        return await self.find(**{name: getattr(vote, name) for name in _SAME_VOTER_AND_TEXT})

    async def in_chat(self, chat_id: int) -> list[Correction]:
        """The votes that count in a chat, oldest first."""
        return await self._load_all(_c.chat_id == chat_id, _NOT_BANNED)

    async def folded_before(self, folding: int) -> list[Correction]:
        """The rows that keep their text, but have the hash of an earlier folding."""
        return await self._load_all(_c.folding < folding, _c.sealed_text.is_not(None))

    async def rehash(self, changes: Collection[tuple[Correction, bytes]], folding: int) -> None:
        """Give each row its new digest, and with it the chat's other rows on that text."""
        same = _c.chat_id == bindparam("chat"), _c.digest == bindparam("old")
        change = update(corrections).where(*same).values(digest=bindparam("new"), folding=folding)
        rows = [{"chat": vote.chat_id, "old": vote.digest, "new": new} for vote, new in changes]
        if rows:
            await self._run(change, rows)

    async def on_texts(self, chat_id: int, digests: Collection[bytes]) -> list[Correction]:
        """The votes that count on these texts in a chat, oldest first."""
        wanted = _ALL.where(_c.chat_id == chat_id, _c.digest.in_(digests), _NOT_BANNED)
        return sorted(await self._load(wanted), key=lambda vote: vote.id)

    async def in_scope(self, scope: Scope) -> list[Correction]:
        """Every row that a layer could hold, suspended or not, oldest first."""
        return await self._load_all(_within(scope))

    async def ids(self, scope: Scope, *, suspended: bool = False) -> list[int]:
        """The ids of a scope's rows that are, or are not, suspended."""
        return await self._column(
            select(_c.id).where(_within(scope), _suspended(scope) == suspended)
        )

    async def size(self, scope: Scope, *, suspended: bool = False) -> int:
        """How many `ids` there are."""
        return await self._count(_within(scope), _suspended(scope) == suspended)

    async def _set(self, ids: Collection[int], column: Column[Any], value: object) -> None:
        for batch in batches(sorted(ids)):
            await self._run(update(corrections).where(_c.id.in_(batch)).values({column: value}))

    async def suspend(self, scope: Scope, ids: Collection[int], suspended: bool = True) -> None:
        """Keep rows out of a scope's retrains, or let them back in."""
        await self._set(ids, _suspended(scope), suspended)

    async def share(self, ids: Collection[int], sharing: Sharing) -> None:
        """Offer, approve or reject rows."""
        await self._set(ids, _c.sharing, sharing)

    async def erase_texts(self, ids: Collection[int]) -> None:
        """Keep only the keyed hash of these rows' texts, and stop sharing them."""
        await self._set(ids, _c.sealed_text, None)
        await self.share(ids, Sharing.PRIVATE)

    async def delete(self, ids: Collection[int]) -> None:
        """Delete rows."""
        for batch in batches(sorted(ids)):
            await self._run(delete(corrections).where(_c.id.in_(batch)))

    async def offers(self, most: int) -> tuple[list[Offer], int]:
        """The open offers that most users agree on, and how many there are in all."""
        users, first = func.count(_c.user_id.distinct()), func.min(_c.id)
        groups = select(first, users, func.count().over())
        groups = groups.where(_c.sharing == Sharing.OFFERED, _NOT_BANNED)
        groups = groups.group_by(_c.task, _c.digest, _c.verdict).order_by(users.desc(), first)
        rows = await self._rows(groups.limit(most))
        found = [Offer((await self.find(id=row[0]))[0], row[1]) for row in rows]
        return found, rows[0][2] if rows else 0

    async def agreement(
        self, tasks: Collection[str], **values: object
    ) -> dict[int, tuple[int, int]]:
        """By days since 1970: how many votes confirmed the answer, and how many there were."""
        votes = select((_c.at // DAY).label("day"), _c.agreed)
        on_an_answer = _c.model_version != ""  # A file's rows follow no answer.
        votes = votes.where(_c.task.in_(tasks), on_an_answer, _NOT_BANNED, *_matching(values))
        days = votes.subquery().c
        counts = select(days.day, func.count().filter(days.agreed), func.count()).group_by(days.day)
        return {int(day): (agreed, total) for day, agreed, total in await self._rows(counts)}
