"""The tables. A change here needs a migration. Times are Unix seconds; `sealed_*` is encrypted."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData()
# SQLite numbers rows only for a column of type INTEGER, which there has 64 bits too.
Id = BigInteger().with_variant(Integer, "sqlite")


def _key(name: str, *more: SchemaItem) -> Column[int]:
    return Column(name, Id, *more, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _flag(name: str) -> Column[bool]:
    return _required(name, Boolean, server_default=false())


def _count(name: str) -> Column[int]:
    return _required(name, BigInteger, server_default=text("0"))


facts = Table("facts", metadata, Column("name", Text, primary_key=True), _required("value", Text))

receipts = Table("receipts", metadata, _key("event_id"), _required("at", BigInteger, index=True))

inbox = Table(
    "inbox",
    metadata,
    Column("id", Id, primary_key=True),
    _required("event_id", BigInteger, unique=True),
    _required("chat_id", BigInteger),
    Column("user_id", BigInteger),
    Column("quoted_user_id", BigInteger),
    _required("sealed_event", LargeBinary),
    _required("state", Text),
    Column("owner", Integer),
    _count("attempts"),
    _count("crashes"),
    _flag("applied"),
    _required("at", BigInteger),
    Index("ix_inbox_queue", "chat_id", "state", "id"),
)

people = Table("people", metadata, _key("id"), Column("language", Text), _flag("banned"))

chats = Table(
    "chats",
    metadata,
    _key("id"),
    Column("language", Text),
    Column("last_language", Text),
    _flag("admins_only"),
    _flag("auto_label"),
)

consents = Table(
    "consents", metadata, _key("user_id"), _key("chat_id"), _required("at", BigInteger)
)

forgotten = Table("forgotten", metadata, _key("person"), _required("at", BigInteger))

removed = Table("removed", metadata, _key("uid"))

moves = Table("moves", metadata, _key("old_id"), _required("new_id", BigInteger))


def _records(name: str, *own: Column[Any]) -> Table:
    """A table for one kind of message that has buttons."""
    return Table(
        name,
        metadata,
        # Rows go in by time, so that the table and its purge stay quick; `id` is a hash.
        Column("number", Id, primary_key=True),
        _required("id", BigInteger, unique=True),
        _required("chat_id", BigInteger),
        _required("message_id", BigInteger),
        Column("asker_id", BigInteger, index=True),
        Column("author_id", BigInteger, index=True),
        _required("at", BigInteger, index=True),
        *own,
        Index(f"ix_{name}_message", "chat_id", "message_id"),
    )


answers = _records(
    "answers",
    _required("task", Text),
    _required("sealed_text", LargeBinary),
    _required("verdict", Text),
    _required("model_version", Text),
)
lists = _records("lists", _required("task", Text), _required("sealed_text", LargeBinary))
file_questions = _records("file_questions", _required("sealed_question", LargeBinary))
RECORDS = answers, lists, file_questions

waiting = Table(
    "waiting",
    metadata,
    Column("id", Id, primary_key=True),
    _required("event_id", BigInteger, unique=True),
    _required("user_id", BigInteger, index=True),
    Column(
        "answer_id",
        BigInteger,
        ForeignKey("answers.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    _required("shown", Text, server_default="unknown"),
    _required("verdict", Text),
)

tallies = Table("tallies", metadata, _key("chat_id"), _key("day"), _count("answers"))

corrections = Table(
    "corrections",
    metadata,
    Column("id", Id, primary_key=True),
    _count("uid"),
    _required("chat_id", BigInteger),
    _required("user_id", BigInteger),
    Column("author_id", BigInteger, index=True),
    _required("task", Text),
    _required("digest", LargeBinary),
    _required("folding", Integer, server_default=text("1")),
    Column("sealed_text", LargeBinary),
    _required("shown", Text),
    _required("verdict", Text),
    _flag("agreed"),
    _required("model_version", Text),
    _flag("by_admin"),
    _required("sharing", Text),
    _flag("suspended_in_chat"),
    _flag("suspended_in_shared"),
    _required("at", BigInteger),
    Column("lesson", BigInteger),
    Index("ix_corrections_text", "chat_id", "digest"),
    Index("ix_corrections_chat", "chat_id", "id"),
    Index("ix_corrections_user", "user_id", "at"),
    Index("ix_corrections_sharing", "sharing", "id"),
    sqlite_autoincrement=True,
)

terms = Table(
    "terms",
    metadata,
    Column("id", Id, primary_key=True),
    _required("uid", BigInteger),
    _required("chat_id", BigInteger, index=True),
    _required("user_id", BigInteger, index=True),
    _required("sealed_text", LargeBinary),
    _required("label", Text),
    _required("lesson", BigInteger),
    _required("created_at", BigInteger),
    sqlite_autoincrement=True,
)

scopes = Table(
    "scopes",
    metadata,
    _key("chat_id"),
    Column("task", Text, primary_key=True),
    _count("changes"),
    _count("retrained"),
    _count("resets"),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Id, primary_key=True),
    _required("chat_id", BigInteger),
    _required("task", Text),
    _required("state", Text),
    _required("size", BigInteger),
    Column("probe_score", Float),
    Column("check_score", Float),
    _required("waiver", Float, server_default=text("0")),
    _required("at", BigInteger),
    Column("parent", Text),
    _required("row_ids", LargeBinary),
    Column("sealed_layer", LargeBinary),
    Index("ix_versions_scope", "chat_id", "state", "task"),
    sqlite_autoincrement=True,
)


# A row goes when its parent does, and follows a group to its new id.
_CASCADE: dict[str, Any] = {"ondelete": "CASCADE", "onupdate": "CASCADE"}


def _part_of(parent: str) -> ForeignKey:
    return ForeignKey(parent, **_CASCADE)


watched_groups = Table(
    "watched_groups",
    metadata,
    _key("id"),
    _required("sealed_title", LargeBinary),
    Column("former_id", BigInteger, index=True),
    Column("notice_id", BigInteger),
    _count("messages"),
    _count("last_message_id"),
)

watchers = Table(
    "watchers",
    metadata,
    _key("chat_id", _part_of("watched_groups.id")),
    _key("user_id"),
    _required("language", Text),
    Column("unreachable_since", BigInteger),
    Column("zone", Text),
    Column("hour", Integer),
    Column("weekday", Integer),
    Column("next_digest", BigInteger, index=True),
    _required("since", Float),
    _count("messages_since"),
    Column("before", Float),
    _count("messages_before"),
    Index("ix_watchers_user", "user_id"),
)

remarks = Table(
    "remarks",
    metadata,
    _key("id"),
    Column("chat_id", Id, _part_of("watched_groups.id"), nullable=False),
    Column("message_id", BigInteger),
    Column("thread_id", BigInteger),
    Column("author_id", BigInteger, index=True),
    _required("verdict", Text),
    _required("topics", Text),
    _required("status", Text),
    _required("at", Float, index=True),
    _required("number", BigInteger),
    Index("ix_remarks_chat", "chat_id", "at"),
    Index("ix_remarks_status", "status", "chat_id"),
)

alerts = Table(
    "alerts",
    metadata,
    _key("id"),
    _required("chat_id", Id),
    _required("user_id", Id),
    Column("message_id", BigInteger),
    _flag("growing"),
    _count("changes"),
    Column("due", Float, index=True),
    _required("at", Float, index=True),
    ForeignKeyConstraint(["chat_id", "user_id"], watchers.primary_key.columns.values(), **_CASCADE),
    Index("ix_alerts_watcher", "chat_id", "user_id", "at"),
)

alert_items = Table(
    "alert_items",
    metadata,
    _key("alert_id", _part_of("alerts.id")),
    _key("remark_id", _part_of("remarks.id")),
    _required("place", Integer),
    Column("relayed", Boolean),
    Index("ix_alert_items_remark", "remark_id"),
)
WATCHING = watched_groups, watchers, remarks, alerts, alert_items
