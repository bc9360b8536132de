"""Taught terms, and watched groups with their remarks and alerts. No existing row changes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_CASCADE: dict[str, Any] = {"ondelete": "CASCADE", "onupdate": "CASCADE"}


def upgrade() -> None:
    """Create the tables."""
    _create_terms()
    _create_watches()
    _create_remarks()
    _create_alerts()


def _key(name: str, *more: sa.ForeignKey) -> sa.Column[Any]:
    return sa.Column(name, _ID, *more, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _count(name: str) -> sa.Column[Any]:
    return _required(name, sa.BigInteger(), server_default=sa.text("0"))


def _part_of(parent: str) -> sa.ForeignKey:
    return sa.ForeignKey(parent, **_CASCADE)


def _create_terms() -> None:
    op.create_table(
        "terms",
        sa.Column("id", _ID, primary_key=True),
        _required("uid", sa.BigInteger()),
        _required("chat_id", sa.BigInteger(), index=True),
        _required("user_id", sa.BigInteger(), index=True),
        _required("sealed_text", sa.LargeBinary()),
        _required("label", sa.Text()),
        _required("lesson", sa.BigInteger()),
        _required("created_at", sa.BigInteger()),
        sqlite_autoincrement=True,
    )
    op.add_column("corrections", sa.Column("lesson", sa.BigInteger()))


def _create_watches() -> None:
    op.create_table(
        "watched_groups",
        _key("id"),
        _required("sealed_title", sa.LargeBinary()),
        sa.Column("former_id", sa.BigInteger(), index=True),
        sa.Column("notice_id", sa.BigInteger()),
        _count("messages"),
        _count("last_message_id"),
    )
    op.create_table(
        "watchers",
        _key("chat_id", _part_of("watched_groups.id")),
        _key("user_id"),
        _required("language", sa.Text()),
        sa.Column("unreachable_since", sa.BigInteger()),
        sa.Column("zone", sa.Text()),
        sa.Column("hour", sa.Integer()),
        sa.Column("weekday", sa.Integer()),
        sa.Column("next_digest", sa.BigInteger(), index=True),
        _required("since", sa.Float()),
        _count("messages_since"),
        sa.Column("before", sa.Float()),
        _count("messages_before"),
    )
    op.create_index("ix_watchers_user", "watchers", ["user_id"])


def _create_remarks() -> None:
    op.create_table(
        "remarks",
        _key("id"),
        sa.Column("chat_id", _ID, _part_of("watched_groups.id"), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("thread_id", sa.BigInteger()),
        sa.Column("author_id", sa.BigInteger(), index=True),
        _required("verdict", sa.Text()),
        _required("topics", sa.Text()),
        _required("status", sa.Text()),
        _required("at", sa.Float(), index=True),
        _required("number", sa.BigInteger()),
    )
    op.create_index("ix_remarks_chat", "remarks", ["chat_id", "at"])
    op.create_index("ix_remarks_status", "remarks", ["status", "chat_id"])


def _create_alerts() -> None:
    op.create_table(
        "alerts",
        _key("id"),
        _required("chat_id", _ID),
        _required("user_id", _ID),
        sa.Column("message_id", sa.BigInteger()),
        _required("growing", sa.Boolean(), server_default=sa.false()),
        _count("changes"),
        sa.Column("due", sa.Float(), index=True),
        _required("at", sa.Float(), index=True),
        sa.ForeignKeyConstraint(
            ["chat_id", "user_id"], ["watchers.chat_id", "watchers.user_id"], **_CASCADE
        ),
    )
    op.create_index("ix_alerts_watcher", "alerts", ["chat_id", "user_id", "at"])
    op.create_table(
        "alert_items",
        _key("alert_id", _part_of("alerts.id")),
        _key("remark_id", _part_of("remarks.id")),
        _required("place", sa.Integer()),
        sa.Column("relayed", sa.Boolean()),
    )
    op.create_index("ix_alert_items_remark", "alert_items", ["remark_id"])
