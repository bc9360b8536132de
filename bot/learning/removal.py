"""Takes corrections and terms back, with all their influence."""

from collections.abc import Sequence

from bot.learning.history import install
from classifier import TASKS
from storage import SHARED, Correction, Scope, Sharing, State, Term, Transaction


def scopes_of(votes: Sequence[Correction]) -> set[Scope]:
    """The scopes whose layers could hold any of these rows."""
    trained = [vote for vote in votes if vote.task in TASKS]
    shared = {Scope(SHARED, vote.task) for vote in trained if vote.sharing == Sharing.APPROVED}
    return shared | {Scope(vote.chat_id, vote.task) for vote in trained}


async def _unlearn(tx: Transaction, votes: Sequence[Correction]) -> None:
    """Delete each version that holds any of the rows, and make one of the active one's others.

    Those go through the gate again, since a removal can uncover a vote that had been replaced.
    """
    gone = {vote.id for vote in votes}
    for scope in sorted(scopes_of(votes)):
        for version in await tx.versions.listed(scope):
            held = await tx.versions.row_ids(version.id)
            if not gone.isdisjoint(held):
                await tx.versions.delete([version.id])
                if version.state == State.ACTIVE:
                    await install(tx, scope, held - gone, version.waiver)
        await tx.versions.touch(scope, reset=True)


async def delete(tx: Transaction, votes: Sequence[Correction]) -> None:
    """Delete rows, for good: no restore or import brings them back."""
    await _unlearn(tx, votes)
    await tx.ledger.note_removed({vote.uid for vote in votes})
    await tx.corrections.delete([vote.id for vote in votes])


async def delete_terms(tx: Transaction, terms: Sequence[Term]) -> None:
    """Delete terms, for good."""
    await tx.ledger.note_removed({term.uid for term in terms})
    await tx.terms.delete([term.id for term in terms])


async def undo(tx: Transaction, chat_id: int, user_id: int) -> list[Correction] | list[Term]:
    """Delete what a user last taught in a chat, and return it.

    Their private chat reaches their terms in every chat, since groups are taught from there.
    """
    votes = await tx.corrections.newest(1, chat_id=chat_id, user_id=user_id)
    of_votes = votes[0].lesson if votes else None
    of_terms = await tx.terms.last_lesson(user_id, None if chat_id == user_id else chat_id)
    if of_terms and of_terms > (of_votes or 0):
        terms = await tx.terms.find(user_id=user_id, lesson=of_terms)
        await delete_terms(tx, terms)
        return terms
    if of_votes:
        votes = await tx.corrections.find(chat_id=chat_id, user_id=user_id, lesson=of_votes)
    await delete(tx, votes)
    return votes


async def set_banned(tx: Transaction, user_id: int, banned: bool) -> int:
    """Take a user's rows out of every layer, or let them back in. Returns how many they have."""
    votes = await tx.corrections.find(user_id=user_id)
    await tx.people.set_banned(user_id, banned)
    if banned:
        await _unlearn(tx, votes)
    else:
        await tx.ledger.note(tx.ledger.unbanning(user_id))
        for scope in scopes_of(votes):
            await tx.versions.touch(scope)
    return len(votes)


async def withdraw(tx: Transaction, user_id: int, chat_id: int) -> None:
    """End a consent: the user's corrections go, and others' keep only a hash of their texts."""
    chat_id = await tx.chats.current_id(chat_id)  # The request may be from before an upgrade.
    await tx.ledger.note(tx.ledger.withdrawal(user_id, chat_id))
    await tx.people.withdraw(user_id, chat_id)
    await tx.waiting.take(user_id, chat_id)
    await delete(tx, await tx.corrections.find(chat_id=chat_id, user_id=user_id))
    await delete_terms(tx, await tx.terms.find(chat_id=chat_id, user_id=user_id))
    written = [v for v in await tx.corrections.find(chat_id=chat_id, author_id=user_id) if v.text]
    await _unlearn(tx, written)
    await tx.corrections.erase_texts([vote.id for vote in written])


async def forget(tx: Transaction, user_id: int, request_id: int = 0) -> None:
    """Delete all that is stored of a user. `request_id` is the event that asks for it."""
    await delete(tx, await tx.corrections.find(user_id=user_id))
    await delete(tx, await tx.corrections.find(author_id=user_id))
    await delete_terms(tx, await tx.terms.find(user_id=user_id))
    await tx.waiting.forget(user_id)
    await tx.records.forget(user_id)
    await tx.inbox.forget(user_id, request_id)
    await tx.chats.forget(user_id)  # A private chat has its user's id.
    await tx.people.forget(user_id)
    await tx.ledger.note(tx.ledger.forgetting(user_id))
