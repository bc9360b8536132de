"""From votes to training rows."""

from collections import defaultdict
from collections.abc import Iterable

from bot.answers.items import as_read
from bot.answers.votes import decide
from classifier import NO_HINTS, Examples, Task
from storage import SHARED, Correction, Scope


def teaches(task: str, text: str) -> bool:
    """Whether a vote on a text says anything of others. One on a name in one country does not."""
    return as_read(task, text)[1] == NO_HINTS


def training_rows(task: Task, scope: Scope, votes: Iterable[Correction]) -> Examples:
    """One row for each decided text that may be trained on.

    The rows are sorted by text, so that the same votes give the same layer in whatever order they
    were cast.
    """
    by_text = defaultdict(list)
    for vote in votes:
        by_text[vote.digest].append(vote)
    in_one_chat = scope.chat_id != SHARED  # A group's admins have no say over other chats.
    decisions = (decide(own, admins_overrule=in_one_chat) for own in by_text.values())
    rows = sorted(
        (d.text, d.choice, d.agreed)
        for d in decisions
        if d and d.text and teaches(task.name, d.text)
    )
    texts, verdicts, agreed = zip(*rows, strict=True) if rows else ((), (), ())
    return Examples.labelled(task, texts, verdicts, agreed=agreed)
