"""Why a store cannot be used. Each message says what to do."""


class StorageError(Exception):
    """The store cannot be opened, copied or restored."""


class UnavailableError(StorageError):
    """The database is locked, full or out of reach. The transaction changed nothing."""
