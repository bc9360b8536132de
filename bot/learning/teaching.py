"""Records corrections, within the limits and the consents, and moves them to the shared layer."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Final

from bot.learning.removal import scopes_of
from bot.learning.votes import ROUTE, Decision, decide, decide_all, digest_of
from storage import SHARED, Answer, Correction, Scope, Sharing, Transaction, now

PER_USER_PER_HOUR: Final = 600
PER_CHAT: Final = 20_000


class TooManyError(Exception):
    """A user has made `PER_USER_PER_HOUR` corrections."""


class ChatFullError(Exception):
    """A chat holds `PER_CHAT` corrections."""


@dataclass(frozen=True)
class Teacher:
    """Who corrects."""

    id: int
    is_group_admin: bool = False
    is_bot_admin: bool = False


@dataclass(frozen=True)
class Lesson:
    """A vote, and where its text stands in the chat now."""

    vote: Correction
    decision: Decision | None


async def teach(tx: Transaction, teacher: Teacher, answer: Answer, task: str, label: str) -> Lesson:
    """Record a vote on an answer's text. Repeating a vote changes nothing.

    The teacher has consented, unless `task` is `ROUTE`, which keeps no text.
    """
    digest = digest_of(tx.cipher, answer.text)
    votes = [v for v in await tx.corrections.on_texts(answer.chat_id, [digest]) if v.task == task]
    trains = task != ROUTE and answer.chat_id in await tx.people.consenting_chats(answer.author_id)
    own = [vote for vote in votes if vote.user_id == teacher.id]
    if own and own[-1].label == label and (own[-1].text or not trains):
        overruled = teacher.is_group_admin and (decide(votes) or own[-1]).label != label
        if not overruled:
            return Lesson(own[-1], decide(votes))
    if not teacher.is_bot_admin:
        if await tx.corrections.count(now() - 3600, user_id=teacher.id) >= PER_USER_PER_HOUR:
            raise TooManyError
        if await tx.corrections.count(chat_id=answer.chat_id) >= PER_CHAT:
            raise ChatFullError
    shares = trains and teacher.is_bot_admin and answer.author_id == teacher.id
    vote = Correction(
        chat_id=answer.chat_id,
        user_id=teacher.id,
        author_id=answer.author_id,
        task=task,
        digest=digest,
        text=answer.text if trains else None,
        predicted=answer.task if task == ROUTE else answer.label,
        label=label,
        model_version=answer.model_version,
        at=now(),
        by_admin=teacher.is_group_admin,
        sharing=Sharing.APPROVED if shares else Sharing.PRIVATE,
    )
    await tx.corrections.share([v.id for v in own if v.sharing == Sharing.OFFERED], Sharing.PRIVATE)
    (vote_id,) = await add(tx, [vote])
    vote = replace(vote, id=vote_id)
    return Lesson(vote, decide([*votes, vote]))


async def add(tx: Transaction, votes: list[Correction]) -> list[int]:
    """Store votes, and make their layers due for a retrain."""
    for chat_id in sorted({vote.chat_id for vote in votes}):
        await tx.chats.set(chat_id)
    for scope in sorted(scopes_of(votes)):
        await tx.versions.touch(scope)
    return await tx.corrections.add(votes)


def may_offer(vote: Correction, user_id: int | None) -> bool:
    """Only its author can offer a text to every chat."""
    private = vote.sharing == Sharing.PRIVATE and vote.text is not None
    return private and vote.user_id == vote.author_id == user_id


async def judge(tx: Transaction, offer: Correction, approve: bool) -> int:
    """Approve or reject every offer of one text and label. Returns how many those are."""
    same = {"task": offer.task, "digest": offer.digest, "label": offer.label}
    offers = await tx.corrections.find(sharing=Sharing.OFFERED, **same)
    await tx.corrections.share(
        [o.id for o in offers], Sharing.APPROVED if approve else Sharing.REJECTED
    )
    if approve:
        await tx.versions.touch(Scope(SHARED, offer.task))
    return len(offers)


async def reject_suspended(tx: Transaction, task: str) -> int:
    """Take the suspended rows out of the shared layer for good. They still teach their chats."""
    scope = Scope(SHARED, task)
    suspended = set(await tx.corrections.ids(scope, suspended=True))
    for version in await tx.versions.listed(scope):
        if not suspended.isdisjoint(await tx.versions.row_ids(version.id)):
            await tx.versions.delete([version.id])
    await tx.corrections.suspend(scope, suspended, suspended=False)
    await tx.corrections.share(suspended, Sharing.REJECTED)
    return len(suspended)


async def decisions(
    tx: Transaction, chat_id: int, texts: Collection[str]
) -> dict[tuple[str, str], Decision]:
    """What a chat has decided about these texts, by task and text."""
    digests = {text: digest_of(tx.cipher, text) for text in texts}
    decided = decide_all(await tx.corrections.on_texts(chat_id, set(digests.values())))
    return {
        (task, text): decision
        for (task, digest), decision in decided.items()
        for text in texts
        if digests[text] == digest
    }
