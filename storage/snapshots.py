"""Copies of a SQLite database, made while it is in use."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.errors import StorageError
from storage.repository import now


def copy(source: Path, target: Path) -> None:
    """Write a consistent copy, without free pages, to a new file: whole, or not at all."""
    if target.exists():
        raise StorageError(f"cannot create {target}: it exists already")
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(0o600, exist_ok=False)
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", [str(partial)])
        partial.replace(target)
    except OSError as error:
        raise StorageError(f"cannot create {target}: {error.strerror}") from error
    except sqlite3.Error as error:
        raise StorageError(f"cannot copy {source} to {target}: {error}") from error
    finally:
        partial.unlink(missing_ok=True)


def snapshot(database: Path, reason: str) -> Path:
    """Make an automatic backup beside the database."""
    target = database.with_name(f"{database.name}.{now()}.{reason}.backup")
    target.unlink(missing_ok=True)
    copy(database, target)
    return target


def expire(database: Path, before: int) -> None:
    """Delete the automatic backups from before a time, and any that a kill left partial."""
    for path in database.parent.glob("*.backup*"):
        made, _, _ = path.name.removeprefix(f"{database.name}.").partition(".")
        if path.name.startswith(f"{database.name}.") and made.isdigit() and int(made) < before:
            path.unlink(missing_ok=True)
