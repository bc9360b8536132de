"""The key file, which holds the secret when no setting does."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

from storage.errors import StorageError


def read_key(path: Path) -> str | None:
    """The file's secret. An empty file, as a failed write could leave, counts as no file."""
    try:
        return path.read_text(encoding="utf-8").strip() or None
    except FileNotFoundError:
        return None
    except UnicodeError:
        raise StorageError(f"{path} is not UTF-8 text: put the key back in it") from None


def make_key(path: Path) -> str:
    """Write a new secret, whole or not at all. If another process was first, return its secret."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    scratch = path.with_name(f"{path.name}.new")
    with FileLock(f"{path}.lock"):
        if secret := read_key(path):
            return secret
        try:
            scratch.touch(0o600)
            with scratch.open("w", encoding="ascii") as file:
                file.write((secret := secrets.token_urlsafe(32)) + "\n")
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(path)
            _sync(path.parent)
        except OSError as error:
            raise StorageError(f"cannot write the key to {path}: {error.strerror}") from error
        finally:
            scratch.unlink(missing_ok=True)
    return secret


def _sync(folder: Path) -> None:
    """Or a power cut could keep the database, and lose the name of its key."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
