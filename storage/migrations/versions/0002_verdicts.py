"""Votes hold verdicts, lists and file questions get their own tables, and removals are noted.

Columns are added and renamed in place. Rebuilding a SQLite table would cascade into `waiting`,
and restart the numbering of corrections.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

from storage.ledger import derived_uid

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_RECORD = "id, chat_id, message_id, asker_id, at"


def upgrade() -> None:
    """Move every row over."""
    _split_answers()
    _store_verdicts()
    _note_removals()
    op.add_column("versions", _required("waiver", sa.Float(), sa.text("0")))
    # A version without scores went live unchecked. Without its layer it is refitted and gated.
    op.execute("UPDATE versions SET parent = NULL, sealed_layer = NULL WHERE probe_score IS NULL")


def _required(name: str, kind: Any, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _create_records(table: str, *own: sa.Column[Any]) -> None:
    op.create_table(
        table,
        sa.Column("number", _ID, primary_key=True),
        sa.Column("id", sa.BigInteger(), nullable=False, unique=True),
        _required("chat_id", sa.BigInteger()),
        _required("message_id", sa.BigInteger()),
        sa.Column("asker_id", sa.BigInteger(), index=True),
        sa.Column("author_id", sa.BigInteger(), index=True),
        sa.Column("at", sa.BigInteger(), nullable=False, index=True),
        *own,
    )
    op.create_index(f"ix_{table}_message", table, ["chat_id", "message_id"])


def _split_answers() -> None:
    """`answers` held lists under the task `names`, and file questions under `file`."""
    _create_records("lists", _required("task", sa.Text()), _required("sealed_text", sa.LargeBinary))
    _create_records("file_questions", _required("sealed_question", sa.LargeBinary))
    op.execute(
        f"INSERT INTO lists ({_RECORD}, author_id, task, sealed_text)"  # noqa: S608 - constants
        f" SELECT {_RECORD}, author_id, 'gender', sealed_text FROM answers WHERE task = 'names'"
    )
    op.execute(
        f"INSERT INTO file_questions ({_RECORD}, author_id, sealed_question)"  # noqa: S608
        f" SELECT {_RECORD}, asker_id, sealed_text FROM answers WHERE task = 'file'"
    )
    op.execute("DELETE FROM answers WHERE task IN ('names', 'file')")


def _store_verdicts() -> None:
    """Each row keeps its label. One that repeats the bot's label counts as agreeing."""
    for table in "answers", "waiting", "corrections":
        op.execute(f"ALTER TABLE {table} RENAME COLUMN label TO verdict")
    op.execute("ALTER TABLE corrections RENAME COLUMN predicted TO shown")
    op.add_column("corrections", _required("agreed", sa.Boolean(), sa.false()))
    op.add_column("corrections", _required("folding", sa.Integer(), sa.text("1")))
    op.execute("UPDATE corrections SET agreed = (shown = verdict)")
    op.add_column("waiting", _required("shown", sa.Text(), "unknown"))
    op.execute("UPDATE waiting SET shown = (SELECT verdict FROM answers WHERE id = answer_id)")


def _note_removals() -> None:
    op.create_table("removed", sa.Column("uid", _ID, primary_key=True, autoincrement=False))
    op.create_table(
        "moves",
        sa.Column("old_id", _ID, primary_key=True, autoincrement=False),
        _required("new_id", sa.BigInteger()),
    )
    op.add_column("corrections", _required("uid", sa.BigInteger(), sa.text("0")))
    connection = op.get_bind()
    votes = connection.execute(
        sa.text("SELECT id, user_id, task, verdict, at, digest FROM corrections")
    )
    if uids := [{"id": row_id, "uid": derived_uid(*facts)} for row_id, *facts in votes]:
        connection.execute(sa.text("UPDATE corrections SET uid = :uid WHERE id = :id"), uids)
