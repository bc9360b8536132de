"""Tells a lost database from a first start, by a small file that is kept beside the key."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from storage.errors import StorageError
from storage.store import Store

_PLACE_OPTIONS: Final = {"host", "hostaddr", "port", "dbname", "service", "options"}


class Marker:
    """Says that a database was made at one place, under one key."""

    def __init__(self, store: Store, key_file: Path) -> None:
        if store.file:
            self._place = os.path.abspath(store.file)  # Unresolved: a link may be lost too.
        else:
            url = store.engine.url
            url = url.difference_update_query(url.query.keys() - _PLACE_OPTIONS)
            self._place = url.set(drivername="postgresql").render_as_string(hide_password=True)
        self.path = key_file.parent / "stores" / store.cipher.digest(self._place).hex()

    def exists(self) -> bool:
        """Whether the database was ever made."""
        return os.path.exists(self.path)  # Unlike `Path`, it takes a forbidden folder for none.

    def leave(self) -> None:
        """Write the marker if possible. With the key in a setting, there may be nowhere to."""
        if not self.exists():
            with suppress(OSError):
                self.path.parent.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self.path.parent.mkdir(exist_ok=True, mode=0o700)
                self.path.write_bytes(os.fsencode(f"{self._place}\n"))

    def loss(self) -> StorageError:
        """What to tell an operator whose database has gone."""
        return StorageError(
            f"the database that was at {self._place} is gone or empty: put it back, or run"
            f" `caicai restore BACKUP`. To start afresh instead, delete {self.path}"
        )
