"""Checks on the files that a command writes."""

from collections.abc import Iterable
from pathlib import Path

from bot.errors import FatalError

STANDARD = Path("-")


def check_output(out: Path, others: Iterable[Path | None]) -> None:
    """Refuse, before any work, a path that cannot be written or that the command also uses."""
    if out.is_dir() or not out.parent.is_dir():
        raise FatalError(
            f"cannot write {out}: "
            + ("it is a folder" if out.is_dir() else "its folder does not exist")
        )
    for other in filter(None, others):
        if out.resolve() == other.resolve() or (
            out.exists() and other.exists() and out.samefile(other)
        ):
            raise FatalError(f"writing {out} would overwrite {other}: choose another name")
