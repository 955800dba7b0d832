"""From version 2: add invitations, when each person was last seen, and a table's last outage.

It runs no rules. A table's result is added to its state when it is first opened.
"""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    seconds: sa.Double[float] = sa.Double().with_variant(sa.REAL(), "sqlite")
    op.add_column("seats", sa.Column("invitation_hash", sa.Text))
    op.add_column("seats", sa.Column("seen", seconds))
    op.add_column("progress", sa.Column("interrupted", seconds))
    op.create_index("ix_seats_invitation_hash", "seats", ["invitation_hash"])
    # Nobody noted who had come, so everyone counts as having been there for the last move.
    op.execute(
        """UPDATE seats SET seen = (SELECT used FROM progress WHERE table_id = seats.table_id)
        WHERE bot IS NULL"""
    )
