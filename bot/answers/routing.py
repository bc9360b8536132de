"""Which task each of a batch of texts gets: the one that its chat taught, else the usual one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import classifier

if TYPE_CHECKING:  # These load the database's libraries, which the command line starts without.
    from bot.answers.corrections import Corrections


def route(
    texts: Sequence[str], corrections: Corrections | None = None, usual: str | None = None
) -> list[str]:
    """Each text's task. `usual` takes the router's place, as a column's own task does."""
    tasks = [usual] * len(texts) if usual else classifier.route(texts)
    if not corrections:
        return tasks
    return [
        corrections.task_of(text) or corrections.routed(text, task)
        for text, task in zip(texts, tasks, strict=True)
    ]
