"""From version 3: add who holds each seat, by the id that the app's own login gives them."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("seats", sa.Column("visitor", sa.Text))
