"""Records corrections, within the limits and the consents, and moves them to the shared layer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Final

from bot.answers.corrections import Corrections
from bot.answers.folding import NEWEST, digest_of, every_digest
from bot.answers.votes import ROUTE, Decision, chosen_task, decide, decide_task
from bot.learning.removal import scopes_of
from classifier import TASKS, UNKNOWN, UNSURE
from storage import SHARED, Answer, Correction, Scope, Sharing, Transaction, new_lesson, now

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


async def teach(tx: Transaction, teacher: Teacher, answer: Answer, choice: str) -> Lesson:
    """Record a vote for a verdict, or for a task, on an answer's text.

    Repeating a vote changes nothing. The teacher has consented, unless the choice is a task, for
    which no text is kept.
    """
    routes = choice in TASKS
    trains = not routes and answer.chat_id in await tx.people.consenting_chats(answer.author_id)
    shares = trains and teacher.is_bot_admin and answer.author_id == teacher.id
    shown = answer.task if routes else answer.verdict
    vote = Correction(
        chat_id=answer.chat_id,
        user_id=teacher.id,
        author_id=answer.author_id,
        task=ROUTE if routes else answer.task,
        digest=digest_of(tx.cipher, answer.text),
        folding=NEWEST,
        text=answer.text if trains else None,
        shown=shown,
        verdict=choice,
        agreed=choice == shown,
        model_version=answer.model_version,
        at=now(),
        by_admin=teacher.is_group_admin,
        sharing=Sharing.APPROVED if shares else Sharing.PRIVATE,
        lesson=new_lesson(),
    )
    earlier = await tx.corrections.on_texts(answer.chat_id, every_digest(tx.cipher, answer.text))
    if repeated := _repeated(vote, earlier):
        return Lesson(repeated, _decision(repeated, earlier))
    await _check_limits(tx, teacher, answer.chat_id)
    # With the text at hand, votes that were kept as an older hash can join this one.
    await tx.corrections.rehash([(v, vote.digest) for v in earlier if v.folding < NEWEST], NEWEST)
    replaced = [v for v in earlier if (v.user_id, v.task) == (teacher.id, vote.task)]
    offers = [v.id for v in replaced if v.sharing == Sharing.OFFERED]
    await tx.corrections.share(offers, Sharing.PRIVATE)
    (vote_id,) = await add(tx, [vote])
    vote = replace(vote, id=vote_id)
    return Lesson(vote, _decision(vote, [*earlier, vote]))


async def teach_rows(
    tx: Transaction, teacher: Teacher, chat_id: int, task: str, rows: Sequence[tuple[str, str]]
) -> None:
    """Record a consenting teacher's own texts with their verdicts, as one lesson for this chat."""
    await _check_limits(tx, teacher, chat_id, len(rows))
    lesson = new_lesson()
    votes = [
        Correction(
            chat_id=chat_id,
            user_id=teacher.id,
            author_id=teacher.id,
            task=task,
            digest=digest_of(tx.cipher, text),
            folding=NEWEST,
            text=text,
            shown=UNKNOWN,
            verdict=verdict,
            agreed=False,
            model_version="",
            at=now(),
            by_admin=teacher.is_group_admin,
            lesson=lesson,
        )
        for text, verdict in rows
    ]
    await add(tx, votes)


def _decision(vote: Correction, votes: list[Correction]) -> Decision | None:
    """What a text's votes decide about the matter that one of them is on."""
    if vote.task == ROUTE:
        return decide_task(votes)
    return decide(other for other in votes if other.task == vote.task)


def _repeated(vote: Correction, earlier: list[Correction]) -> Correction | None:
    """The user's last vote on the text, if casting this one would change nothing."""
    last = next((v for v in reversed(earlier) if v.user_id == vote.user_id), None)
    if not last or (last.task, last.verdict) != (vote.task, vote.verdict):
        return None
    gains_its_text = vote.text and not last.text
    decided, task = _decision(last, earlier), decide_task(earlier)
    outvoted = (decided and decided.choice != vote.verdict) or (
        task and task.choice != chosen_task(vote)
    )
    return None if gains_its_text or (vote.by_admin and outvoted) else last


async def _check_limits(tx: Transaction, teacher: Teacher, chat_id: int, rows: int = 1) -> None:
    if teacher.is_bot_admin:
        return
    if await tx.corrections.lessons(teacher.id, now() - 3600) >= PER_USER_PER_HOUR:
        raise TooManyError
    if await tx.corrections.count(chat_id=chat_id) + rows > PER_CHAT:
        raise ChatFullError


async def add(tx: Transaction, votes: list[Correction]) -> list[int]:
    """Store votes, and make their layers due for a retrain."""
    for chat_id in sorted({vote.chat_id for vote in votes}):
        await tx.chats.set(chat_id)
    for scope in sorted(scopes_of(votes)):
        await tx.versions.touch(scope)
    return await tx.corrections.add(votes)


def may_offer(vote: Correction, user_id: int | None) -> bool:
    """Only its author can offer a text to every chat."""
    private = vote.sharing == Sharing.PRIVATE and vote.text and vote.verdict != UNSURE
    return bool(private) and vote.user_id == vote.author_id == user_id


async def judge(tx: Transaction, offer: Correction, approve: bool) -> int:
    """Approve or reject every offer of one text and verdict. Returns how many those are."""
    same = {"task": offer.task, "digest": offer.digest, "verdict": offer.verdict}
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


async def corrections_on(tx: Transaction, chat_id: int, texts: Collection[str]) -> Corrections:
    """A chat's votes on these texts, and its terms."""
    digests = {digest for text in texts for digest in every_digest(tx.cipher, text)}
    votes = await tx.corrections.on_texts(chat_id, digests)
    return Corrections(votes, tx.cipher, await tx.terms.in_chat(chat_id))


async def all_corrections(tx: Transaction, chat_id: int) -> Corrections:
    """All of a chat's votes, and its terms."""
    votes = await tx.corrections.in_chat(chat_id)
    return Corrections(votes, tx.cipher, await tx.terms.in_chat(chat_id))
