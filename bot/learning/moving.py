"""Follows a group that became a supergroup."""

from classifier import TASKS
from storage import Scope, Transaction


async def move_chat(tx: Transaction, old: int, new: int) -> None:
    """Carry a group's rows and layers over to its new id."""
    await tx.chats.move(old, new)
    for task in TASKS:
        await tx.versions.touch(Scope(new, task), reset=True)
