"""The bot's database: one repository per subject, with users' texts encrypted."""

from storage.chats import Chat
from storage.corrections import Correction, Sharing
from storage.errors import StorageError, UnavailableError
from storage.inbox import Letter
from storage.opening import Location, open_store
from storage.people import Person
from storage.records import Answer, FileQuestion, Listing, Record
from storage.repository import DAY, now
from storage.store import Store, Transaction
from storage.tallies import ALL_CHATS
from storage.versions import SHARED, Scope, State, Version

__all__ = [
    "ALL_CHATS",
    "DAY",
    "SHARED",
    "Answer",
    "Chat",
    "Correction",
    "FileQuestion",
    "Letter",
    "Listing",
    "Location",
    "Person",
    "Record",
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
