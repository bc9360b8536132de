"""Why a store cannot be used. Each message says what to do."""


class StorageError(Exception):
    """The store cannot be opened, copied or restored."""


class UnavailableError(StorageError):
    """The database is locked, full or out of reach. The transaction changed nothing."""


class DamagedError(StorageError):
    """The database's file is not as SQLite wrote it."""

    def __init__(self, finding: str) -> None:
        super().__init__(f"the database is damaged ({finding}): move it away, and restore a backup")
