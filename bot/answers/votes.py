"""From the votes on one text to what they decide."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final

from classifier import UNSURE
from storage import Correction

ROUTE: Final = "route"
"""The task of a "read it as…" vote, whose verdict is a task's name. It trains nothing."""


@dataclass(frozen=True)
class Decision:
    """What a text's votes settle on: a verdict, or a task."""

    choice: str
    votes: tuple[Correction, ...]
    """The votes for it."""

    @property
    def text(self) -> str | None:
        """The text, if any of the votes may be trained on."""
        return next((vote.text for vote in self.votes if vote.text), None)

    @property
    def agreed(self) -> bool:
        """Whether everyone who chose it was agreeing with the bot."""
        return all(vote.agreed for vote in self.votes)


def decide(votes: Iterable[Correction], *, admins_overrule: bool = True) -> Decision | None:
    """Settle the verdict, from one task's votes on one text. Agreeing with `unsure` abstains."""
    taking_part = [vote for vote in _latest(votes) if vote.verdict != UNSURE]
    return _settle(taking_part, lambda vote: vote.verdict, admins_overrule)


def decide_task(votes: Iterable[Correction]) -> Decision | None:
    """Settle how a text is read. A vote on its verdict is a vote for that verdict's task."""
    return _settle(_latest(votes), chosen_task, admins_overrule=True)


def chosen_task(vote: Correction) -> str:
    """The task that a vote reads its text as."""
    return vote.verdict if vote.task == ROUTE else vote.task


def _latest(votes: Iterable[Correction]) -> list[Correction]:
    """Each user's last vote, oldest first."""
    by_user = {vote.user_id: vote for vote in sorted(votes, key=lambda vote: vote.id)}
    return sorted(by_user.values(), key=lambda vote: vote.id)


def _settle(
    votes: list[Correction], choice_of: Callable[[Correction], str], admins_overrule: bool
) -> Decision | None:
    """The last admin's choice, else the majority's. A tie settles nothing."""
    ranked = Counter(map(choice_of, votes)).most_common(2)
    if admins_overrule and (admins := [vote for vote in votes if vote.by_admin]):
        choice = choice_of(admins[-1])
    elif ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]):
        choice = ranked[0][0]
    else:
        return None
    return Decision(choice, tuple(vote for vote in votes if choice_of(vote) == choice))
