"""A chat's votes, looked up by text."""

from collections.abc import Iterable

from bot.answers.folding import NEWEST, digest_of
from bot.answers.votes import Decision, decide, decide_task
from storage import Correction
from storage.cipher import Cipher


class Corrections:
    """What a chat has decided. It is false if it holds no vote."""

    def __init__(self, votes: Iterable[Correction], cipher: Cipher) -> None:
        self._cipher = cipher
        self._by_digest: dict[bytes, list[Correction]] = {}
        self._foldings = {NEWEST}  # Others only where they are in use, since a file has many texts.
        for vote in votes:
            self._by_digest.setdefault(vote.digest, []).append(vote)
            self._foldings.add(vote.folding)

    def __bool__(self) -> bool:
        return bool(self._by_digest)

    def _on(self, text: str) -> list[Correction]:
        digests = {digest_of(self._cipher, text, folding) for folding in self._foldings}
        return [vote for digest in digests for vote in self._by_digest.get(digest, ())]

    def verdict_on(self, text: str, task: str) -> Decision | None:
        """The decision on a text's verdict under a task."""
        votes = [vote for vote in self._on(text) if vote.task == task]
        return decide(votes) if votes else None

    def task_of(self, text: str) -> str | None:
        """The task that the chat reads a text as."""
        decision = decide_task(votes) if (votes := self._on(text)) else None
        return decision.choice if decision else None
