"""The bot's database: one repository per subject, with users' texts encrypted."""

from storage.answers import ALL_CHATS, Answer
from storage.chats import Chat
from storage.corrections import Correction, Sharing
from storage.errors import StorageError, UnavailableError
from storage.inbox import Letter
from storage.opening import Location, open_store
from storage.people import Person
from storage.repository import DAY, now
from storage.store import Store, Transaction
from storage.versions import SHARED, Scope, State, Version

__all__ = [
    "ALL_CHATS",
    "DAY",
    "SHARED",
    "Answer",
    "Chat",
    "Correction",
    "Letter",
    "Location",
    "Person",
    "Scope",
    "Sharing",
    "State",
    "StorageError",
    "Store",
    "Transaction",
    "UnavailableError",
    "Version",
    "now",
    "open_store",
]
