"""From votes to decisions, and from decisions to training rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from classifier import Examples, Task, fold
from storage import SHARED, Correction, Scope
from storage.cipher import Cipher

ROUTE: Final = "route"
"""The task of a "read it as…" vote, whose label is a task's name. It trains nothing."""


def digest_of(cipher: Cipher, text: str) -> bytes:
    """What makes two texts the same: all but case, width, accents, script and spacing."""
    return cipher.digest(" ".join(fold(text).split()))


@dataclass(frozen=True)
class Decision:
    """The label that a text's votes settle on."""

    label: str
    votes: tuple[Correction, ...]
    """The votes for it."""

    @property
    def text(self) -> str | None:
        """The text, if any of the votes may be trained on."""
        return next((vote.text for vote in self.votes if vote.text), None)

    @property
    def corrects(self) -> bool:
        """Whether anyone chose it against the bot's answer."""
        return any(vote.label != vote.predicted for vote in self.votes)


def decide(votes: Iterable[Correction], *, admins_overrule: bool = True) -> Decision | None:
    """Settle one text's votes, given oldest first. A tie settles nothing."""
    latest = sorted({vote.user_id: vote for vote in votes}.values(), key=lambda vote: vote.id)
    ranked = Counter(vote.label for vote in latest).most_common(2)
    if admins_overrule and (admins := [vote for vote in latest if vote.by_admin]):
        label = admins[-1].label
    elif ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]):
        label = ranked[0][0]
    else:
        return None
    return Decision(label, tuple(vote for vote in latest if vote.label == label))


def decide_all(
    votes: Iterable[Correction], *, admins_overrule: bool = True
) -> dict[tuple[str, bytes], Decision]:
    """The decisions among many texts' votes, by task and digest."""
    by_text = defaultdict(list)
    for vote in votes:
        by_text[vote.task, vote.digest].append(vote)
    found = ((key, decide(own, admins_overrule=admins_overrule)) for key, own in by_text.items())
    return {key: decision for key, decision in found if decision}


def training_rows(task: Task, scope: Scope, votes: Iterable[Correction]) -> Examples:
    """One row for each decided text that may be trained on, in an order of the texts' own."""
    # A group's admins have no say over other chats.
    decisions = decide_all(votes, admins_overrule=scope.chat_id != SHARED).values()
    rows = sorted((d.text, d.label) for d in decisions if d.text)
    return Examples.labelled(task, [text for text, _ in rows], [label for _, label in rows])
