"""The bot's database: one repository per subject, with users' texts encrypted."""

from storage.alerts import Alert
from storage.chats import Chat
from storage.corrections import Correction, Sharing
from storage.errors import StorageError, UnavailableError
from storage.inbox import Letter
from storage.opening import Location, open_store
from storage.people import Person
from storage.records import Answer, FileQuestion, Listing, Record
from storage.remarks import Remark
from storage.repository import DAY, new_lesson, now
from storage.store import Store, Transaction
from storage.tallies import ALL_CHATS
from storage.terms import Term
from storage.versions import SHARED, Scope, State, Version
from storage.watches import WatchedGroup, Watcher

__all__ = [
    "ALL_CHATS",
    "DAY",
    "SHARED",
    "Alert",
    "Answer",
    "Chat",
    "Correction",
    "FileQuestion",
    "Letter",
    "Listing",
    "Location",
    "Person",
    "Record",
    "Remark",
    "Scope",
    "Sharing",
    "State",
    "StorageError",
    "Store",
    "Term",
    "Transaction",
    "UnavailableError",
    "Version",
    "WatchedGroup",
    "Watcher",
    "new_lesson",
    "now",
    "open_store",
]
