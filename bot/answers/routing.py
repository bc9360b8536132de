"""Which task a text gets: the one asked for, else the one its chat taught, else the router's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import classifier
from classifier import Message

if TYPE_CHECKING:  # These load the database's libraries, which the command line starts without.
    from bot.answers.corrections import Corrections


def read_message(text: str, task: str | None, corrections: Corrections | None = None) -> Message:
    """A message's task and its items. `task` is the one that the sender asked for."""
    taught = corrections.task_of(text) if corrections else None
    return classifier.read_message(text, task or taught)


def route(
    texts: Sequence[str], corrections: Corrections | None = None, usual: str | None = None
) -> list[str]:
    """Each text's task. `usual` takes the router's place, as a column's own task does."""
    tasks = [usual] * len(texts) if usual else classifier.route(texts)
    if not corrections:
        return tasks
    return [corrections.task_of(text) or task for text, task in zip(texts, tasks, strict=True)]
