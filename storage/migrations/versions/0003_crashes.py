"""The inbox counts how many processes died with an event in hand."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Add the count."""
    op.add_column(
        "inbox", sa.Column("crashes", sa.BigInteger(), nullable=False, server_default=sa.text("0"))
    )
