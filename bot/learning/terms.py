"""Records a chat's terms, within the limit."""

from collections.abc import Iterable, Sequence
from typing import Final

from classifier.glossary import Meaning, key_of
from storage import Term, Transaction

PER_CHAT: Final = 1_000
"""Entries, with those that were replaced. Each answer in the chat reads them all."""


class TooManyTermsError(Exception):
    """A chat would hold over `PER_CHAT` terms."""


def standing(terms: Iterable[Term]) -> list[Term]:
    """The latest entry for each term, newest first."""
    latest = {key_of(term.text): term for term in terms}
    return sorted(latest.values(), key=lambda term: -term.id)


async def teach_terms(
    tx: Transaction, chat_id: int, user_id: int, meanings: Sequence[Meaning], lesson: int
) -> None:
    """Store terms. Repeating a lesson changes nothing."""
    known = await tx.terms.find(chat_id=chat_id)
    if any((term.user_id, term.lesson) == (user_id, lesson) for term in known):
        return
    new = {key_of(own.term): own for own in meanings}.values()
    if len(known) + len(new) > PER_CHAT:
        raise TooManyTermsError
    await tx.chats.set(chat_id)
    await tx.terms.add([Term(chat_id, user_id, own.term, own.label, lesson) for own in new])
