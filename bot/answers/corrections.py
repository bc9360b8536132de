"""A chat's votes, looked up by text, and its terms."""

from collections.abc import Iterable

from bot.answers.folding import NEWEST, digest_of
from bot.answers.votes import Decision, decide, decide_task
from classifier import NONE, SENTIMENT
from classifier.glossary import Glossary, Meaning
from storage import Correction, Term
from storage.cipher import Cipher


class Corrections:
    """What a chat has decided. It is false if it holds no vote and no term."""

    def __init__(
        self, votes: Iterable[Correction], cipher: Cipher, terms: Iterable[Term] = ()
    ) -> None:
        self.terms = Glossary(Meaning(term.text, term.label) for term in terms)
        self._cipher = cipher
        self._by_digest: dict[bytes, list[Correction]] = {}
        self._foldings = {NEWEST}  # Others only where they are in use, since a file has many texts.
        for vote in votes:
            self._by_digest.setdefault(vote.digest, []).append(vote)
            self._foldings.add(vote.folding)

    def __bool__(self) -> bool:
        return bool(self._by_digest or self.terms)

    def _on(self, text: str) -> list[Correction]:
        if not self._by_digest:
            return []
        digests = {digest_of(self._cipher, text, folding) for folding in self._foldings}
        return [vote for digest in digests for vote in self._by_digest.get(digest, ())]

    def verdict_on(self, text: str, task: str) -> Decision | None:
        """The decision on a text's verdict under a task."""
        votes = [vote for vote in self._on(text) if vote.task == task]
        return decide(votes) if votes else None

    def task_of(self, text: str) -> str | None:
        """The task that the chat reads a text as."""
        decision = decide_task(votes) if (votes := self._on(text)) else None
        if decision:
            return decision.choice
        return SENTIMENT.name if self.terms.is_term(text) else None

    def routed(self, text: str, task: str) -> str:
        """The router's task for a text, unless it found none and a term gives the text a side."""
        return SENTIMENT.name if task == NONE and self.terms.takes_a_side(text) else task
